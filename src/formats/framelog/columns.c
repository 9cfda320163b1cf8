#include "formats/framelog/columns.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/warnings.h"
#include "formats/write/escape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DAY 86400.0 /* s */

enum { MOST_PROGRAMS = 32 };

/* A column's name without its unit, and the units in a second if it names none; 0 if it must. */
typedef struct {
    const char *stem;
    double usual;
} Stem;

/* Both are in order of preference. */
static const Stem length_stems[] = {
    {"dt", 1},           {"deltatime", 1},         {"delta", 1},  {"msbetweenpresents", 1e3},
    {"frametime", 1e3},  {"unscaleddeltatime", 1}, {"deltat", 1}, {"frametimes", 1e3},
    {"framedelta", 1e3}, {"frameduration", 1e3},   {"frame", 0},  {NULL, 0}};
static const Stem clock_stems[] = {{"timein", 0},
                                   {"cpustarttime", 1e3},
                                   {"cpustarttimein", 0},
                                   {"cpustartqpctime", 1e3},
                                   {"cpustartqpctimein", 0},
                                   {"cpustartdatetime", 1},
                                   {"t", 1},
                                   {"time", 1},
                                   {"timestamp", 1},
                                   {"elapsed", 1},
                                   {"elapsedtime", 1},
                                   {"realtime", 1},
                                   {"realtimesincestartup", 1},
                                   {"unscaledtime", 1},
                                   {"ticks", 0},
                                   {NULL, 0}};

/* Whether any row has a value there. Tools keep a column that they could not measure. */
static bool is_filled(const Table *table, size_t column) {
    double number = NAN;
    Error ignored;
    for (size_t row = 0; row < table->rows && isnan(number); row++) {
        if (!table_number(table, row, column, &number, &ignored)) {
            return true;
        }
    }
    return !isnan(number);
}

static TimeColumn find_column(const Table *table, const Stem *stems, const char **stem) {
    for (; stems->stem; stems++) {
        for (size_t i = 0; i < table->columns.count; i++) {
            const char *name = table->columns.items[i];
            double per_second = units_per_second(name, stems->stem, stems->usual);
            if (per_second > 0 && is_filled(table, i)) {
                *stem = stems->stem;
                return (TimeColumn){(int)i, per_second,
                                    starts_with(*stem, "ms") ||
                                        units_per_second(name, *stem, 0) > 0};
            }
        }
    }
    return (TimeColumn){-1, 1, false};
}

static bool has_stem(const char *name, const Stem *stems) {
    while (stems->stem && units_per_second(name, stems->stem, stems->usual) == 0) {
        stems++;
    }
    return stems->stem != NULL;
}

bool is_log_column(const char *name) {
    return has_stem(name, length_stems) || has_stem(name, clock_stems);
}

/* The rate that the game had, and not a setting or a statistic such as TargetFPS or "1% low FPS".
 */
