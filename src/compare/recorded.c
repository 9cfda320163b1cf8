#include "compare/recorded.h"

#include "base/names.h"
#include "compare/coverage.h"
#include "compare/precision.h"
#include "compare/roles.h"
#include "compare/trace.h"
#include "measure/judder.h"
#include "measure/walk.h"
#include "motion/quaternion.h"
#include "recipe/lookup.h"

#include <math.h>

#define CLOSE_RATES 0.1 /* of two runs this near in rate, neither is the slower one throughout */

/* How far off interpolation can be without that showing, in roundings of the rows. */
#define HIDDEN_ROUNDINGS 4.0

/* One column of all the runs. */
typedef struct {
    Comparison *comparison;
    size_t column;
    Trace traces[MAX_RUNS];
    const Spacing *spacings;
    Worst *at_jumps; /* for each column: the most that the instant of a jump may hide */
    Slope slope;     /* of a position in which the runs agree */
} Columns;

/* A distance between two estimates, and the bounds on the true one. */
typedef struct {
    double size, lower, upper;
} Distance;

/* The nearest to `value` that a curve comes within `tolerance` of `time`. */
static double nearest_within(Curve *curve, size_t column, double time, double tolerance,
                             double value) {
    Walk walk = walk_start(curve, column, fmax(0, time - tolerance), time + tolerance);
    double low = curve_value(curve, column, time);
    double high = low;
    for (Span span; !(low <= value && value <= high) && walk_next(&walk, &span);) {
        low = fmin(low, fmin(span.start.value, span.end.value));
        high = fmax(high, fmax(span.start.value, span.end.value));
    }
    return fmin(fmax(value, low), high);
}

/* The error of a value that may be early or late. One below `enough` need not be made smaller. */
static double forgiven_error(const Trace *trace, double time, double tolerance, const double *value,
                             double enough) {
    size_t at = trace->referred;
    if (trace->kind == &kind_rotation) {
        return nearest_angle(trace->reference, (RotationColumns){{at, at + 1, at + 2, at + 3}},
                             time, tolerance, value, enough);
    }
    double own = *value;
    trace_align(trace, &own, (double[MAX_COMPONENTS]){curve_value(trace->reference, at, time)});
    return fabs(own - nearest_within(trace->reference, at, time, tolerance, own));
}

/* The gap from a recorded value to the scenario's target, on the axis of the column `gap`. For a
 * rotation it goes the same way round as the exact gap, even past half a turn. */
static double gap_to_target(const Trace *trace, size_t column, size_t gap, double time,
                            const double *value, const double *exact) {
    if (trace->kind != &kind_rotation) {
        return gap == column ? *value : curve_value(trace->reference, gap, time) + *exact - *value;
    }
    size_t axis = column - trace->referred;
    double vector[3];
    double turn[4];
    for (size_t i = 0; i < 3; i++) {
        vector[i] = curve_value(trace->reference, gap - axis + i, time);
    }
    kind_rotation.subtract(exact, value, turn);
    quaternion_turn(turn, turn, vector, 1);
    quaternion_log(vector, turn);
    return vector[axis];
}

static double recorded_judder(const Comparison *comparison, size_t column, const Trace *trace) {
    const Recipe *recipe = comparison->scenario->recipe;
    int gap = recipe->follower && !trace->reference->recording
                  ? find_gap_column(column_names(recipe), comparison->names.items[column])
                  : -1;
    Judder judder = {0};
    for (size_t row = 0; gap >= 0 && row < trace->recording->count; row++) {
        double time = fmax(0, trace->recording->times[row]);
        Estimate own = trace_row(trace, row);
        double exact[MAX_COMPONENTS];
        trace_reference(trace, time, own.value, exact);
        judder_add(
            &judder, time,
            gap_to_target(trace, comparison->columns[column], (size_t)gap, time, own.value, exact));
    }
    return judder_size(&judder);
}

