#include "sim/duration.h"

#include "sim/curve.h"

#include <math.h>

#define AT_REST 1e-3    /* of a column's range */
#define FEW_SECONDS 3.0 /* for what never rests */
#define SLOW_FRAME 0.15 /* s: there is no short last frame, so leave room for a whole one */

static double round_figure(double seconds) {
    static const double tenths[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100};
    double decade = pow(10, floor(log10(fmax(seconds, 0.1))) + 1);
    size_t i = 0;
    while (i + 1 < COUNT(tenths) && tenths[i] * decade / 100 < seconds - SETTLE_INSTANT) {
        i++;
    }
    return fmin(tenths[i] * decade / 100, MAX_DURATION);
}

double restless_duration(double last_input, double at_least) {
    return round_figure(fmax(last_input + FEW_SECONDS, at_least + SLOW_FRAME));
}

typedef struct {
    Curve *curve;
    Outlook outlook;
    bool watched[MAX_COLUMNS];
    double low[MAX_COLUMNS], high[MAX_COLUMNS];
} Watch;

static bool is_near_rest(Watch *watch, double time) {
    bool near = true;
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        if (watch->watched[i]) {
            double value = curve_value(watch->curve, i, time);
            double rest = watch->outlook.rest[i];
            watch->low[i] = fmin(watch->low[i], value);
            watch->high[i] = fmax(watch->high[i], value);
            double band = AT_REST * (watch->high[i] - watch->low[i]) + 1e-13 * fabs(rest);
            near = near && fabs(value - rest) <= band;
            if (watch->curve->scenario->recipe->columns[i].flags & COLUMN_SCALE) {
                double log_band = AT_REST * log(watch->high[i] / watch->low[i]) + 1e-13;
                near = near && !(fabs(log(value / rest)) > log_band);
            }
        }
    }
    return near;
}

/* NaN if it does not rest within the limits. `ends` says that it rests by way of a last corner. */
static double rest_time(Watch *watch, bool *ends) {
    Curve *curve = watch->curve;
    double time = curve->last_input;
    double rested = time;
    int quiet = 0;
    double most = USUAL_STRIDES * reading_share(curve->scenario->recipe);
    for (int i = 0; i < most && !curve_is_spent(curve); i++) {
        bool near = is_near_rest(watch, time);
        if (near && time >= MAX_DURATION) {
            return rested;
        }
        quiet = near ? quiet + 1 : 0;
        if (quiet >= QUIET_STRIDES && !curve_has_corner_ahead(curve, time)) {
            return rested;
        }
        if (time >= MAX_DURATION) {
            break;
        }
        bool corner = false;
        time = curve_next_stop(curve, time, MAX_DURATION, &corner);
        if (!near || corner) {
            rested = time;
            *ends = corner;
        }
    }
    return NAN;
}

void choose_duration(Scenario *scenario, double at_least) {
    MemoryMark mark = memory_mark();
    Watch watch = {.curve = curve_of_scenario(scenario)};
    watch.outlook = curve_outlook(watch.curve);
    bool rests = true;
    for (size_t i = 0; i < scenario->recipe->column_count; i++) {
        watch.watched[i] = scenario_has_column(scenario, i) &&
                           !(scenario->recipe->columns[i].flags &
                             (COLUMN_RUNNING | COLUMN_VELOCITY | COLUMN_ON_REQUEST));
        watch.low[i] = watch.high[i] = watch.outlook.rest[i];
        rests = rests && !(watch.watched[i] && isnan(watch.outlook.rest[i]));
    }
    bool ends = false;
    double last_input = watch.curve->last_input;
    double rested = rests ? rest_time(&watch, &ends) : NAN;
    scenario->cost += watch.curve->cost;
    memory_release(mark);

    if (isnan(rested)) {
        scenario->end = scenario->duration = round_figure(last_input + FEW_SECONDS);
    } else if (rested - last_input < 10 * SETTLE_INSTANT) {
        scenario->end = scenario->duration = round_figure(last_input + 1);
    } else {
        scenario->duration = round_figure(rested);
        if (ends && scenario->duration > rested + SETTLE_INSTANT) {
            scenario->duration = round_figure(rested + SLOW_FRAME);
        }
        scenario->end = ends ? rested : scenario->duration;
    }
    if (at_least > scenario->duration) {
        scenario->duration = round_figure(at_least + SLOW_FRAME);
    }
    scenario->duration = fmin(scenario->duration, scenario->known_until);
}
