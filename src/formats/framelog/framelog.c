#include "formats/framelog/framelog.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/warnings.h"
#include "formats/write/escape.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define LIKELY_MILLISECONDS 3.0 /* no real log has a mean frame of this many seconds */
#define LIKELY_SECONDS 1e4      /* nor this many frames a second */

enum { MOST_PROGRAMS = 32 };

/* In order of preference, with the units in a second where the name does not say. */
static const struct {
    const char *stem;
    double unmarked;
} lengths[] = {
    {"dt", 1}, {"deltatime", 1}, {"delta", 1}, {"msbetweenpresents", 1e3}, {"frametime", 1e3}};

static bool is_length(const char *name) {
    bool found = false;
    for (size_t i = 0; i < COUNT(lengths); i++) {
        found = found || units_per_second(name, lengths[i].stem, 1) > 0;
    }
    return found;
}

const TableHints frame_log_hints = {is_length, true};

/* Old MangoHud logs are in microseconds under the same name; fps times frametime tells which.
 * The last rows are asked first, since the first may be bogus. */
static double mangohud_units(const Table *table, size_t column, double assumed) {
    int fps = find_name(table->columns, "fps");
    for (size_t row = table->rows; fps >= 0 && row-- > 0;) {
        double rate = 0;
        double length = 0;
        Error ignored;
        if (table_number(table, row, (size_t)fps, &rate, &ignored) &&
            table_number(table, row, column, &length, &ignored) && rate * length > 0) {
            return rate * length > 3e4 ? 1e6 : rate * length > 30 ? 1e3 : 1;
        }
    }
    return assumed;
}

/* A later column with the same stem, as in dt and dt_ms, could as well be the one that is meant. */
static void warn_of_rival(const Table *table, size_t column, const char *stem) {
    const char *const *names = table->columns.items;
    for (size_t i = column + 1; i < table->columns.count; i++) {
        if (units_per_second(names[i], stem, 1) > 0) {
            const char *fix = same_name(names[i], names[column])
                                  ? format("choose one, as with --map %s",
                                           shell_word(format("%zu=%s", i + 1, names[i])))
                                  : format("rename one, as with --map %zu=other", column + 1);
            warning("%s: columns %zu and %zu could both be the frame lengths, and the first is "
                    "used; %s",
                    table->name, column + 1, i + 1, fix);
            return;
        }
    }
}

static bool find_lengths(const Table *table, size_t *column, double *per_second, Error *error) {
    for (size_t i = 0; i < COUNT(lengths); i++) {
        for (*column = 0; *column < table->columns.count; ++*column) {
            const char *name = table->columns.items[*column];
            *per_second = units_per_second(name, lengths[i].stem, lengths[i].unmarked);
            if (*per_second > 0) {
                *per_second = same_name(name, "frametime")
                                  ? mangohud_units(table, *column, *per_second)
                                  : *per_second;
                warn_of_rival(table, *column, lengths[i].stem);
                return true;
            }
        }
    }
    *column = 0;
    *per_second = 1;
    return (!table->has_header && table->columns.count == 1) ||
           FAIL(error,
                "%s: found no frame lengths (dt, FrameTime or msBetweenPresents) among %s; name "
                "them with --map COLUMN=dt",
                table->name, listed(table->columns, "and"));
}

typedef struct {
    int name, id; /* columns, or -1 */
    const char *wanted;
    WordList seen;
    size_t first_rows[MOST_PROGRAMS];
} Programs;

static const char *cell_or_none(const Table *table, size_t row, int column) {
    return column < 0 ? "" : table_cell(table, row, (size_t)column);
}

static bool take_row(Programs *programs, const Table *table, size_t row) {
    const char *name = cell_or_none(table, row, programs->name);
    const char *id = cell_or_none(table, row, programs->id);
    if (programs->wanted && strcasecmp(name, programs->wanted) != 0 &&
        strcmp(id, programs->wanted) != 0) {
        return false;
    }
    for (size_t i = 0; i < programs->seen.count; i++) {
        if (strcmp(name, cell_or_none(table, programs->first_rows[i], programs->name)) == 0 &&
            strcmp(id, cell_or_none(table, programs->first_rows[i], programs->id)) == 0) {
            return true;
        }
    }
    if (programs->seen.count < MOST_PROGRAMS) {
        programs->first_rows[programs->seen.count] = row;
        list_add(&programs->seen, format(*id ? "%s (%s)" : "%s%s", name, id));
    }
    return true;
}

static bool read_frames(const Table *table, const char *process, size_t column, double per_second,
                        FrameLog *log, Error *error) {
    Programs programs = {find_name(table->columns, "application"),
                         find_name(table->columns, "processid"), process, .seen = word_list()};
    for (size_t row = 0; row < table->rows; row++) {
        double length = NAN;
        if ((programs.name >= 0 && !table_has_cell(table, row, (size_t)programs.name, error)) ||
            (programs.id >= 0 && !table_has_cell(table, row, (size_t)programs.id, error)) ||
            (take_row(&programs, table, row) &&
             !table_number(table, row, column, &length, error))) {
            return false;
        }
        if (!isnan(length)) {
            log->frames[log->count++] = (LoggedFrame){.row = row, .length = length / per_second};
        }
    }
    return programs.seen.count <= 1 ||
           FAIL(error,
                "%s: it has the frames of %s; choose one with --process NAME or --process ID",
                table->name, listed(programs.seen.words, "and"));
}

bool replay_from_log(const Table *table, const char *process, Replay *replay, WordList *notes,
                     Error *error) {
    FrameLog log = {
        .table = table, .frames = allocate(table->rows, sizeof(LoggedFrame)), .notes = notes};
    size_t column = 0;
    double per_second = 1;
    *replay = (Replay){0};
    if (!find_lengths(table, &column, &per_second, error) ||
        !read_frames(table, process, column, per_second, &log, error) ||
        !frames_by_clock(&log, replay, error)) {
        return false;
    }
    double total = 0;
    for (size_t i = 0; i < replay->count; i++) {
        total += replay->lengths[i];
    }
    if (total < 1e-9) {
        return FAIL(error, "%s: found no frames%s", table->name,
                    process ? format(" of %s; check --process", quoted(process)) : "");
    }
    replay->fps = (double)replay->count / total;
    if (replay->fps > LIKELY_SECONDS && same_name(table->columns.items[column], "frametime")) {
        return FAIL(error,
                    "%s: its frames average %g ms; if they are seconds, use --map frametime=dt",
                    table->name, 1e3 / replay->fps);
    }
    return per_second > 1 || 1 / replay->fps < LIKELY_MILLISECONDS ||
           FAIL(error,
                "%s: its frames average %g s; if they are milliseconds, head the column dt_ms",
                table->name, 1 / replay->fps);
}