/* The error is taken at the run's own rows, so only their rounding is in doubt. */
static void bound_error(Columns *columns, size_t run) {
    Comparison *comparison = columns->comparison;
    const Trace *trace = &columns->traces[run];
    Bounds *bounds = &comparison->runs[run].errors[columns->column];
    for (size_t row = 0; row < trace->recording->count; row++) {
        double time = trace->recording->times[row];
        Estimate own = trace_row(trace, row);
        double exact[MAX_COMPONENTS];
        trace_reference(trace, time, own.value, exact);
        double size = trace_distance(trace, own.value, exact);
        if (comparison->time_tolerance > 0 && size > bounds->found.size) {
            size = forgiven_error(trace, fmax(0, time), comparison->time_tolerance, own.value,
                                  bounds->found.size);
        }
        double drift = trace_drift(trace, time);
        Bounds more =
            bounds_of((Worst){size, time, columns->column, {run}}, size - own.radius - drift,
                      size + own.radius, drift > own.radius ? SLACK_DRIFT : SLACK_ROUNDING);
        bounds_merge(bounds, &more);
    }
}

static Distance distance_of(const Trace *trace, Estimate a, Estimate b) {
    double size = trace_distance(trace, a.value, b.value);
    return (Distance){size, size - a.radius - b.radius, size + a.radius + b.radius};
}

/* What a number does over a stretch of time: by estimate, perhaps, and for certain. */
typedef struct {
    Extent likely, outer, inner;
} Sweep;

static void sweep_add(Sweep *sweep, double value, double radius) {
    sweep->likely = (Extent){fmin(sweep->likely.low, value), fmax(sweep->likely.high, value)};
    sweep->outer =
        (Extent){fmin(sweep->outer.low, value - radius), fmax(sweep->outer.high, value + radius)};
    sweep->inner =
        (Extent){fmin(sweep->inner.low, value + radius), fmax(sweep->inner.high, value - radius)};
}

static double outside(Extent extent, double value) {
    return fmax(extent.low - value, value - extent.high);
}

/* The distance from a number to all that a trace does within `tolerance` of `time`. */
static Distance distance_within(const Trace *trace, Estimate own, double time, double tolerance) {
    const Extent none = {INFINITY, -INFINITY};
    const Samples *samples = trace->values;
    const double *values = samples->values;
    Sweep sweep = {none, none, none};
    for (int side = -1; side <= 1; side++) {
        Estimate other = trace_at(trace, time + side * tolerance, NULL);
        sweep_add(&sweep, *other.value, other.radius);
    }
    trace_align(trace, own.value, (double[MAX_COMPONENTS]){sweep.likely.low});
    for (size_t row = sample_at(samples, time - tolerance) + 1;
         row < samples->count && samples->times[row] <= time + tolerance &&
         outside(sweep.inner, *own.value) + own.radius > 0;
         row++) {
        sweep_add(&sweep, values[row], samples->rounding[row]);
        double in = values[row] - values[row - 1];
        double out = row + 1 < samples->count ? values[row + 1] - values[row] : in;
        out = out == 0 && row + 2 < samples->count ? values[row + 2] - values[row] : out;
        if (in * out < 0 && !samples->is_whole) { /* it turns, perhaps beyond this row */
            double peak = values[row] + copysign(fmax(fabs(in), fabs(out)), in);
            sweep.outer = (Extent){fmin(sweep.outer.low, peak), fmax(sweep.outer.high, peak)};
        }
    }
    return (Distance){fmax(0, outside(sweep.likely, *own.value)),
                      outside(sweep.outer, *own.value) - own.radius,
                      fmax(0, outside(sweep.inner, *own.value) + own.radius)};
}

static void read_trace(void *trace, double time, double *rotation) {
    copy_vector(rotation, trace_at(trace, time, NULL).value, 4);
}

static double angle_to_row(const Trace *trace, const double *rotation, size_t row) {
    double other[4];
    for (int i = 0; i < 4; i++) {
        other[i] = trace->values[i].values[row];
    }
    return kind_rotation.distance(rotation, other);
}

