#include "sim/curve.h"

#include "recipe/lookup.h"
#include "sim/wrap.h"

#include <math.h>
#include <string.h>

/* What is due within an instant has already happened, so look this far back to see before it. */
#define JUST_BEFORE (2.5 * SETTLE_INSTANT)

/* An integrated curve parks again after this many steps, so that a read has little to do. */
#define STEPS_TO_PARK 2

Curve *curve_of_scenario(const Scenario *scenario) {
    Curve *curve = allocate(1, sizeof *curve);
    curve->scenario = scenario;
    curve->end = scenario->duration;
    curve->most_cost = INFINITY;
    curve->last_input = timeline_last(&scenario->timeline);
    curve->checkpoints = resize(NULL, CHECKPOINTS, sizeof(Runner));
    curve->parked = runner_start(scenario, exact_method(scenario->recipe), false);
    curve->trail = resize(NULL, TRAIL, sizeof(Runner));
    curve->reader = curve->checkpoints[curve->checkpoint_count++] = curve->parked;
    return curve;
}

Curve *curve_of_recording(const Recording *recording) {
    Curve *curve = allocate(1, sizeof *curve);
    curve->recording = recording;
    curve->start = curve->last_input = recording->times[0];
    curve->end = recording->times[recording->count - 1];
    return curve;
}

Words curve_column_names(const Curve *curve) {
    return curve->recording ? curve->recording->columns.words
                            : column_names(curve->scenario->recipe);
}

const char *curve_column_name(const Curve *curve, size_t column) {
    return curve->recording ? curve->recording->columns.items[column]
                            : curve->scenario->recipe->columns[column].name;
}

bool curve_column_is_whole(const Curve *curve, size_t column) {
    return curve->scenario && curve->scenario->recipe->columns[column].flags & COLUMN_WHOLE;
}

double curve_period(const Curve *curve, size_t column) {
    return curve->scenario  ? column_period(&curve->scenario->settings, column)
           : curve->periods ? curve->periods[column]
                            : 0;
}

/* Parks where the reader stands, and keeps the previous parked runner on the trail. */
static void park(Curve *curve) {
    curve->trail[curve->trail_count++ % TRAIL] = curve->parked;
    curve->parked = curve->reader;
    size_t count = curve->checkpoint_count;
    if (count < CHECKPOINTS &&
        curve->parked.time > curve->checkpoints[count - 1].time + curve->end / CHECKPOINTS) {
        curve->checkpoints[curve->checkpoint_count++] = curve->parked;
    }
}

static void rewind_to(Curve *curve, double time) {
    size_t index = curve->checkpoint_count - 1;
    while (index > 0 && curve->checkpoints[index].time > time) {
        index--;
    }
    const Runner *nearest = &curve->checkpoints[index];
    for (size_t i = 0; i < curve->trail_count && i < TRAIL; i++) {
        const Runner *place = &curve->trail[i];
        nearest = place->time <= time && place->time > nearest->time ? place : nearest;
    }
    curve->parked = *nearest;
}

/* Most of a state is room for larger recipes, and copying that would be most of a read's work. */
static void copy_parked(Curve *curve) {
    size_t used = curve->scenario->recipe->stepper_size;
    size_t head = offsetof(Runner, state) + (used ? used : sizeof(State));
    size_t tail = offsetof(Runner, state) + sizeof(State);
    memcpy(&curve->reader, &curve->parked, head);
    memcpy((char *)&curve->reader + tail, (char *)&curve->parked + tail, sizeof(Runner) - tail);
}

/* Returns how many steps of the integrator that took. */
static double send_reader(Curve *curve, double time) {
    copy_parked(curve);
    curve->has_trend = false;
    runner_advance(&curve->reader, time);
    double steps = runner_work(&curve->reader) - runner_work(&curve->parked);
    curve->cost += curve->scenario->recipe->work ? INTEGRATOR_COST * (1 + steps) : 1;
    return steps;
}

/* A closed form is read in one step from its last input. It owes nothing to any run's frames,
 * which is what makes it a fair reference for them. */
const State *curve_state(Curve *curve, double time) {
    if (curve->reader.time == time) {
        return &curve->reader.state;
    }
    if (curve->parked.time > time) {
        rewind_to(curve, time);
    }
    while (!curve->parked.failed && curve->parked.next.time <= time) {
        send_reader(curve, curve->parked.next.time);
        park(curve);
    }
    if (send_reader(curve, time) > STEPS_TO_PARK && !curve->reader.failed) {
        park(curve);
    }
    return &curve->reader.state;
}

const Trend *curve_trend(Curve *curve, double time) {
    const Recipe *recipe = curve->scenario->recipe;
    const State *state = curve_state(curve, time);
    if (!curve->has_trend) {
        for (size_t i = 0; i < recipe->column_count; i++) {
            curve->trend.slope[i] = 0;
            curve->trend.target[i] = NAN;
        }
        recipe->trend(state, &curve->trend);
        curve->has_trend = true;
    }
    return &curve->trend;
}

