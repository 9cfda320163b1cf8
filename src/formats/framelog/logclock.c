#include "formats/framelog/logclock.h"

#include "base/memory.h"
#include "formats/framelog/units.h"

#include <math.h>

#define OUTLIER 10.0        /* So many times the median is out of the ordinary. */
#define SHORTEST_BOGUS 0.25 /* s */
#define LONGEST_INTERVAL 60 /* s between samples */
#define MOST_FILLED_FRAMES 2e7

/* A tool may time its first frame from long before the log began. A real one fits on the clock,
 * either before its row or after it. */
static void drop_bogus_start(FrameLog *log) {
    if (log->count < 2) {
        return;
    }
    FrameLog rest = {.frames = log->frames + 1, .count = log->count - 1};
    double length = log->frames->length;
    if (length > fmax(SHORTEST_BOGUS, OUTLIER * log_median(&rest, length_of)) &&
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
    double usual = (log->frames[i].follows_gap ? AGREEMENT : OUTLIER) * interval;
    return i == 0 || step < -interval ||
           step > fmax(usual, 2 * fmax(length_of(log, i), length_of(log, i - 1)));
}

/* A row's time may be its frame's start or its end, so the frames have two sums, and the log is
 * given the benefit of the doubt. */
typedef struct {
    double clock, ending, starting; /* s */
    double rounding; /* A clock that stands still between rows may be off by a whole step. */
} Totals;

static Totals add_up(const FrameLog *log, double interval) {
    Totals totals = {0};
    size_t breaks = 0;
    for (size_t i = 1; i < log->count; i++) {
        if (is_break(log, i, interval)) {
            breaks++;
            continue;
        }
        totals.clock += step_to(log, i);
        totals.ending += length_of(log, i);
        totals.starting += length_of(log, i - 1);
        totals.rounding = step_to(log, i) == 0 ? interval : totals.rounding;
    }
    if (breaks > 0) {
        list_add(log->notes, format("its clock jumps in %zu place%s; the parts are joined", breaks,
                                    breaks > 1 ? "s" : ""));
    }
    return totals;
}

/* A clock with no stated unit may be a counter, so the frame rate is believed before it. */
static bool check_room(const FrameLog *log, Totals totals, Error *error) {
    if (AGREEMENT * (totals.clock + totals.rounding) >= fmin(totals.ending, totals.starting)) {
        return true;
    }
    const char *problem =
        format("its frames add up to %.4g s while its clock %s moves %.4g s", totals.ending,
               log_column_name(log, log->clock.index), totals.clock);
    if (!log->clock.unit_is_stated && totals.ending > OUTLIER * totals.clock &&
        log->lengths.index >= 0 && agrees_with_fps(log, 1, AGREEMENT)) {
        list_add(log->notes,
                 format("%s; took the frames, which agree with its frame rate", problem));
        return true;
    }
    return FAIL(error,
                "%s: %s; name the units, as in time_ms and dt_ms, or if that column is not real "
                "time, use %s",
                log->table->name, problem, map_option(log, log->clock.index, "other"));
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
    if (log->clock.index >= 0 && log->lengths.index >= 0) {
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
    double interval = log_median(log, step_to);
    Totals totals = interval > 0 ? add_up(log, interval) : (Totals){0};
    if (totals.clock - totals.rounding > AGREEMENT * fmax(totals.ending, totals.starting)) {
        return fill_samples(log, interval, replay, error);
    }
    replay->lengths = lengths;
    replay->count = log->count;
    return check_room(log, totals, error);
}
