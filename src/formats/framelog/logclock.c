#include "formats/framelog/logclock.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AGREEMENT 1.25      /* Two spans of time within this factor agree. */
#define OUTLIER 10.0        /* So many times the median is out of the ordinary. */
#define SHORTEST_BOGUS 0.25 /* s */
#define LONGEST_INTERVAL 60 /* s between samples */
#define MOST_FILLED_FRAMES 2e7
#define DAY 86400.0 /* s */

enum { MOST_CHAINS = 256 };

/* In order of preference, with the units in a second where the name does not say. */
static const struct {
    const char *stem;
    double unmarked;
} clocks[] = {{"timein", 0},
              {"cpustarttime", 1e3},
              {"cpustarttimein", 0},
              {"cpustartqpctime", 1e3},
              {"cpustartqpctimein", 0},
              {"cpustartdatetime", 1},
              {"t", 1},
              {"time", 1},
              {"timestamp", 1},
              {"elapsed", 1},
              {"elapsedtime", 1}};

typedef struct {
    const char *name; /* null if the log has no clock */
    double per_second;
    bool unit_is_known;
} Clock;

/* Reads the hh:mm:ss at the end of a cell, as seconds since midnight. */
static bool read_time_of_day(const char *cell, double *time) {
    const char *at = strchr(cell, ':');
    if (!at) {
        return false;
    }
    while (at > cell && is_digit(at[-1])) {
        at--;
    }
    *time = 0;
    for (int field = 0; field < 3; field++) {
        char *end = NULL;
        *time = *time * 60 + strtod(at, &end);
        if (end == at || *end != (field < 2 ? ':' : '\0')) {
            return false;
        }
        at = end + 1;
    }
    return *time >= 0 && *time <= DAY;
}

static bool read_times(FrameLog *log, size_t column, Clock *clock) {
    double days = 0;
    for (size_t i = 0; i < log->count; i++) {
        LoggedFrame *frame = &log->frames[i];
        Error ignored;
        if (read_time_of_day(table_cell(log->table, frame->row, column), &frame->time)) {
            days += i > 0 && frame->time + days * DAY < frame[-1].time - DAY / 2;
            frame->time += days * DAY;
            *clock = (Clock){clock->name, 1, true};
        } else if (!table_number(log->table, frame->row, column, &frame->time, &ignored) ||
                   !(fabs(frame->time) < 1e30)) {
            list_add(log->notes,
                     format("%s is no time in line %u, so the frames are not checked against it",
                            quoted(clock->name), (unsigned)log->table->lines[frame->row]));
            return false;
        }
    }
    return true;
}

static Clock read_clock(FrameLog *log) {
    Words names = log->table->columns;
    bool is_mangohud = find_name(names, "fps") >= 0 && find_name(names, "frametime") >= 0;
    for (size_t i = 0; i < COUNT(clocks); i++) {
        for (size_t column = 0; column < names.count; column++) {
            const char *name = names.items[column];
            double unmarked = is_mangohud && same_name(name, "elapsed") ? 1e9 : clocks[i].unmarked;
            Clock clock = {name, units_per_second(name, clocks[i].stem, unmarked),
                           units_per_second(name, clocks[i].stem, 0) > 0};
            if (clock.per_second > 0 && read_times(log, column, &clock)) {
                return clock;
            }
        }
    }
    return (Clock){0};
}