/* Likewise for a rotation. It searches the frames on either side of each row that is nearer than
 * its neighbours, and stops once it is as near as `enough`. */
static Distance angle_within(Trace *trace, Estimate own, double time, double tolerance,
                             double enough) {
    const Samples *samples = trace->values;
    const double *times = samples->times;
    Approach approach = {read_trace, trace, own.value, enough, .angle = INFINITY};
    double from = time - tolerance;
    double to = time + tolerance;
    size_t first = sample_at(samples, from);
    size_t last = sample_at(samples, to);
    last += last + 1 < samples->count;
    double angles[] = {0, INFINITY, angle_to_row(trace, own.value, first)};
    approach_over(&approach, time, time);
    for (size_t row = first; row <= last && approach.angle > enough; row++) {
        angles[0] = angles[1];
        angles[1] = angles[2];
        angles[2] = row < last ? angle_to_row(trace, own.value, row + 1) : INFINITY;
        if (angles[1] < angles[0] && angles[1] <= angles[2]) {
            double start = fmin(fmax(from, times[row - (row > first)]), to);
            approach_over(&approach, start, fmax(start, fmin(to, times[row + (row < last)])));
        }
    }
    return distance_of(trace, own, trace_at(trace, approach.time, NULL));
}

static Worst between(const Columns *columns, size_t a, size_t b, double size, double time) {
    return (Worst){size, time, columns->column, {a < b ? a : b, a < b ? b : a}};
}

static Distance least_of(Distance a, Distance b) {
    return (Distance){fmin(a.size, b.size), fmin(a.lower, b.lower), fmin(a.upper, b.upper)};
}

static Distance nearest_in_time(Trace *trace, Estimate own, double time, double tolerance,
                                double enough) {
    return trace->kind == &kind_rotation ? angle_within(trace, own, time, tolerance, enough)
                                         : distance_within(trace, own, time, tolerance);
}

/* A time tolerance holds both ways, or a run that has lost a pulse would pass by the rest on either
 * side of it. The slower run's rows are too far apart to prove that it has a value, so this counts
 * only what they prove that it has not. */
static void seek_in_slower(Columns *columns, size_t slow, size_t fast, Estimate wanted,
                           double time) {
    Bounds *so_far = &columns->comparison->divergences[columns->column];
    double lower = nearest_in_time(&columns->traces[slow], wanted, time,
                                   columns->comparison->time_tolerance, so_far->lower.size)
                       .lower;
    Bounds more =
        bounds_of(between(columns, slow, fast, lower, time), lower, lower, SLACK_INTERPOLATION);
    bounds_merge(so_far, &more);
}

static bool jumps_beside(const Samples *samples, double time, double frame) {
    return enclose(samples, time - frame / 2).half_jump > 0 ||
           enclose(samples, time + frame / 2).half_jump > 0;
}

