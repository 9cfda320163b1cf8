#include "compare/lockstep.h"

#include "base/progress.h"
#include "measure/judder.h"
#include "motion/quaternion.h"
#include "recipe/lookup.h"
#include "sim/rotation.h"

#include <math.h>

/* A run that is off by this many times the size of the exact motion has blown up. */
#define BLOWN_UP 1e6

/* The share of a motion's range within which the exact steps are promised to agree. */
#define PROMISED 1e-9

typedef struct {
    double time;
    double values[MAX_COLUMNS], errors[MAX_COLUMNS]; /* in the order of the recipe's columns */
} Frame;

/* A run, with the frames on either side of the time that all runs have reached, and the one before
 * those. They take turns, so that no frame is copied. */
typedef struct {
    Run *run;
    Frames frames;
    Runner runner;
    Curve *exact;
    Frame *earlier, *before, *now, *spare;
    bool slower_than[MAX_RUNS];
    bool finished;
    double low[MAX_COLUMNS], high[MAX_COLUMNS], size;
    Spread spreads[MAX_COLUMNS]; /* a rotation has this in place of a low and a high */
    int gaps[MAX_COLUMNS];       /* the recipe's column for each one's gap, or -1 */
    Judder judders[MAX_COLUMNS];
} RunCursor;

/* These are fmax and fmin for a bound that is never NaN, without a call to libm in every frame. */
static double raised(double bound, double value) {
    return value > bound ? value : bound;
}

static double lowered(double bound, double value) {
    return value < bound ? value : bound;
}

/* Measures one column of a new frame, and returns its error. */
static double measure_column(const Comparison *comparison, RunCursor *cursor, size_t i,
                             const double *exact) {
    const Column *columns = comparison->scenario->recipe->columns;
    Frame *frame = cursor->spare;
    size_t first = first_measured(columns, comparison->columns[i]);
    const ValueKind *kind = columns[first].group.kind;
    cursor->low[i] = lowered(cursor->low[i], exact[first]);
    cursor->high[i] = raised(cursor->high[i], exact[first]);
    cursor->size = raised(cursor->size, fabs(exact[comparison->columns[i]]));
    if (kind == &kind_rotation) {
        spread_add(&cursor->spreads[i], exact + first);
    }
    if (cursor->gaps[i] >= 0) {
        judder_add(&cursor->judders[i], frame->time, frame->values[cursor->gaps[i]]);
    }
    kind->subtract(frame->values + first, exact + first, frame->errors + first);
    double error = kind->distance(frame->values + first, exact + first);
    worst_update(&cursor->run->errors[i].found,
                 (Worst){error, frame->time, i, {(size_t)(cursor->run - comparison->runs)}});
    return error;
}

static void advance_run(const Comparison *comparison, RunCursor *cursor) {
    const Recipe *recipe = comparison->scenario->recipe;
    Run *run = cursor->run;
    Frame *frame = cursor->spare;
    cursor->finished = !frames_next(&cursor->frames, &frame->time);
    if (cursor->finished) {
        return;
    }
    double exact[MAX_COLUMNS];
    double largest = 0;
    run->unstable = !runner_advance(&cursor->runner, frame->time);
    recipe->read(&cursor->runner.state, frame->values);
    recipe->read(curve_state(cursor->exact, frame->time), exact);
    for (size_t i = 0; i < comparison->names.count; i++) {
        largest = raised(largest, measure_column(comparison, cursor, i, exact));
    }
    bool inexact = comparison->method->kind == METHOD_APPROXIMATE;
    if (run->unstable || (inexact && largest > BLOWN_UP * raised(cursor->size, 1))) {
        run->unstable = cursor->finished = true;
        run->unstable_time = frame->time;
        return;
    }
    cursor->spare = cursor->earlier;
    cursor->earlier = cursor->before;
    cursor->before = cursor->now;
    cursor->now = frame;
    run->end = frame->time;
}

/* A flag or a count moves in whole steps, and between two frames it lies from `before` to `after`.
 * The `estimate` from interpolated errors respects neither fact, so it is rounded and then clamped
 * to the differences that are possible. It is never raised from 0. */
static double whole_difference(double estimate, double value, double before, double after) {
    double farthest = fmax(fabs(value - before), fabs(value - after));
    double nearest = fmax(0, fmax(fmin(before, after) - value, value - fmax(before, after)));
    double size = fmin(round(estimate), farthest);
    return estimate > 0 ? fmax(size, nearest) : size;
}

/* The distance from an error to the straight line through those of two frames, `share` of the way
 * from one to the other. */
static double off_line(const ValueKind *kind, const double *error, const double *from,
                       const double *to, double share) {
    if (kind != &kind_rotation) {
        return fabs(*error - ((1 - share) * *from + share * *to));
    }
    /* An error that passes half a turn changes its sign. */
    double weight = dot(from, to, 4) < 0 ? share - 1 : 1 - share;
    double line[4];
    for (int i = 0; i < 4; i++) {
        line[i] = weight * from[i] + share * to[i];
    }
    return kind->distance(error, line);
}