static int by_time(const void *a, const void *b) {
    const LoggedFrame *first = a;
    const LoggedFrame *second = b;
    int order = (first->time > second->time) - (first->time < second->time);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

static double length_of(const FrameLog *log, size_t i) {
    return log->frames[i].length;
}

static double step_to(const FrameLog *log, size_t i) {
    return i > 0 ? log->frames[i].time - log->frames[i - 1].time : 0;
}

/* The lower median of the values above 0, or 0 if there are none. */
static double median(const FrameLog *log, double (*value)(const FrameLog *, size_t)) {
    MemoryMark mark = memory_mark();
    double *values = allocate(log->count + 1, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (value(log, i) > 0) {
            values[count++] = value(log, i);
        }
    }
    sort_numbers(values, count);
    double middle = values[count ? (count - 1) / 2 : 0];
    memory_release(mark);
    return middle;
}

/* Tools have changed the unit under one name, so a unit in which the clock keeps pace with the
 * frames wins over the usual one. */
static void convert_to_seconds(FrameLog *log, Clock clock) {
    static const double units[] = {1, 1e3, 1e6, 1e9};
    double pace = median(log, step_to) / fmax(median(log, length_of), 1e-12);
    for (size_t i = 0; !clock.unit_is_known && i < COUNT(units); i++) {
        clock.per_second = pace > units[i] / 2 && pace < units[i] * 2 ? units[i] : clock.per_second;
    }
    for (size_t i = 0; i < log->count; i++) {
        log->frames[i].time /= clock.per_second;
    }
}

/* Counts a chain's frames that fall inside a frame of the chains taken so far. With no clock, that
 * is any between two of theirs. */
static size_t count_overlaps(const FrameLog *log, const bool *taken, size_t chain, bool has_clock) {
    const LoggedFrame *before = NULL;
    size_t between = 0;
    size_t overlaps = 0;
    for (const LoggedFrame *frame = log->frames; frame < log->frames + log->count; frame++) {
        between += frame->chain == chain;
        if (taken[frame->chain]) {
            if (before && (!has_clock || frame->time - before->time <=
                                             AGREEMENT * fmax(frame->length, before->length))) {
                overlaps += between;
            }
            before = frame;
            between = 0;
        }
    }
    return overlaps;
}

/* Takes the chain with the most frames, and then each that runs before or after those taken, as
 * when a game makes a new one for a change of resolution. */
static void take_chains(FrameLog *log, Words chains, size_t *sizes, bool has_clock) {
    bool taken[MOST_CHAINS] = {false};
    WordList left_out = word_list();
    if (has_clock) {
        qsort(log->frames, log->count, sizeof *log->frames, by_time);
    }
    for (size_t round = 0; round < chains.count; round++) {
        size_t largest = 0;
        for (size_t i = 0; i < chains.count; i++) {
            largest = sizes[i] > sizes[largest] ? i : largest;
        }
        taken[largest] = count_overlaps(log, taken, largest, has_clock) == 0;
        sizes[largest] = 0;
        if (!taken[largest]) {
            list_add(&left_out, quoted(chains.items[largest]));
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (taken[log->frames[i].chain]) {
            log->frames[kept++] = log->frames[i];
        }
    }
    log->count = kept;
    if (left_out.count > 0) {
        list_add(log->notes, format("its swap chains overlap in time; took the one with the most "
                                    "frames, and left out %s",
                                    listed(left_out.words, "and")));
    }
}

static bool separate_chains(FrameLog *log, bool has_clock, Error *error) {
    int column = find_name(log->table->columns, "swapchainaddress");
    WordList chains = word_list();
    size_t sizes[MOST_CHAINS] = {0};
    for (size_t i = 0; column >= 0 && i < log->count; i++) {
        const char *address = table_cell(log->table, log->frames[i].row, (size_t)column);
        int known = find_name(chains.words, address);
        if (known < 0 && chains.count == MOST_CHAINS) {
            return FAIL(error, "%s: over the limit of %d swap chains", log->table->name,
                        MOST_CHAINS);
        }
        log->frames[i].chain = known < 0 ? chains.count : (size_t)known;
        sizes[log->frames[i].chain]++;
        if (known < 0) {
            list_add(&chains, address);
        }
    }
    if (chains.count > 1) {
        take_chains(log, chains.words, sizes, has_clock);
    }
    return true;
}

/* A tool may time its first frame from long before the log began. A real one fits on the clock,
 * either before its row or after it. */
static void drop_bogus_start(FrameLog *log) {
    if (log->count < 2) {
        return;
    }
    FrameLog rest = {.frames = log->frames + 1, .count = log->count - 1};
    double length = log->frames->length;
    if (length > fmax(SHORTEST_BOGUS, OUTLIER * median(&rest, length_of)) &&
        length > AGREEMENT * fmax(log->frames->time, step_to(log, 1))) {
        list_add(
            log->notes,
            format("its first frame of %.4g s does not fit its clock, and is left out", length));
        log->frames++;
        log->count--;
    }
}

/* The clock jumps where logging was paused or began anew, and no frame accounts for it. */
static bool is_break(const FrameLog *log, size_t i, double interval) {
    double step = step_to(log, i);
    return i == 0 || step < -interval ||
           step > fmax(OUTLIER * interval, 2 * fmax(length_of(log, i), length_of(log, i - 1)));
}

/* Compares the time on the clock with the sum of the frames. A row's time may be its frame's start
 * or its end, so there are two sums, and the log is given the benefit of the doubt. */
static bool is_sampled(const FrameLog *log, double interval) {
    double span = 0;
    double ending = 0;
    double starting = 0;
    double rounding = 0; /* A clock that stands still between rows may be a whole step ahead. */
    size_t breaks = 0;
    for (size_t i = 1; i < log->count; i++) {
        if (is_break(log, i, interval)) {
            breaks++;
            continue;
        }
        span += step_to(log, i);
        ending += length_of(log, i);
        starting += length_of(log, i - 1);
        rounding = step_to(log, i) == 0 ? interval : rounding;
    }
    if (breaks > 0) {
        list_add(log->notes, format("its clock jumps in %zu place%s; the parts are joined", breaks,
                                    breaks > 1 ? "s" : ""));
    }
    if (AGREEMENT * (span + rounding) < fmin(ending, starting)) {
        list_add(log->notes, format("its frames add up to %.4g s while its clock moves %.4g s; "
                                    "took the frames, but check the units",
                                    ending, span));
    }
    return span - rounding > AGREEMENT * fmax(ending, starting);
}

/* Each sample stands for the time since the one before. Rows with one time share it equally. */
static double *sample_spans(const FrameLog *log, double interval) {
    double *spans = allocate(log->count, sizeof *spans);
    for (size_t first = 0, end = 1; first < log->count; first = end++) {
        while (end < log->count && step_to(log, end) == 0) {
            end++;
        }
        double span = is_break(log, first, interval) ? interval : fmax(step_to(log, first), 0);
        for (size_t i = first; i < end; i++) {
            spans[i] = length_of(log, i) > 0 ? span / (double)(end - first) : 0;
        }
    }
    return spans;
}

static bool fill_samples(const FrameLog *log, double interval, Replay *replay, Error *error) {
    const double *spans = sample_spans(log, interval);
    double needed = 0;
    for (size_t i = 0; i < log->count; i++) {
        needed += spans[i] > 0 ? spans[i] / length_of(log, i) : 0;
    }
    if (interval > LONGEST_INTERVAL || needed > MOST_FILLED_FRAMES) {
        return FAIL(error,
                    "%s: by its clock it has a row each %.4g s, of %.3g frames in all, and the "
                    "limits are 60 s and 2e7; "
                    "name the units, as in time_ms and dt_ms, or shorten it",
                    log->table->name, interval, needed);
    }
    double *lengths = NEW_ARRAY();
    double owed = 0; /* the time on the clock that no frame covers yet */
    for (size_t i = 0; i < log->count; i++) {
        double length = length_of(log, i);
        owed += spans[i];
        size_t repeats =
            spans[i] > 0 ? (size_t)fmax(0, fmin(round(owed / length), ceil(spans[i] / length) + 1))
                         : 0;
        owed -= (double)repeats * length;
        while (repeats-- > 0) {
            APPEND(lengths, replay->count) = length;
        }
    }
    replay->lengths = lengths;
    list_add(log->notes, format("it is sampled, with a row each %.4g s; frames of the sampled "
                                "length fill the time between, so hitches there are missed",
                                interval));
    return true;
}

bool frames_by_clock(FrameLog *log, Replay *replay, Error *error) {
    Clock clock = read_clock(log);
    if (clock.name) {
        convert_to_seconds(log, clock);
    }
    if (!separate_chains(log, clock.name != NULL, error)) {
        return false;
    }
    if (clock.name) {
        drop_bogus_start(log);
    }
    double *lengths = allocate(log->count, sizeof *lengths);
    for (size_t i = 0; i < log->count; i++) {
        lengths[i] = length_of(log, i);
        if (lengths[i] < 0 || lengths[i] > 1e6) {
            return FAIL(error, "%s: a frame of %g s; expected 0 to 1e6",
                        table_place(log->table, log->frames[i].row), lengths[i]);
        }
    }
    double interval = clock.name ? median(log, step_to) : 0;
    if (interval > 0 && is_sampled(log, interval)) {
        return fill_samples(log, interval, replay, error);
    }
    replay->lengths = lengths;
    replay->count = log->count;
    return true;
}
