#include "measure/metrics.h"

#include "base/names.h"
#include "measure/rotation.h"
#include "measure/walk.h"
#include "motion/quaternion.h"
#include "sim/duration.h"
#include "sim/wrap.h"

#include <math.h>

#define HORIZON 1e9 /* s: how far past its end an exact curve is followed */
#define TAIL 0.05   /* the share of a recording's rows that shows where it rests */

/* A recording that rests within this share of its swing from its start has come back to it. */
#define RETURNED 1e-3

static const char too_long[] = "swings too often to follow";

Words metric_names(void) {
    static const char *names[METRIC_COUNT] = {"start",     "final",       "min",
                                              "max",       "peak-time",   "overshoot",
                                              "rise-time", "settle-time", "max-rate"};
    return (Words){names, METRIC_COUNT};
}

static Finding none(const char *why) {
    return (Finding){NAN, why};
}

static Finding found(double value) {
    return (Finding){value, NULL};
}

/* How far noise alone may take one of the last `length` rows from their mean. Noise bends the line
 * at most rows, and a movement bends it little or at few, so the median second difference shows the
 * noise alone: it is 1.65 standard deviations, and this allows five. Rounded values may instead
 * flicker now and then, by a step that is tiny beside the column's range. */
static double noise_reach(const double *values, size_t count, size_t length) {
    MemoryMark mark = memory_mark();
    double *bends = allocate(length, sizeof(double));
    double least_step = INFINITY;
    double heading = 0;
    size_t turns = 0;
    for (size_t i = 0; i < length; i++) {
        const double *row = values + count - length + i;
        double step = row[0] - row[-1];
        bends[i] = fabs(step - (row[-1] - row[-2]));
        if (step != 0) {
            least_step = fmin(least_step, fabs(step));
            turns += step * heading < 0;
            heading = step;
        }
    }
    sort_numbers(bends, length);
    double reach = 3 * bends[length / 2];
    memory_release(mark);
    Extent extent = extent_of(values, count);
    bool flickers = turns >= 3 && least_step <= 0.01 * (extent.high - extent.low);
    return fmax(reach, flickers ? 2 * least_step : 0);
}

/* A recording rests at its last row, or at the mean of its last rows if they are noisy. Those go
 * back no farther than its last movement. */
double resting_value(Curve *curve, size_t column) {
    if (curve->scenario) {
        return curve_outlook(curve).rest[column];
    }
    if (column < MAX_COLUMNS && curve->restless >> column & 1) {
        return NAN;
    }
    const double *values = curve->recording->values[column];
    size_t last = curve->recording->count - 1;
    size_t tail = (size_t)(TAIL * (double)last);
    double reach = tail > 1 ? noise_reach(values, last + 1, 2 * tail + 12) : 0;
    size_t length = 0;
    double sum = 0;
    double travel = 0;
    for (; length < tail; length++) {
        size_t row = last - length - 1;
        if (fabs(values[row] - values[last] - sum / (double)(length + 1)) > reach) {
            break;
        }
        sum += values[row] - values[last];
        travel += fabs(values[row + 1] - values[row]);
    }
    bool noisy = travel > 3 * fabs(values[last] - values[last - length]);
    return values[last] + (noisy ? sum / (double)(length + 1) : 0);
}

bool resting_rotation(Curve *curve, RotationColumns columns, double *rest) {
    for (int i = 0; i < 4; i++) {
        rest[i] = resting_value(curve, columns.at[i]);
    }
    return !isnan(length(rest, 4));
}

/* Finds the steepest slope in a span by golden-section search. */
static double steepest_within(const ColumnMetrics *metrics, Span span) {
    double low = span.start.time;
    double high = span.end.time;
    double best = low + 0.381966 * (high - low);
    double steepest = fabs(curve_point(metrics->curve, metrics->column, best).slope);
    for (int i = 0; i < 18; i++) {
        double probe = low + high - best;
        double slope = fabs(curve_point(metrics->curve, metrics->column, probe).slope);
        double worse = slope > steepest ? best : probe;
        best = slope > steepest ? probe : best;
        steepest = fmax(steepest, slope);
        *(worse < best ? &low : &high) = worse;
    }
    return steepest;
}