/* Compares one row of a run with another run at that time. */
static void compare_row(Columns *columns, size_t slow, size_t row, size_t fast) {
    const Comparison *comparison = columns->comparison;
    Bounds *so_far = &comparison->divergences[columns->column];
    Trace *trace = &columns->traces[fast];
    double time = columns->traces[slow].recording->times[row];
    double tolerance = comparison->time_tolerance;
    Estimate own = trace_row(&columns->traces[slow], row);
    Estimate other = trace_at(trace, time, NULL);
    Distance distance = distance_of(trace, own, other);
    if (distance.size <= so_far->found.size && distance.upper <= so_far->upper.size &&
        distance.lower <= so_far->lower.size) {
        return;
    }
    /* The position shows when its slope jumps; a row at that instant may have either side. */
    if (columns->slope == SLOPE_AT_INSTANT &&
        jumps_beside(trace->values, time, columns->spacings[fast].frame)) {
        return;
    }
    if (columns->slope == SLOPE_OVER_FRAME) {
        const double *times = columns->traces[slow].recording->times;
        tolerance += fmax(columns->spacings[slow].frame, time - times[row - (row > 0)]) +
                     columns->spacings[fast].frame;
    } else if (tolerance > 0 && other.at_row && distance.lower > so_far->lower.size) {
        seek_in_slower(columns, slow, fast, other, time);
    }
    if (tolerance > 0) {
        distance =
            least_of(distance, nearest_in_time(trace, own, time, tolerance, so_far->found.size));
    }
    if (!other.at_row) {
        double rounding = trace_row(trace, recording_row_at(trace->recording, time)).radius;
        /* A corner can hide in the last digits, and that must not count against a game. */
        distance.lower -= HIDDEN_ROUNDINGS * rounding;
    }
    double drift = trace_drift(&columns->traces[slow], time) + trace_drift(trace, time);
    /* A mean has nothing in it but the position's steps, and those have bounds of their own. */
    if (columns->slope == SLOPE_OVER_FRAME) {
        distance.size = distance.upper = distance.lower;
    } else if (other.jumps) {
        worst_update(&columns->at_jumps[columns->column],
                     between(columns, slow, fast, distance.upper, time));
        other = trace_at(trace, time, own.value);
        distance = least_of(distance, distance_of(trace, own, other));
    }
    Slack slack = drift > distance.upper - distance.lower ? SLACK_DRIFT
                  : other.at_row                          ? SLACK_ROUNDING
                                                          : SLACK_INTERPOLATION;
    Bounds more = bounds_of(between(columns, slow, fast, distance.size, time),
                            distance.lower - drift, distance.upper, slack);
    bounds_merge(so_far, &more);
}

static bool spans(const Recording *recording, double time, double margin) {
    return time >= recording->times[0] - margin - SETTLE_INSTANT &&
           time <= recording->times[recording->count - 1] + margin + SETTLE_INSTANT;
}

/* Compares two runs at the rows of the first. Returns how many of those the second spans. */
static size_t compare_at_rows(Columns *columns, size_t slow, size_t fast) {
    const Recording *rows = columns->traces[slow].recording;
    size_t shared = 0;
    for (size_t row = 0; row < rows->count; row++) {
        bool is_repeated = row + 1 < rows->count && rows->times[row + 1] == rows->times[row];
        if (!is_repeated && spans(columns->traces[fast].recording, rows->times[row], 0)) {
            compare_row(columns, slow, row, fast);
            shared++;
        }
    }
    return shared;
}

/* Before its first row and after its last, a run is not known to have moved. So however far the
 * other one goes there, they may be that far apart. */
static void bound_unseen(Columns *columns, size_t shorter, size_t longer) {
    const Trace *cut = &columns->traces[shorter];
    const Trace *whole = &columns->traces[longer];
    double margin =
        columns->comparison->time_tolerance +
        EDGE_FRAMES * fmax(columns->spacings[shorter].frame, columns->spacings[longer].frame);
    for (size_t row = 0; row < whole->recording->count; row++) {
        double time = whole->recording->times[row];
        if (!spans(cut->recording, time, margin)) {
            size_t end = time < cut->recording->times[0] ? 0 : cut->recording->count - 1;
            double upper = distance_of(cut, trace_row(cut, end), trace_row(whole, row)).upper;
            Bounds more = bounds_of((Worst){0, time, columns->column, {shorter, longer}}, 0, upper,
                                    SLACK_UNSEEN);
            bounds_merge(&columns->comparison->divergences[columns->column], &more);
        }
    }
}

static bool bound_pair(Columns *columns, size_t slow, size_t fast, Error *error) {
    const Comparison *comparison = columns->comparison;
    const Run *runs = comparison->runs;
    size_t shared = compare_at_rows(columns, slow, fast);
    if (runs[fast].fps < (1 + CLOSE_RATES) * runs[slow].fps) {
        compare_at_rows(columns, fast, slow);
    }
    bound_unseen(columns, slow, fast);
    bound_unseen(columns, fast, slow);
    /* Beside a recipe, the evidence says which of them misses the motion. */
    return shared >= 2 || comparison->scenario ||
           FAIL(error,
                "%s and %s do not cover the same times; start both clocks with the motion, in one "
                "unit (beside a recipe, --lead-in shifts them)",
                runs[slow].label, runs[fast].label);
}