static int find_fps(const Table *table) {
    static const char *const others[] = {"target", "max", "min",     "cap",  "limit",
                                         "low",    "%",   "physics", "fixed"};
    for (size_t i = 0; i < table->columns.count; i++) {
        const char *name = lower_case(table->columns.items[i]);
        bool is_rate = strstr(name, "fps") ||
                       (strstr(name, "frame") && strstr(name, "rate") && !strstr(name, "generate"));
        for (size_t j = 0; j < COUNT(others); j++) {
            is_rate = is_rate && !strstr(name, others[j]);
        }
        if (is_rate && is_filled(table, i)) {
            return (int)i;
        }
    }
    return -1;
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

/* Reads the hh:mm:ss in a cell, as seconds since midnight. A date may come before it, and AM, PM or
 * a time zone after it. */
static bool read_time_of_day(const char *cell, double *time) {
    const char *at = strchr(cell, ':');
    if (!at) {
        return false;
    }
    while (at > cell && is_digit(at[-1])) {
        at--;
    }
    char *end = NULL;
    *time = 0;
    for (int field = 0; field < 3; field++, at = end + 1) {
        *time = *time * 60 + strtod(at, &end);
        if (end == at || (field < 2 ? *end != ':' : !strchr(" Z+-", *end))) {
            return false;
        }
    }
    if (ends_with(end, "AM") || ends_with(end, "PM")) {
        *time = fmod(*time, DAY / 2) + (ends_with(end, "PM") ? DAY / 2 : 0);
    }
    return *time >= 0 && *time <= DAY;
}

static bool find_columns(FrameLog *log, Error *error) {
    const Table *table = log->table;
    const char *stem = NULL;
    log->lengths = find_column(table, length_stems, &stem);
    if (log->lengths.index >= 0) {
        warn_of_rival(table, (size_t)log->lengths.index, stem);
    } else if (!table->has_header && table->columns.count == 1) {
        log->lengths.index = 0;
    }
    log->clock = find_column(table, clock_stems, &stem);
    for (size_t i = 0; log->clock.index < 0 && i < table->columns.count; i++) {
        double time = 0; /* A time of day is a clock, whatever its column is called. */
        log->clock.index = read_time_of_day(table_cell(table, 0, i), &time) &&
                                   !same_name(table->columns.items[i], "other")
                               ? (int)i
                               : -1;
    }
    log->fps_column = find_fps(table);
    return log->lengths.index >= 0 || log->clock.index >= 0 ||
           FAIL(error,
                "%s: found no frame lengths (dt, FrameTime or msBetweenPresents) and no clock "
                "(time) among %s; name one with --map COLUMN=dt or --map COLUMN=time",
                table->name, listed(table->columns, "and"));
}

static bool read_times(FrameLog *log, Error *error) {
    size_t column = (size_t)log->clock.index;
    double days = 0;
    for (size_t i = 0; i < log->count; i++) {
        LoggedFrame *frame = &log->frames[i];
        const char *cell = table_cell(log->table, frame->row, column);
        if (read_time_of_day(cell, &frame->time)) {
            days += i > 0 && frame->time + days * DAY < frame[-1].time - DAY / 2;
            frame->time += days * DAY;
            log->clock = (TimeColumn){log->clock.index, 1, true};
        } else if (!table_number(log->table, frame->row, column, &frame->time, error) ||
                   !(fabs(frame->time) < 1e30)) {
            return FAIL(error,
                        "%s: %s in column %s is neither a number nor hh:mm:ss; correct it, or if "
                        "that column is no clock, use %s",
                        table_place(log->table, frame->row), quoted(cell),
                        log_column_name(log, log->clock.index),
                        map_option(log, log->clock.index, "other"));
        }
    }
    return true;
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

/* A row is a frame if it has a length or, in a log with none, a rate or a time. */
static bool read_row(const FrameLog *log, size_t row, LoggedFrame *frame, bool *is_frame,
                     Error *error) {
    Error ignored;
    if (log->fps_column >= 0 &&
        !table_number(log->table, row, (size_t)log->fps_column, &frame->fps, &ignored)) {
        frame->fps = NAN;
    }
    if (log->lengths.index >= 0 &&
        !table_number(log->table, row, (size_t)log->lengths.index, &frame->length, error)) {
        return false;
    }
    *is_frame = !isnan(log->lengths.index >= 0 ? frame->length : frame->fps);
    frame->fps = frame->fps > 0 ? frame->fps : 0;
    return true;
}

static bool read_rows(FrameLog *log, const char *process, Error *error) {
    const Table *table = log->table;
    Programs programs = {find_name(table->columns, "application"),
                         find_name(table->columns, "processid"), process, .seen = word_list()};
    bool is_frame = true;
    log->frames = allocate(table->rows, sizeof *log->frames);
    for (size_t row = 0; row < table->rows; row++) {
        LoggedFrame frame = {.row = row, .follows_gap = !is_frame};
        if ((programs.name >= 0 && !table_has_cell(table, row, (size_t)programs.name, error)) ||
            (programs.id >= 0 && !table_has_cell(table, row, (size_t)programs.id, error))) {
            return false;
        }
        if (!take_row(&programs, table, row)) {
            continue;
        }
        if (!read_row(log, row, &frame, &is_frame, error)) {
            return false;
        }
        if (is_frame) {
            log->frames[log->count++] = frame;
        }
    }
    return programs.seen.count <= 1 ||
           FAIL(error,
                "%s: it has the frames of %s; choose one with --process NAME or --process ID",
                table->name, listed(programs.seen.words, "and"));
}

bool read_log_columns(FrameLog *log, const char *process, Error *error) {
    return find_columns(log, error) && read_rows(log, process, error) &&
           (log->clock.index < 0 || read_times(log, error));
}