/* A recipe gives its angular velocity, in its first three columns of velocity. */
static Finding angular_speed(Curve *curve, RotationColumns columns) {
    if (curve->recording) {
        double fastest = fastest_turn(curve, columns);
        return isinf(fastest) ? none("it jumps") : found(fastest);
    }
    size_t spin = columns.at[0];
    while (!(curve->scenario->recipe->columns[spin].flags & COLUMN_VELOCITY)) {
        spin++;
    }
    Walk walk = walk_vector(walk_start(curve, spin, curve->start, curve->end), NULL);
    double fastest = 0;
    for (Span span; walk_next(&walk, &span);) {
        fastest = fmax(fastest, fmax(span.start.value, span.end.value));
    }
    return walk.gave_up ? none(too_long) : found(fastest);
}

static void measure_run(ColumnMetrics *metrics) {
    Walk walk =
        walk_start(metrics->curve, metrics->column, metrics->curve->start, metrics->curve->end);
    double previous = curve_value(metrics->curve, metrics->column, metrics->curve->start);
    double low = previous;
    double high = previous;
    double rate = 0;
    bool jumps = false;
    bool vertical = false;
    for (Span span; walk_next(&walk, &span); previous = span.end.value) {
        double length = span.end.time - span.start.time;
        double change = fabs(span.end.value - span.start.value);
        double ends = length > 0 ? fmax(fabs(span.start.slope), fabs(span.end.slope)) : 0;
        low = fmin(low, fmin(span.start.value, span.end.value));
        high = fmax(high, fmax(span.start.value, span.end.value));
        /* A slope far above its span's mean shows that the curve is becoming vertical. */
        vertical =
            vertical || (ends > rate && change > 0 && fabs(span.end.slope) * length > 100 * change);
        jumps = jumps || span.start.value != previous ||
                (change > 0 && curve_column_is_whole(metrics->curve, metrics->column));
        if (!jumps && !vertical && ends > 0.7 * rate && span.start.slope != span.end.slope &&
            length > 100 * SETTLE_INSTANT) {
            rate = fmax(rate, steepest_within(metrics, span));
        }
        rate = fmax(rate, ends);
    }
    metrics->found[METRIC_MIN] = walk.gave_up ? none(too_long) : found(low);
    metrics->found[METRIC_MAX] = walk.gave_up ? none(too_long) : found(high);
    metrics->found[METRIC_MAX_RATE] = walk.gave_up              ? none(too_long)
                                      : vertical || isinf(rate) ? none("it is vertical")
                                      : jumps                   ? none("it jumps")
                                                                : found(rate);
    RotationColumns rotation;
    if (!same_name(curve_column_name(metrics->curve, metrics->column), ANGLE_COLUMN) &&
        curve_rotation(metrics->curve, metrics->column, &rotation)) {
        metrics->found[METRIC_MAX_RATE] = angular_speed(metrics->curve, rotation);
    }
}

typedef struct {
    double start, final;
    double sign;            /* of final - start */
    Point farthest;         /* from final, either way; its value is the distance */
    Point peak;             /* the same, past final */
    double reached[2];      /* when it had come 10% and 90% of the way */
    Span outside;           /* the last one that is not wholly within the band */
    double heading, turned; /* its direction out there, and when it last turned round, if it has */
} Response;