/* With a baseline, each other run is compared with that alone. */
static bool is_pair(const Comparison *comparison, const Run *a, const Run *b) {
    return !has_baseline(comparison) || a->is_baseline != b->is_baseline;
}

static bool bound_divergence(Columns *columns, Error *error) {
    const Comparison *comparison = columns->comparison;
    for (size_t rank = 0; rank < comparison->run_count; rank++) {
        const Run *slow = ranked_run(comparison, rank);
        for (size_t later = rank + 1; later < comparison->run_count; later++) {
            const Run *fast = ranked_run(comparison, later);
            if (is_pair(comparison, slow, fast) &&
                !bound_pair(columns, (size_t)(slow - comparison->runs),
                            (size_t)(fast - comparison->runs), error)) {
                return false;
            }
        }
    }
    return true;
}

static bool shares_instants(const Recording *slow, const Recording *fast, double frame) {
    bool shares = true;
    for (size_t row = 0; row < slow->count && shares; row++) {
        double time = slow->times[row];
        size_t near = recording_row_at(fast, time + frame / 2);
        shares = !spans(fast, time, 0) || fabs(fast->times[near] - time) <= SAME_RATE * frame;
    }
    return shares;
}

static bool some_share_instants(const Comparison *comparison, const Spacing *spacings) {
    const Run *runs = comparison->runs;
    for (size_t a = 0; a < comparison->run_count; a++) {
        for (size_t b = 0; b < comparison->run_count; b++) {
            if (is_slower(comparison, a, b) && is_pair(comparison, &runs[a], &runs[b]) &&
                shares_instants(runs[a].recording, runs[b].recording, spacings[b].frame)) {
                return true;
            }
        }
    }
    return false;
}

/* Rows cannot show when in a frame a jump came, so a row of another run that falls in that frame
 * agrees with it on either side, or on neither. Runs that share their instants would show a jump
 * that waits for a frame. So it is taken to agree if there are such runs, and nothing differs. */
static void bound_jumps(const Columns *columns) {
    Comparison *comparison = columns->comparison;
    bool is_timed = some_share_instants(comparison, columns->spacings);
    for (size_t i = 0; i < comparison->names.count; i++) {
        is_timed = is_timed && comparison->divergences[i].lower.size <= comparison->scales[i].noise;
    }
    for (size_t i = 0; !is_timed && i < comparison->names.count; i++) {
        bounds_merge(&comparison->divergences[i],
                     &(Bounds){.upper = columns->at_jumps[i], .slack = SLACK_JUMP});
    }
}

/* A column that the recipe moves has the recipe's range, since a wrong game may have any. */
static void measure_scale(const Columns *columns, Curve *reference) {
    Comparison *comparison = columns->comparison;
    size_t column = columns->column;
    Scale *scale = &comparison->scales[column];
    double end = 0;
    for (size_t run = 0; run < comparison->run_count; run++) {
        const Trace *trace = &columns->traces[run];
        scale->range = fmax(scale->range, recorded_range(trace->recording, trace->recorded[0]));
        end = fmax(end, comparison->runs[run].end);
        for (size_t row = 0; row < trace->recording->count; row++) {
            Estimate own = trace_row(trace, row);
            scale->size = fmax(scale->size, length(own.value, trace->kind->measured));
            scale->rounding = fmax(scale->rounding, own.radius);
        }
    }
    if (column < exact_column_count(comparison) && !reference->recording) {
        double exact = exact_travel(reference, comparison->columns[column], 0, end);
        scale->range = exact > 0 ? exact : scale->range;
    }
}

/* Games count in single precision. Over some hundred frames that drifts by a few millionths of the
 * motion, and it leaves a trace in a column that ought to stand still. */
