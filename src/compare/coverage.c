#include "compare/coverage.h"

#include "sim/rotation.h"

#include <math.h>

#define HITCH 3.0  /* a frame this many times the median is no part of the spacing */
#define NOISE 1e-6 /* a column that moves this little beside the widest is taken to be still */

enum { FEWEST_READS = 32, MOST_READS = 65536 }; /* of the exact curve, in one stretch */

Spacing spacing_of(const Run *run) {
    const Recording *recording = run->recording;
    if (!recording) {
        return (Spacing){1 / run->fps, run->fps, 0};
    }
    MemoryMark mark = memory_mark();
    double *frames = allocate(recording->count, sizeof *frames);
    size_t count = 0;
    for (size_t row = 1; row < recording->count; row++) {
        frames[count] = recording->times[row] - recording->times[row - 1];
        count += frames[count] > 0;
    }
    sort_numbers(frames, count);
    double median = frames[count ? (count - 1) / 2 : 0];
    double kept = 0;
    double length = 0;
    double spread = 0;
    for (size_t i = 0; i < count && frames[i] <= HITCH * median; i++) {
        kept++;
        length += frames[i];
        spread += fabs(frames[i] - median);
    }
    memory_release(mark);
    return count ? (Spacing){median, kept / length, spread / (kept * median)} : (Spacing){0};
}

FullMotion full_motion_of(const Comparison *comparison) {
    const Scenario *scenario = comparison->scenario;
    if (scenario) {
        return (FullMotion){comparison, curve_of_scenario(scenario), 0, scenario->duration, NULL};
    }
    FullMotion motion = {comparison, NULL, INFINITY, -INFINITY, NULL};
    for (size_t i = 0; i < comparison->run_count; i++) {
        const Recording *recording = comparison->runs[i].recording;
        motion.start = fmin(motion.start, recording->times[0]);
        motion.end = fmax(motion.end, recording->times[recording->count - 1]);
    }
    return motion;
}

/* How far a column has gone, over the times at which it was visited. */
typedef struct {
    Curve *curve;
    size_t column;
    bool is_rotation;
    RotationColumns rotation;
    Spread spread;
    Extent extent;
} Travel;

static void visit_value(Travel *seen, double value) {
    seen->extent = (Extent){fmin(seen->extent.low, value), fmax(seen->extent.high, value)};
}

static void visit(Travel *seen, double time) {
    if (seen->is_rotation) {
        double rotation[4];
        rotation_at(seen->curve, seen->rotation, time, rotation);
        spread_add(&seen->spread, rotation);
    } else {
        visit_value(seen, curve_value(seen->curve, seen->column, time));
    }
}

static double distance_gone(const Travel *seen) {
    return seen->is_rotation ? seen->spread.angle : seen->extent.high - seen->extent.low;
}

/* It stops at every corner, so that a short pulse in a long stretch is seen. */
double exact_travel(Curve *exact, size_t column, double from, double to) {
    Travel seen = {exact, column, .extent = {INFINITY, -INFINITY}};
    seen.is_rotation = recipe_rotation(exact->scenario->recipe, column, &seen.rotation);
    visit(&seen, from);
    double length = to - from;
    for (double time = from; time < to && length > SETTLE_INSTANT && !curve_is_spent(exact);) {
        bool corner = false;
        double until = fmin(to, time + fmax(length / FEWEST_READS, SETTLE_INSTANT));
        double stop = curve_next_stop(exact, time, until, &corner);
        time = fmin(to, fmax(stop, time + length / MOST_READS));
        visit(&seen, time);
    }
    return distance_gone(&seen);
}

static double recorded_travel(const Run *run, size_t column, double from, double to) {
    const Recording *recording = run->recording;
    Curve curve = {.recording = recording};
    Travel seen = {&curve, run->columns[column], .extent = {INFINITY, -INFINITY}};
    seen.is_rotation = recorded_rotation(recording, seen.column, &seen.rotation);
    visit(&seen, from);
    for (size_t row = recording_row_at(recording, from) + 1;
         row < recording->count && recording->times[row] <= to; row++) {
        if (seen.is_rotation) {
            visit(&seen, recording->times[row]);
        } else { /* by its row, since a jump has two at one time */
            visit_value(&seen, recording->values[seen.column][row]);
        }
    }
    visit(&seen, to);
    return distance_gone(&seen);
}

static double travel(const FullMotion *motion, size_t column, double from, double to) {
    const Comparison *comparison = motion->comparison;
    if (motion->exact) {
        return exact_travel(motion->exact, comparison->columns[column], from, to);
    }
    double most = 0;
    for (size_t i = 0; i < comparison->run_count; i++) {
        most = fmax(most, recorded_travel(&comparison->runs[i], column, from, to));
    }
    return most;
}

static bool is_main(const Comparison *comparison, size_t column) {
    return comparison->scenario &&
           comparison->scenario->recipe->columns[comparison->columns[column]].flags & COLUMN_MAIN;
}

static size_t column_count(const FullMotion *motion) {
    return motion->exact ? exact_column_count(motion->comparison) : motion->comparison->names.count;
}

/* Where a main column moves, the others have no say: a target jumps, and a total runs on. */
static void find_ranges(FullMotion *motion) {
    const Comparison *comparison = motion->comparison;
    size_t count = column_count(motion);
    bool main_moves = false;
    motion->ranges = allocate(count, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        motion->ranges[i] = travel(motion, i, motion->start, motion->end);
        main_moves = main_moves || (is_main(comparison, i) && motion->ranges[i] > 0);
    }
    for (size_t i = 0; i < count; i++) {
        motion->ranges[i] = main_moves && !is_main(comparison, i) ? 0 : motion->ranges[i];
    }
    double widest = extent_of(motion->ranges, count).high;
    for (size_t i = 0; i < count; i++) {
        motion->ranges[i] = motion->ranges[i] > NOISE * widest ? motion->ranges[i] : 0;
    }
}

double share_of_motion(FullMotion *motion, double from, double to) {
    double share = 0;
    to = fmin(to, motion->end);
    if (from < to && !motion->ranges) {
        find_ranges(motion);
    }
    for (size_t i = 0; from < to && i < column_count(motion); i++) {
        if (motion->ranges[i] > 0) {
            share = fmax(share, travel(motion, i, from, to) / motion->ranges[i]);
        }
    }
    return fmin(share, 1);
}