/* Returns whether the span is wholly within the band. */
static bool follow_span(Response *response, const Walk *walk, Span span, double band) {
    static const double shares[] = {0.1, 0.9};
    const Point ends[] = {span.start, span.end};
    double distance = 0;
    for (size_t i = 0; i < 2; i++) {
        double offset = ends[i].value - response->final;
        double level = response->start + shares[i] * (response->final - response->start);
        distance = fmax(distance, fabs(offset));
        if (fabs(offset) > response->farthest.value) {
            response->farthest = (Point){ends[i].time, fabs(offset), 0};
        }
        if (response->sign * offset > response->peak.value) {
            response->peak = (Point){ends[i].time, fabs(offset), 0};
        }
        if (isnan(response->reached[i]) && (response->sign * (span.start.value - level) >= 0 ||
                                            response->sign * (span.end.value - level) >= 0)) {
            response->reached[i] = walk_reach(walk, span, level, response->sign);
        }
    }
    bool within = distance <= band * response->farthest.value + 1e-15 * fabs(response->final);
    double change = span.end.value - span.start.value;
    if (!within && change != 0) {
        response->turned = change * response->heading < 0 ? span.start.time : response->turned;
        response->heading = change;
    }
    response->outside = within ? response->outside : span;
    return within;
}

static Finding settle_time(const Response *response, const Walk *walk, double band) {
    const Curve *curve = walk->curve;
    Span span = response->outside;
    double width = band * response->farthest.value;
    double side = span.start.value > response->final ? 1 : -1;
    double time = fabs(span.end.value - response->final) > width
                      ? span.end.time
                      : walk_reach(walk, span, response->final + side * width, -side);
    /* A recording that is cut off at the top of a swing looks still, but not for half a swing. */
    double quiet = walk->until - time;
    if (curve->recording && (quiet < TAIL * (walk->until - curve->last_input) ||
                             quiet < (time - response->turned) / 2)) {
        return none("still moving when the recording ends");
    }
    return walk->gave_up || time >= HORIZON ? none("does not settle within the limits")
                                            : found(time - curve->last_input);
}

/* From the last input until a recording ends, or for as long as an exact curve may take. */
static Walk response_walk(Curve *curve, size_t column) {
    const Recording *recording = curve->recording;
    return walk_start(curve, column, curve->last_input,
                      recording ? recording->times[recording->count - 1] : HORIZON);
}

/* Fills in the metrics from peak-time to settle-time. */
static void follow_response(Walk walk, double final, double band, Finding *metrics) {
    Curve *curve = walk.curve;
    double origin = curve->last_input;
    Response response = {walk_point(&walk, origin).value, final, .reached = {NAN, NAN},
                         .turned = NAN};
    response.sign = final >= response.start ? 1 : -1;
    response.outside.start = response.outside.end = (Point){origin, final, 0};
    size_t quiet = 0;
    for (Span span; walk_next(&walk, &span);) {
        quiet = follow_span(&response, &walk, span, band) ? quiet + 1 : 0;
        if (curve->scenario && quiet > QUIET_STRIDES && !curve_has_corner_ahead(curve, walk.time)) {
            break;
        }
    }
    double step = fabs(final - response.start);
    double rounding = 1e-13 * (fabs(final) + response.farthest.value);
    bool overshoots = response.peak.value > rounding;
    metrics[METRIC_SETTLE_TIME] = settle_time(&response, &walk, band);
    if (step <= fmax(rounding, curve->recording ? RETURNED * response.farthest.value : 0)) {
        bool moves = response.farthest.value > rounding;
        metrics[METRIC_OVERSHOOT] = metrics[METRIC_RISE_TIME] = none("it ends where it starts");
        metrics[METRIC_PEAK_TIME] =
            moves ? found(response.farthest.time - origin) : none("it does not move");
        return;
    }
    metrics[METRIC_OVERSHOOT] = found(overshoots ? response.peak.value / step : 0);
    metrics[METRIC_PEAK_TIME] =
        overshoots ? found(response.peak.time - origin) : none("no overshoot");
    metrics[METRIC_RISE_TIME] = isnan(response.reached[1])
                                    ? none("never reaches 90%")
                                    : found(response.reached[1] - response.reached[0]);
}

/* A rotation rises and overshoots about the axis that leads from its start to its rest. It has
 * settled once the whole angle that is left, about any axis, stays within the band. */