static void find_noise(Comparison *comparison) {
    double widest = widest_range(comparison);
    for (Scale *own = comparison->scales; own < comparison->scales + comparison->names.count;
         own++) {
        double last_bits = fmin(2.5e-7 * own->size, 1e-4 * widest);
        bool stands_still = own->range <= fmax(last_bits, fmin(1e-6 * widest, 1e-5));
        own->noise = fmax(1e-5 * own->range, 1e-14 * own->size);
        own->noise = stands_still ? fmax(own->noise, 2 * own->range) : own->noise;
    }
}

/* The four columns of a rotation are measured once. Returns whether this one has been. */
static bool copy_rotation(Columns *columns) {
    Comparison *comparison = columns->comparison;
    size_t column = columns->column;
    for (size_t done = 0; compares_rotation(comparison, column) && done < column; done++) {
        if (!same_name(compared_name(comparison, done), compared_name(comparison, column))) {
            continue;
        }
        columns->at_jumps[column] = columns->at_jumps[done];
        comparison->scales[column] = comparison->scales[done];
        comparison->divergences[column] = comparison->divergences[done];
        for (size_t run = 0; run < comparison->run_count; run++) {
            comparison->runs[run].errors[column] = comparison->runs[run].errors[done];
        }
        return true;
    }
    return false;
}

/* A velocity counts like any other column. But where its position is the same in every run, so is
 * the true velocity, and a log may still take it at a slightly other instant. */
static Slope slope_of_agreed(const Comparison *comparison, size_t column) {
    Slope slope = SLOPE_NONE;
    for (size_t i = 0; i < comparison->names.count && slope == SLOPE_NONE; i++) {
        if (!names_a_velocity(comparison->names.items[i]) &&
            comparison->divergences[i].lower.size <= UNSEEN_SHARE * comparison->scales[i].range) {
            slope = slope_of(comparison, column, i);
        }
    }
    return slope;
}

static bool compare_column(Columns *columns, const ClockDoubt *clocks, Curve *reference,
                           Error *error) {
    Comparison *comparison = columns->comparison;
    size_t column = columns->column;
    bool is_known = copy_rotation(columns);
    for (size_t run = 0; run < comparison->run_count; run++) {
        Trace *trace = &columns->traces[run];
        *trace = trace_open(comparison, &comparison->runs[run], column, clocks[run], reference);
        if (column < exact_column_count(comparison)) {
            comparison->runs[run].judders[column] = recorded_judder(comparison, column, trace);
            if (!is_known) {
                bound_error(columns, run);
            }
        }
    }
    if (!is_known) {
        measure_scale(columns, reference);
    }
    return is_known || bound_divergence(columns, error);
}

bool compare_recordings(Comparison *comparison, Curve *reference, Error *error) {
    comparison_reset(comparison);
    MemoryMark start = memory_mark();
    ClockDoubt clocks[MAX_RUNS] = {{0}};
    Spacing spacings[MAX_RUNS];
    for (size_t i = 0; i < comparison->run_count; i++) {
        Run *run = &comparison->runs[i];
        clocks[i] = restore_clock(comparison, run);
        spacings[i] = spacing_of(run);
        run->end = run->recording->times[run->recording->count - 1];
    }
    Columns *columns = allocate(1, sizeof *columns);
    columns->comparison = comparison;
    columns->spacings = spacings;
    columns->at_jumps = allocate(comparison->names.count, sizeof(Worst));
    bool compared = true;
    for (int velocities = 0; velocities <= 1; velocities++) {
        for (size_t i = 0; compared && i < comparison->names.count; i++) {
            MemoryMark mark = memory_mark();
            if (names_a_velocity(comparison->names.items[i]) == velocities) {
                columns->column = i;
                columns->slope = velocities ? slope_of_agreed(comparison, i) : SLOPE_NONE;
                compared = compare_column(columns, clocks, reference, error);
            }
            memory_release(mark);
        }
    }
    find_noise(comparison);
    bound_jumps(columns);
    memory_release(start);
    return compared;
}
