/* Takes all runs through their frames together, and holds each to the exact curve and the others.
 */
#include "base/progress.h"
#include "compare/divergence.h"
#include "compare/recorded.h"
#include "measure/judder.h"
#include "motion/quaternion.h"
#include "recipe/lookup.h"
#include "sim/rotation.h"

#include <math.h>

/* A run that is off by this many times the size of the exact motion has blown up. */
#define BLOWN_UP 1e6

typedef struct {
    double time, errors[MAX_COLUMNS]; /* in the order of the recipe's columns */
    double values[MAX_COLUMNS];       /* likewise, but not for rotations */
} Frame;

/* A run, with the two frames that stand either side of the time that all runs have reached. */
typedef struct {
    Run *run;
    Frames frames;
    Runner runner;
    size_t row;
    Recording *errors; /* of each row of a recording, where there are several to compare */
    Curve *exact;
    Frame *before, *now, *spare; /* these take turns, so that no frame is copied */
    double values[MAX_COLUMNS];  /* the latest row */
    bool *slower_than;           /* for each of the runs */
    bool finished;
    bool is_rotation[MAX_COLUMNS];
    RotationColumns rotations[MAX_COLUMNS]; /* where the recipe keeps each rotation */
    RotationColumns recorded[MAX_COLUMNS];  /* where a recording keeps each rotation */
    double period;                          /* of an angle that a game logs wrapped, or 0 */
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

static bool next_row(const Comparison *comparison, RunCursor *cursor, double *time,
                     double *values) {
    Run *run = cursor->run;
    if (run->recording) {
        if (cursor->row == run->recording->count) {
            return false;
        }
        for (size_t i = 0; i < comparison->names.count; i++) {
            if (cursor->is_rotation[i]) {
                size_t first =
                    first_measured(comparison->scenario->recipe->columns, comparison->columns[i]);
                rotation_in_row(run->recording, cursor->recorded[i], cursor->row, values + first);
            }
            values[comparison->columns[i]] = run->recording->values[run->columns[i]][cursor->row];
        }
        *time = run->recording->times[cursor->row++];
        return true;
    }
    if (!frames_next(&cursor->frames, time)) {
        return false;
    }
    run->unstable = !runner_advance(&cursor->runner, *time);
    comparison->scenario->recipe->read(&cursor->runner.state, values);
    for (size_t i = 0; i < comparison->names.count; i++) {
        if (cursor->gaps[i] >= 0) {
            judder_add(&cursor->judders[i], *time, values[cursor->gaps[i]]);
        }
    }
    return true;
}

double nearest_within(Curve *exact, size_t column, double time, double tolerance, double value) {
    double until = time + tolerance;
    double low = curve_value(exact, column, until);
    double high = low;
    for (double at = fmax(0, time - tolerance); at < until && !(low <= value && value <= high);) {
        Span span = curve_span(exact, column, at, until);
        low = fmin(low, fmin(span.start.value, span.end.value));
        high = fmax(high, fmax(span.start.value, span.end.value));
        at = span.end.time;
    }
    return fmin(fmax(value, low), high);
}

/* The rotation vector from `found` to the scenario's target, which `gap` leads to from `exact`. It
 * goes the same way round as that gap, even past half a turn. */
static double rotation_gap(const double *found, const double *exact, const double *gap, int axis) {
    double turn[4];
    double vector[3];
    kind_rotation.subtract(exact, found, turn);
    quaternion_turn(turn, turn, gap, 1);
    quaternion_log(vector, turn);
    return vector[axis];
}

static void keep_errors(const Comparison *comparison, Recording *errors, size_t row,
                        const Frame *frame) {
    const Column *columns = comparison->scenario->recipe->columns;
    for (size_t i = 0; i < comparison->names.count; i++) {
        size_t first = first_measured(columns, comparison->columns[i]);
        size_t end = first + (size_t)columns[first].group.kind->measured;
        for (size_t j = first; j < end; j++) {
            if (!errors->values[j]) {
                errors->values[j] = allocate(errors->count, sizeof(double));
            }
            errors->values[j][row] = frame->errors[j];
        }
    }
}

static void advance_run(Comparison *comparison, RunCursor *cursor) {
    Run *run = cursor->run;
    size_t count = comparison->names.count;
    const Column *columns = comparison->scenario->recipe->columns;
    double *values = cursor->values;
    Frame *frame = cursor->spare;
    cursor->finished = !next_row(comparison, cursor, &frame->time, values);
    if (cursor->finished) {
        return;
    }
    double largest = 0;
    double time = raised(0, frame->time);
    double reference[MAX_COLUMNS];
    comparison->scenario->recipe->read(curve_state(cursor->exact, time), reference);
    double nearest[4];
    size_t searched = MAX_COLUMNS; /* the rotation that `nearest` is for */
    for (size_t i = 0; i < count; i++) {
        size_t column = comparison->columns[i];
        cursor->low[i] = lowered(cursor->low[i], reference[column]);
        cursor->high[i] = raised(cursor->high[i], reference[column]);
        cursor->size = raised(cursor->size, fabs(reference[column]));
        size_t first = first_measured(columns, column);
        const ValueKind *kind = columns[column].group.kind;
        const double *found = values + first;
        const double *wanted = reference + first;
        double value = *found;
        double exact = *wanted;
        double range = cursor->high[i] - cursor->low[i];
        if (cursor->is_rotation[i]) {
            int axis = columns[column].component;
            spread_add(&cursor->spreads[i], wanted);
            range = cursor->spreads[i].angle;
            if (run->recording && cursor->gaps[i] >= 0) {
                judder_add(&cursor->judders[i], time,
                           rotation_gap(found, wanted, reference + cursor->gaps[i] - axis, axis));
            }
            if (comparison->time_tolerance > 0 && searched != first) {
                nearest_rotation(cursor->exact, cursor->rotations[i], time,
                                 comparison->time_tolerance, found, nearest);
                searched = first;
            }
            wanted = searched == first ? nearest : wanted;
        } else {
            if (cursor->period > 0 && columns[column].group.follows) {
                value -= cursor->period * round((value - exact) / cursor->period);
            }
            if (run->recording && cursor->gaps[i] >= 0) { /* the gap is to the scenario's target */
                double gap = reference[cursor->gaps[i]] - (value - exact);
                judder_add(&cursor->judders[i], time,
                           (size_t)cursor->gaps[i] == column ? value : gap);
            }
            if (comparison->time_tolerance > 0) {
                exact =
                    nearest_within(cursor->exact, column, time, comparison->time_tolerance, value);
            }
            frame->values[column] = value;
            found = &value;
            wanted = &exact;
        }
        kind->subtract(found, wanted, frame->errors + first);
        double error = kind->distance(found, wanted);
        largest = raised(largest, error);
        worst_update(&run->errors[i],
                     (Worst){error, frame->time, i, .runs = {(size_t)(run - comparison->runs)}});
        comparison->ranges[i] = raised(comparison->ranges[i], range);
    }
    bool inexact = run->timing && comparison->method->kind == METHOD_APPROXIMATE;
    if (run->unstable || (inexact && largest > BLOWN_UP * fmax(cursor->size, 1))) {
        run->unstable = cursor->finished = true;
        run->unstable_time = frame->time;
        return;
    }
    if (cursor->errors) {
        keep_errors(comparison, cursor->errors, cursor->row - 1, frame);
    }
    cursor->spare = cursor->before;
    cursor->before = cursor->now;
    cursor->now = frame;
    run->end = frame->time;
}

/* A flag or a count moves in whole steps, and between two frames it lies from `before` to `after`.
 * The `estimate` from interpolated errors respects neither fact, so it is rounded and then clamped
 * to the differences that are possible. It is never raised from 0, or under a time tolerance. */
static double whole_difference(const Comparison *comparison, double estimate, double value,
                               double before, double after) {
    double farthest = fmax(fabs(value - before), fabs(value - after));
    double nearest = fmax(0, fmax(fmin(before, after) - value, value - fmax(before, after)));
    /* A game may record fractions in such a column. */
    bool is_whole = value == round(value) && before == round(before) && after == round(after);
    double size = fmin(is_whole ? round(estimate) : estimate, farthest);
    return estimate > 0 && comparison->time_tolerance == 0 ? fmax(size, nearest) : size;
}

/* Interpolating the faster run's error, not its value, means that two right runs never differ. */
static void compare_frame(Comparison *comparison, const RunCursor *cursors, size_t slow,
                          size_t fast) {
    const Column *columns = comparison->scenario->recipe->columns;
    const Frame *frame = cursors[slow].now;
    const Frame *before = cursors[fast].before;
    const Frame *after = cursors[fast].now;
    if (frame->time > after->time + SETTLE_INSTANT || frame->time < before->time - SETTLE_INSTANT) {
        return;
    }
    double share = after->time - frame->time <= SETTLE_INSTANT
                       ? 1
                       : raised(0, frame->time - before->time) / (after->time - before->time);
    for (size_t i = 0; i < comparison->names.count; i++) {
        size_t first = first_measured(columns, comparison->columns[i]);
        const ValueKind *kind = columns[first].group.kind;
        double other[MAX_COMPONENTS];
        /* An error that passes half a turn changes its sign. */
        bool flips =
            kind == &kind_rotation && dot(before->errors + first, after->errors + first, 4) < 0;
        for (size_t j = 0; j < (size_t)kind->measured; j++) {
            other[j] = (flips ? share - 1 : 1 - share) * before->errors[first + j] +
                       share * after->errors[first + j];
        }
        double size = kind->distance(frame->errors + first, other);
        if (columns[first].flags & COLUMN_WHOLE) {
            size = whole_difference(comparison, size, frame->values[first], before->values[first],
                                    after->values[first]);
        }
        worst_update(&comparison->divergences[i],
                     (Worst){size, frame->time, i,
                             .runs = {slow < fast ? slow : fast, slow < fast ? fast : slow}});
    }
}

static void start_run(Comparison *comparison, RunCursor *cursor, Run *run) {
    const Scenario *scenario = comparison->scenario;
    cursor->run = run;
    cursor->before = allocate(1, sizeof(Frame));
    cursor->now = allocate(1, sizeof(Frame));
    cursor->spare = allocate(1, sizeof(Frame));
    cursor->slower_than = allocate(comparison->run_count, sizeof(bool));
    for (size_t i = 0; i < comparison->run_count; i++) {
        cursor->slower_than[i] = is_slower(comparison, (size_t)(run - comparison->runs), i);
    }
    cursor->exact = curve_of_scenario(scenario);
    cursor->period = run->recording ? settings_period(&scenario->settings) : 0;
    if (run->timing) {
        cursor->frames = frames_start(run->timing, scenario->duration);
        cursor->runner = runner_start(scenario, comparison->method, comparison->polls);
    }
    Words names = column_names(scenario->recipe);
    for (size_t i = 0; i < comparison->names.count; i++) {
        if (run->recording) {
            recorded_rotation(run->recording, run->columns[i], &cursor->recorded[i]);
        }
        cursor->is_rotation[i] =
            recipe_rotation(scenario->recipe, comparison->columns[i], &cursor->rotations[i]);
        cursor->low[i] = INFINITY;
        cursor->high[i] = -INFINITY;
        cursor->gaps[i] = scenario->recipe->follower
                              ? find_gap_column(names, names.items[comparison->columns[i]])
                              : -1;
    }
    advance_run(comparison, cursor);
    *cursor->before = *cursor->now;
}

void compare_to_exact(Comparison *comparison) {
    comparison_reset(comparison);
    MemoryMark mark = memory_mark();
    size_t count = comparison->run_count;
    RunCursor *cursors = allocate(count, sizeof *cursors);
    bool keeps_errors = count > 1 && comparison->runs->recording;
    Recording *errors = allocate(count, sizeof *errors);
    for (size_t i = 0; i < count; i++) {
        if (keeps_errors) {
            const Recording *recording = comparison->runs[i].recording;
            errors[i] = (Recording){recording->name, recording->count, recording->times,
                                    copy_words(column_names(comparison->scenario->recipe)),
                                    .values = allocate(MAX_COLUMNS, sizeof(double *))};
            cursors[i].errors = &errors[i];
        }
        start_run(comparison, &cursors[i], &comparison->runs[i]);
    }
    for (unsigned turn = 1;; turn++) {
        size_t first = count;
        for (size_t i = 0; i < count; i++) {
            if (!cursors[i].finished &&
                (first == count || cursors[i].now->time < cursors[first].now->time ||
                 (cursors[i].run->recording && cursors[i].now->time == cursors[first].now->time &&
                  cursors[i].slower_than[first]))) {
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
    for (const RunCursor *cursor = cursors; cursor < cursors + count; cursor++) {
        for (size_t i = 0; i < comparison->names.count; i++) {
            cursor->run->judders[i] = judder_size(&cursor->judders[i]);
        }
    }
    if (keeps_errors) {
        discount_bends(comparison, errors);
    }
    memory_release(mark);
}