static void follow_rotation(ColumnMetrics *metrics, RotationColumns columns, const double *rest) {
    size_t first = 0;
    Curve *gap = rotation_gap(metrics->curve, columns, rest, &first);
    Walk walk = response_walk(gap, first);
    follow_response(walk_vector(walk, NULL), 0, metrics->band, metrics->found);
    double axis[3];
    for (size_t i = 0; i < 3; i++) {
        axis[i] = curve_value(gap, first + i, gap->last_input);
    }
    if (!isnan(metrics->found[METRIC_OVERSHOOT].value)) {
        Finding settled = metrics->found[METRIC_SETTLE_TIME];
        scale_vector(axis, axis, 3, 1 / length(axis, 3));
        follow_response(walk_vector(walk, axis), 0, metrics->band, metrics->found);
        metrics->found[METRIC_SETTLE_TIME] = settled;
    }
}

static void measure_response(ColumnMetrics *metrics) {
    Curve *curve = metrics->curve;
    double final = resting_value(curve, metrics->column);
    metrics->found[METRIC_START] = found(curve_value(curve, metrics->column, curve->last_input));
    metrics->found[METRIC_FINAL] = isnan(final) ? none("never settles") : found(final);
    for (int metric = METRIC_PEAK_TIME; metric <= METRIC_SETTLE_TIME; metric++) {
        metrics->found[metric] = none("never settles");
    }
    RotationColumns rotation;
    double rest[4];
    if (curve_rotation(curve, metrics->column, &rotation) &&
        resting_rotation(curve, rotation, rest)) {
        follow_rotation(metrics, rotation, rest);
    } else if (!isnan(final)) {
        follow_response(response_walk(curve, metrics->column), final, metrics->band,
                        metrics->found);
    }
}

Finding measure_metric(ColumnMetrics *metrics, Metric metric) {
    bool of_run = metric == METRIC_MIN || metric == METRIC_MAX || metric == METRIC_MAX_RATE;
    bool *known = of_run ? &metrics->knows_run : &metrics->knows_response;
    if (!*known) {
        (of_run ? measure_run : measure_response)(metrics);
        *known = true;
    }
    return metrics->found[metric];
}

/* The part of a span in which it has the value. A recording holds each row until the next. */
static bool find_stretch(const Walk *walk, Span span, double value, double *from, double *to) {
    double margin = 1e-12 * fmax(1, fabs(value));
    double last = walk->curve->recording ? span.start.value : span.end.value;
    double sign = last >= span.start.value ? 1 : -1;
    if (sign * (span.start.value - value) > margin || sign * (value - last) > margin) {
        return false;
    }
    bool passes = sign * (last - value) > margin;
    *from = walk_reach(walk, span, value - sign * margin, sign);
    *to = passes ? walk_reach(walk, span, value + sign * margin, sign) : span.end.time;
    /* A column that only touches the value at an end of the span spends no time there. */
    if (last != span.start.value && !curve_column_is_whole(walk->curve, walk->column)) {
        *from = *to = span.corner && !passes ? *to : *from;
    }
    return true;
}

Finding measure_switch(Curve *curve, size_t column, SwitchMetric metric, double value) {
    Walk walk = walk_start(curve, column, curve->start, curve->end);
    double period = curve_period(curve, column);
    double total = 0;
    double longest = 0;
    double unbroken = 0;
    double ended = -INFINITY;
    for (Span span; walk_next(&walk, &span);) {
        double from = 0;
        double to = 0;
        double middle = (span.start.value + span.end.value) / 2;
        if (find_stretch(&walk, span, nearest_turn(value, middle, period), &from, &to)) {
            if (metric == SWITCH_FIRST) {
                return found(from - curve->start);
            }
            unbroken = (from == ended ? unbroken : 0) + (to - from);
            longest = fmax(longest, unbroken);
            total += to - from;
            ended = to;
        }
    }
    if (walk.gave_up || metric == SWITCH_FIRST) {
        return none(walk.gave_up ? too_long : "it never has that value");
    }
    return found(metric == SWITCH_TOTAL ? total : longest);
}