Outlook curve_outlook(Curve *curve) {
    Outlook outlook = {0};
    const Scenario *scenario = curve->scenario;
    const Recipe *recipe = scenario->recipe;
    recipe->outlook(curve_state(curve, timeline_last(&scenario->played)), &outlook);
    for (size_t i = 0; scenario->endless_axes && i < recipe->column_count; i++) {
        if (scenario->endless_axes >> column_axis(&recipe->columns[i]) & 1 ||
            recipe->columns[i].flags & COLUMN_VELOCITY) {
            outlook.rest[i] = NAN;
        }
    }
    curve->cost += INTEGRATOR_COST * outlook.work;
    return outlook;
}

bool curve_has_corner_ahead(Curve *curve, double time) {
    const Recipe *recipe = curve->scenario->recipe;
    const State *state = curve_state(curve, time);
    return isfinite(curve->reader.next.time) ||
           (recipe->next_corner && isfinite(recipe->next_corner(state, 0)));
}

bool curve_is_spent(const Curve *curve) {
    return curve->scenario && (curve->reader.failed || curve->cost > curve->most_cost);
}

/* Interpolates from a row to the next. After the last row, the value holds still. */
static Point recorded_point(const Recording *recording, size_t column, size_t row, double time) {
    const double *values = recording->values[column];
    const double *times = recording->times;
    if (row + 1 == recording->count || time < times[row]) {
        return (Point){time, values[row], 0};
    }
    double slope = (values[row + 1] - values[row]) / (times[row + 1] - times[row]);
    double value = values[row] + slope * (time - times[row]);
    return (Point){time, time == times[row + 1] ? values[row + 1] : value, slope};
}

double curve_value(Curve *curve, size_t column, double time) {
    if (curve->recording) {
        size_t row = recording_row_at(curve->recording, time);
        return recorded_point(curve->recording, column, row, time).value;
    }
    double values[MAX_COLUMNS];
    curve->scenario->recipe->read(curve_state(curve, time), values);
    return values[column];
}

Point curve_point(Curve *curve, size_t column, double time) {
    if (curve->recording) {
        size_t row = recording_row_at(curve->recording, time);
        return recorded_point(curve->recording, column, row, time);
    }
    return (Point){time, curve_value(curve, column, time), curve_trend(curve, time)->slope[column]};
}

double curve_next_stop(Curve *curve, double time, double until, bool *corner) {
    const Recipe *recipe = curve->scenario->recipe;
    const State *state = curve_state(curve, time);
    double least = fmax(2 * SETTLE_INSTANT, 1e-15 * time);
    double stride = fmin(recipe->stride ? recipe->stride(state) : INFINITY, until - time);
    double next = curve->reader.next.time;
    if (recipe->next_corner) {
        double horizon = fmin(1.1 * stride, next - time) + least;
        next = fmin(next, time + fmax(recipe->next_corner(state, horizon), least));
    }
    /* Stretch the stride a little, rather than stop just short of a corner. */
    *corner = next <= fmin(time + 1.1 * stride + least, until + SETTLE_INSTANT);
    return fmin(*corner ? next : time + fmax(stride, least), until);
}

/* A stride changes slowly once an input is some way behind, so the leaps grow from each one. */
double curve_count_strides(Curve *curve, double most) {
    const Recipe *recipe = curve->scenario->recipe;
    double count = 0;
    double since = 0;
    for (double time = 0; recipe->stride && time < curve->end && count <= most;) {
        double stride = fmax(recipe->stride(curve_state(curve, time)), SETTLE_INSTANT);
        double input = curve->reader.next.time;
        double leap = fmax(stride, fmin((time - since) / 16, curve->end / 256));
        double next = fmin(time + leap, fmin(input, curve->end));
        count += (next - time) / stride;
        since = next == input ? next : since;
        time = curve_is_spent(curve) ? curve->end : next;
    }
    return count;
}

static Span recorded_span(const Recording *recording, size_t column, double time, double until) {
    size_t row = recording_row_at(recording, time);
    double stop = row + 1 < recording->count ? fmin(recording->times[row + 1], until) : until;
    return (Span){recorded_point(recording, column, row, time),
                  recorded_point(recording, column, row, stop), true};
}

Span curve_span(Curve *curve, size_t column, double time, double until) {
    if (curve->recording) {
        return recorded_span(curve->recording, column, time, until);
    }
    Span span = {.start = curve_point(curve, column, time)};
    double stop = curve_next_stop(curve, time, until, &span.corner);
    double seen = span.corner ? fmax(time, stop - fmax(JUST_BEFORE, 1e-15 * stop)) : stop;
    span.end = curve_point(curve, column, seen);
    if (isfinite(span.end.slope)) {
        span.end.value += span.end.slope * (stop - seen);
    }
    span.end.time = stop;
    /* With no jump, both sides have the same value, and the far side has it without rounding. */
    double after = curve_value(curve, column, stop);
    double rounding = 2 * fabs(span.end.slope) * (stop - seen) + 1e-13 * fabs(span.start.value);
    if (fabs(after - span.end.value) <= rounding + 1e-13 * fabs(after)) {
        span.end.value = after;
    }
    return span;
}
