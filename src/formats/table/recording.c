#include "formats/table/recording.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/quantity.h"
#include "settle.h"

#include <math.h>
#include <string.h>

size_t recording_row_at(const Recording *recording, double time) {
    size_t low = 0;
    size_t high = recording->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(recording->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static double time_units(const char *name) {
    static const char *const stems[] = {"t", "time", "timestamp", "elapsed", "elapsedtime"};
    double per_second = same_name(name, "seconds");
    for (size_t i = 0; i < COUNT(stems); i++) {
        per_second = fmax(per_second, units_per_second(name, stems[i], 1));
    }
    return per_second;
}

static bool is_frame_number(const char *name) {
    static const char *names[] = {"frame",       "frames", "frame-number",
                                  "frame-index", "frame#", "frame-no"};
    return find_name(WORDS_OF(names), name) >= 0;
}

static bool is_clock(const char *name) {
    return time_units(name) > 0 || is_frame_number(name);
}

const TableHints recording_hints = {.is_known_column = is_clock};

static bool find_clock(const Table *table, double fps, size_t *clock, double *per_second,
                       Error *error) {
    const char *const *names = table->columns.items;
    *per_second = 0;
    for (size_t i = 0; i < table->columns.count; i++) {
        if (time_units(names[i]) > 0 && *per_second > 0) {
            return FAIL(
                error, "%s: both %s and %s could be the time; rename one, as with --map '%s=other'",
                table->name, quoted(names[*clock]), quoted(names[i]), names[i]);
        }
        if (time_units(names[i]) > 0) {
            *clock = i;
            *per_second = time_units(names[i]);
        }
    }
    for (size_t i = 0; i < table->columns.count && *per_second == 0; i++) {
        if (is_frame_number(names[i])) {
            *clock = i;
            *per_second = fps;
            return fps > 0 ||
                   FAIL(error, "%s: it counts frames, not time; give their one rate with --fps",
                        table->name);
        }
    }
    if (*per_second == 0 && !table->has_header) {
        *per_second = 1;
    }
    return *per_second > 0 || FAIL(error,
                                   "%s: found no time (t, time, time_ms or frame) among %s; name "
                                   "it with --map COLUMN=t",
                                   table->name, listed(table->columns, "and"));
}

static bool *find_repeats(Words names) {
    bool *repeated = allocate(names.count, sizeof(bool));
    NameIndex index = name_index_new();
    for (size_t i = 0; i < names.count; i++) {
        int earlier = name_index_find(index, names, names.items[i]);
        if (earlier >= 0) {
            repeated[i] = repeated[earlier] = true;
        }
        name_index_add(&index, (Words){names.items, i + 1});
    }
    return repeated;
}

bool table_has_time(const Table *table) {
    size_t clock = 0;
    double per_second = 0;
    Error unused;
    return find_clock(table, 0, &clock, &per_second, &unused);
}

static bool report_far_time(const Table *table, size_t row, size_t clock, double first, double time,
                            Error *error) {
    const char *unit =
        format("if the clock is not in seconds, name its unit, as with --map '%s=time_ms'",
               table->columns.items[clock]);
    return FAIL(error, "%s: a time of %g s is past the limit of 1e6; %s", table_place(table, row),
                time,
                row > 0 || fabs(first) > LARGEST_LEAD_IN
                    ? unit
                    : format("if the clock is a date or an uptime, add --lead-in %s to count from "
                             "the first row; %s",
                             exact_text(first), unit));
}

void recording_shift(Recording *recording, double lead_in) {
    for (size_t row = 0; row < recording->count; row++) {
        double time = recording->times[row] - lead_in;
        /* A double holds a Unix time to 0.24 microseconds, so anything finer than a microsecond is
         * noise. */
        recording->times[row] = fabs(lead_in) > LARGEST_TIME ? round(time * 1e6) / 1e6 : time;
    }
}

/* A count of frames never goes back. A sprite's frame has the same name, and is a motion. */
static bool counts_frames(const Table *table, size_t column) {
    double *numbers = NULL;
    Error unused;
    if (!is_frame_number(table->columns.items[column])) {
        return false;
    }
    if (!table_numbers(table, column, &numbers, &unused)) {
        return true;
    }
    for (size_t row = 1; row < table->rows; row++) {
        if (numbers[row] < numbers[row - 1]) {
            return false;
        }
    }
    return true;
}

bool recording_from_table(const Table *table, double fps, double lead_in, Recording *recording,
                          Error *error) {
    size_t clock = 0;
    double per_second = 0;
    *recording = (Recording){table->name, table->rows, .columns = word_list(), .table = *table};
    if (!find_clock(table, fps, &clock, &per_second, error) ||
        !table_numbers(table, clock, &recording->times, error)) {
        return false;
    }
    recording->clock = clock;
    recording->clock_units = per_second;
    double *times = recording->times;
    for (size_t row = 0; row < table->rows; row++) {
        times[row] /= per_second;
        if (fmin(fabs(times[row]), fabs(times[row] - lead_in)) > LARGEST_TIME) {
            return report_far_time(table, row, clock, times[0], times[row], error);
        }
        if (row > 0 && times[row] < times[row - 1]) {
            return FAIL(error,
                        "%s: time goes back, from %.9g to %.9g s; keep one run to a file, in order",
                        table_place(table, row), times[row - 1], times[row]);
        }
        /* Rows under a nanosecond apart count as one instant, since a slope between them could
         * overflow. */
        if (row > 0 && times[row] - times[row - 1] < 1e-9) {
            times[row] = times[row - 1];
        }
    }
    recording->sources = allocate(table->columns.count, sizeof(size_t));
    recording->values = allocate(table->columns.count, sizeof(double *));
    for (size_t i = 0; i < table->columns.count; i++) {
        if (i != clock && *table->columns.items[i] && !counts_frames(table, i)) {
            recording->sources[recording->columns.count] = i;
            list_add(&recording->columns, bare_name(table->columns.items[i]));
        }
    }
    recording->repeated = find_repeats(recording->columns.words);
    return recording->columns.count > 0 ||
           FAIL(error, "%s: it has a time and no other column", table->name);
}

static bool is_unique(const Recording *recording, size_t column, Error *error) {
    const char *name = recording->columns.items[column];
    for (size_t i = 0; recording->repeated[column] && i < recording->columns.count; i++) {
        if (i != column && same_name(recording->columns.items[i], name)) {
            return FAIL(error, "%s: two columns are named %s; rename one", recording->name,
                        quoted(name));
        }
    }
    return true;
}

bool recording_load(Recording *recording, size_t column, Error *error) {
    if (recording->values[column]) {
        return true;
    }
    double *values = NULL;
    if (!is_unique(recording, column, error) ||
        !table_numbers(&recording->table, recording->sources[column], &values, error)) {
        return false;
    }
    for (size_t row = 0; row < recording->table.rows; row++) {
        if (fabs(values[row]) > SETTLE_MAX_VALUE) {
            return FAIL(error, "%s: %g is past the limit of 1e30",
                        table_place(&recording->table, row), values[row]);
        }
    }
    recording->values[column] = values + recording->skipped;
    return true;
}

bool recording_has_numbers(const Recording *recording, size_t column) {
    for (size_t row = 0; row < recording->table.rows; row++) {
        const char *cell = table_cell(&recording->table, row, recording->sources[column]);
        if (is_digit(cell[strspn(cell, "+-.,")])
                ? !cell[strspn(cell, "0123456789+-.,eE%' ")]
                : same_name(cell, "true") || same_name(cell, "false") || same_name(cell, "nan")) {
            return true;
        }
    }
    return false;
}

bool recording_crop(Recording *recording, double from, double to, Error *error) {
    size_t first = 0;
    size_t end = recording->count;
    while (first < end && recording->times[first] < from - SETTLE_INSTANT) {
        first++;
    }
    while (end > first && recording->times[end - 1] > to + SETTLE_INSTANT) {
        end--;
    }
    if (end - first < 2) {
        return FAIL(error, "%s: it needs two rows or more%s", recording->name,
                    recording->count < 2
                        ? ", and has one"
                        : format(" in the part that is used, but its rows run from %.9g to %.9g s",
                                 recording->times[0], recording->times[recording->count - 1]));
    }
    recording->times += first;
    recording->skipped += first;
    recording->count = end - first;
    for (size_t i = 0; i < recording->columns.count; i++) {
        recording->values[i] = recording->values[i] ? recording->values[i] + first : NULL;
    }
    return recording_fps(recording) > 0 ||
           FAIL(error, "%s: all of its rows are at one time", recording->name);
}

double recording_fps(const Recording *recording) {
    double length = recording->times[recording->count - 1] - recording->times[0];
    return length > 0 ? (double)(recording->count - 1) / length : 0;
}