/* Interpolating the faster run's error, not its value, means that two right runs never differ. The
 * error may bend within the frame. If so it ends the frame off the line of the frame before, and a
 * share of the way through it is at most that share of this distance from its own line. */
static void compare_frame(Comparison *comparison, const RunCursor *cursors, size_t slow,
                          size_t fast) {
    const Column *columns = comparison->scenario->recipe->columns;
    const Frame *frame = cursors[slow].now;
    const Frame *earlier = cursors[fast].earlier;
    const Frame *before = cursors[fast].before;
    const Frame *after = cursors[fast].now;
    if (frame->time > after->time + SETTLE_INSTANT || frame->time < before->time - SETTLE_INSTANT) {
        return;
    }
    bool is_shared = after->time - frame->time <= SETTLE_INSTANT;
    double share =
        is_shared ? 1 : raised(0, frame->time - before->time) / (after->time - before->time);
    double last_frame = before->time - earlier->time;
    double onward = !is_shared && last_frame > 0 ? (after->time - earlier->time) / last_frame : 1;
    for (size_t i = 0; i < comparison->names.count; i++) {
        size_t first = first_measured(columns, comparison->columns[i]);
        const ValueKind *kind = columns[first].group.kind;
        double size = off_line(kind, frame->errors + first, before->errors + first,
                               after->errors + first, share);
        double radius = 0;
        if (columns[first].flags & COLUMN_WHOLE) {
            size = whole_difference(size, frame->values[first], before->values[first],
                                    after->values[first]);
        } else if (!is_shared) {
            radius = share * off_line(kind, after->errors + first, earlier->errors + first,
                                      before->errors + first, onward);
        }
        Bounds *bounds = &comparison->divergences[i];
        if (size + radius > bounds->lower.size) {
            Worst found = {
                size, frame->time, i, {slow < fast ? slow : fast, slow < fast ? fast : slow}};
            Bounds more = bounds_of(found, size - radius, size + radius, SLACK_INTERPOLATION);
            bounds_merge(bounds, &more);
        }
    }
}

static void start_run(const Comparison *comparison, RunCursor *cursor, Run *run) {
    const Scenario *scenario = comparison->scenario;
    cursor->run = run;
    cursor->earlier = allocate(1, sizeof(Frame));
    cursor->before = allocate(1, sizeof(Frame));
    cursor->now = allocate(1, sizeof(Frame));
    cursor->spare = allocate(1, sizeof(Frame));
    for (size_t i = 0; i < comparison->run_count; i++) {
        cursor->slower_than[i] = is_slower(comparison, (size_t)(run - comparison->runs), i);
    }
    cursor->exact = curve_of_scenario(scenario);
    cursor->frames = frames_start(run->timing, scenario->duration);
    cursor->runner = runner_start(scenario, comparison->method, comparison->polls);
    Words names = column_names(scenario->recipe);
    for (size_t i = 0; i < comparison->names.count; i++) {
        cursor->low[i] = INFINITY;
        cursor->high[i] = -INFINITY;
        cursor->gaps[i] = scenario->recipe->follower
                              ? find_gap_column(names, names.items[comparison->columns[i]])
                              : -1;
    }
    advance_run(comparison, cursor);
    *cursor->earlier = *cursor->before = *cursor->now;
}

static void finish_run(Comparison *comparison, const RunCursor *cursor) {
    for (size_t i = 0; i < comparison->names.count; i++) {
        Scale *scale = &comparison->scales[i];
        Worst error = cursor->run->errors[i].found;
        cursor->run->errors[i] = bounds_of(error, error.size, error.size, SLACK_ROUNDING);
        cursor->run->judders[i] = judder_size(&cursor->judders[i]);
        scale->range =
            fmax(scale->range, cursor->spreads[i].started ? cursor->spreads[i].angle
                                                          : cursor->high[i] - cursor->low[i]);
        scale->size = fmax(scale->size, cursor->size);
        scale->noise = fmax(PROMISED * scale->range, 1e-13 * scale->size);
    }
}

void compare_in_lockstep(Comparison *comparison) {
    comparison_reset(comparison);
    MemoryMark mark = memory_mark();
    size_t count = comparison->run_count;
    RunCursor *cursors = allocate(count, sizeof *cursors);
    for (size_t i = 0; i < count; i++) {
        start_run(comparison, &cursors[i], &comparison->runs[i]);
    }
    for (unsigned turn = 1;; turn++) {
        size_t first = count;
        for (size_t i = 0; i < count; i++) {
            if (!cursors[i].finished &&
                (first == count || cursors[i].now->time < cursors[first].now->time)) {
                first = i;
            }
        }
        if (first == count) {
            break;
        }
        for (size_t i = 0; i < count; i++) {
            if (cursors[first].slower_than[i]) {
                compare_frame(comparison, cursors, first, i);
            }
        }
        if (turn % PROGRESS_INTERVAL == 0) {
            progress_report(cursors[first].now->time / comparison->scenario->duration);
        }
        advance_run(comparison, &cursors[first]);
    }
    for (size_t i = 0; i < count; i++) {
        finish_run(comparison, &cursors[i]);
    }
    memory_release(mark);
}
