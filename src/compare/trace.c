#include "compare/trace.h"

#include "motion/quaternion.h"
#include "sim/wrap.h"

#include <math.h>

#define DRIFT_SAFETY 1.5 /* the curve at a row may be steeper than the frames beside it */

void trace_align(const Trace *trace, double *value, const double *near) {
    if (trace->kind == &kind_rotation) {
        scale_vector(value, value, 4, dot(value, near, 4) < 0 ? -1 : 1);
    } else {
        *value = nearest_turn(*value, *near, trace->period);
    }
}

void trace_reference(const Trace *trace, double time, const double *near, double *value) {
    for (int i = 0; i < trace->kind->measured; i++) {
        value[i] = curve_value(trace->reference, trace->referred + (size_t)i, fmax(time, 0));
    }
    trace_align(trace, value, near);
}

double trace_distance(const Trace *trace, const double *a, const double *b) {
    return trace->kind == &kind_rotation ? kind_rotation.distance(a, b)
                                         : fabs(nearest_turn(*a, *b, trace->period) - *b);
}

/* A small change of a unit quaternion turns it by twice the change's length, at most. */
static double radius_of(const Trace *trace, const double *radii) {
    return trace->kind == &kind_rotation ? 2 * length(radii, 4) : *radii;
}

/* Of the rows at one time, keeps the last. */
static double *without_repeats(const Recording *recording, const double *numbers, size_t *count) {
    double *kept = resize(NULL, recording->count, sizeof *kept);
    *count = 0;
    for (size_t row = 0; row < recording->count; row++) {
        if (row + 1 == recording->count || recording->times[row + 1] > recording->times[row]) {
            kept[(*count)++] = numbers[row];
        }
    }
    return kept;
}

static Samples samples_of(const Recording *recording, size_t column, const double *rounding) {
    Samples samples = {.is_whole = true};
    samples.times = without_repeats(recording, recording->times, &samples.count);
    samples.values = without_repeats(recording, recording->values[column], &samples.count);
    samples.rounding = without_repeats(recording, rounding, &samples.count);
    for (size_t row = 0; row < samples.count && samples.is_whole; row++) {
        samples.is_whole =
            samples.values[row] == floor(samples.values[row]) && samples.rounding[row] == 0;
    }
    return samples;
}

Enclosure enclose_recorded(const Recording *recording, size_t column, double time) {
    MemoryMark mark = memory_mark();
    const double *exact_clock = allocate(recording->count, sizeof *exact_clock);
    Samples samples = samples_of(recording, column, value_rounding(recording, column, exact_clock));
    Enclosure enclosure = enclose(&samples, time);
    memory_release(mark);
    return enclosure;
}

static void find_errors(Trace *trace) {
    int parts = trace->kind->measured;
    size_t count = trace->values->count;
    double *errors = allocate(count * (size_t)parts, sizeof *errors);
    for (size_t row = 0; row < count; row++) {
        double own[MAX_COMPONENTS] = {0};
        double exact[MAX_COMPONENTS] = {0};
        for (int i = 0; i < parts; i++) {
            own[i] = trace->values[i].values[row];
        }
        trace_reference(trace, trace->values->times[row], own, exact);
        for (int i = 0; i < parts; i++) {
            errors[(size_t)i * count + row] = own[i] - exact[i];
        }
    }
    for (int i = 0; i < parts; i++) {
        trace->errors[i] = trace->values[i];
        trace->errors[i].values = errors + (size_t)i * count;
        trace->errors[i].is_whole = false;
    }
}

Trace trace_open(const Comparison *comparison, const Run *run, size_t column, ClockDoubt clock,
                 Curve *reference) {
    RotationColumns rotation;
    bool turns = compares_rotation(comparison, column) &&
                 recorded_rotation(run->recording, run->columns[column], &rotation);
    Trace trace = {turns ? &kind_rotation : &kind_number, run->recording, .drift = clock.drift,
                   .period = comparison->periods[column]};
    for (int i = 0; i < trace.kind->measured; i++) {
        trace.recorded[i] = turns ? rotation.at[i] : run->columns[column];
        trace.rounding[i] = compares_whole(comparison, column)
                                ? allocate(run->recording->count, sizeof(double))
                                : value_rounding(run->recording, trace.recorded[i], clock.rounding);
        trace.values[i] = samples_of(run->recording, trace.recorded[i], trace.rounding[i]);
    }
    if (reference && comparison->columns[column] != NOT_IN_RECIPE) {
        trace.reference = reference;
        trace.referred =
            first_measured(comparison->scenario->recipe->columns, comparison->columns[column]);
        if (comparison->run_count > 1) {
            find_errors(&trace);
        }
    }
    return trace;
}

Estimate trace_row(const Trace *trace, size_t row) {
    Estimate estimate = {.at_row = true};
    double radii[MAX_COMPONENTS] = {0};
    for (int i = 0; i < trace->kind->measured; i++) {
        estimate.value[i] = trace->recording->values[trace->recorded[i]][row];
        radii[i] = trace->rounding[i][row];
    }
    estimate.radius = radius_of(trace, radii);
    return estimate;
}

double trace_drift(const Trace *trace, double time) {
    const Recording *recording = trace->recording;
    size_t row = recording_row_at(recording, time + SETTLE_INSTANT);
    double slopes[MAX_COMPONENTS] = {0};
    for (int i = 0; i < trace->kind->measured && trace->drift[row] > 0; i++) {
        /* A column that is taken as exact moves in steps, which have no slope. The last row has one
         * frame beside it, which may be flat at a peak, so the rows before it are asked too. */
        for (size_t back = 0; back <= 2 && back <= row && trace->rounding[i][row] > 0; back++) {
            slopes[i] = fmax(slopes[i], slope_near(recording, trace->recorded[i], row - back));
        }
    }
    return DRIFT_SAFETY * trace->drift[row] * radius_of(trace, slopes);
}

static Estimate estimate_of(const Trace *trace, const Enclosure *parts) {
    Estimate estimate = {.at_row = parts->at_row};
    double radii[MAX_COMPONENTS] = {0};
    for (int i = 0; i < trace->kind->measured; i++) {
        estimate.value[i] = parts[i].value;
        estimate.jumps = estimate.jumps || parts[i].half_jump > 0;
        radii[i] = parts[i].radius;
    }
    estimate.radius = radius_of(trace, radii);
    return estimate;
}

Estimate trace_at(const Trace *trace, double time, const double *toward) {
    int count = trace->kind->measured;
    Enclosure parts[MAX_COMPONENTS] = {{0}};
    for (int i = 0; i < count; i++) {
        parts[i] = enclose(&trace->values[i], time);
    }
    Estimate plain = estimate_of(trace, parts);
    if (trace->errors->count > 0 && !plain.at_row) {
        Enclosure errors[MAX_COMPONENTS] = {{0}};
        double exact[MAX_COMPONENTS] = {0};
        trace_reference(trace, time, plain.value, exact);
        for (int i = 0; i < count; i++) {
            errors[i] = enclose(&trace->errors[i], time);
            errors[i].value += exact[i];
        }
        Estimate guided = estimate_of(trace, errors);
        if (guided.radius < plain.radius || guided.radius == 0) {
            return guided;
        }
    }
    if (!toward) {
        return plain;
    }
    double wanted[MAX_COMPONENTS] = {0};
    copy_vector(wanted, toward, count);
    trace_align(trace, wanted, plain.value);
    for (int i = 0; i < count; i++) {
        parts[i] = nearer_side(parts[i], wanted[i]);
    }
    return estimate_of(trace, parts);
}
