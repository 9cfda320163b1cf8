#include "sim/wrap.h"

#include "motion/maths.h"
#include "recipe/lookup.h"

/* A log's rounding may take a wrapped angle this share of a period past the end of its turn. */
#define ROUNDING 1e-3

double column_period(const Settings *settings, size_t column) {
    const Column *own = &settings->recipe->columns[column];
    bool is_target = starts_with(own->name, "to-");
    const char *input = is_target ? own->name + strlen("to-") : own->group.follows;
    const Field *field = input ? find_field(settings->recipe, input) : NULL;
    return field ? input_period(settings, field) : is_target ? settings_period(settings) : 0;
}

double nearest_turn(double angle, double near, double period) {
    return period > 0 ? angle + period * round((near - angle) / period) : angle;
}

/* The speed from the row before to this one, the short way; NaN if there are no two such times. */
static double short_speed(const Recording *recording, size_t column, size_t row, double period) {
    if (row == 0 || row >= recording->count || recording->times[row] == recording->times[row - 1]) {
        return NAN;
    }
    const double *values = recording->values[column];
    return nearest_turn(values[row] - values[row - 1], 0, period) /
           (recording->times[row] - recording->times[row - 1]);
}

static bool wraps_at(const Recording *recording, size_t column, double period) {
    const double *values = recording->values[column];
    Extent extent = extent_of(values, recording->count);
    double low = extent.low < -ROUNDING * period ? -period / 2 : 0;
    if (extent.low < low - ROUNDING * period || extent.high > low + (1 + ROUNDING) * period) {
        return false;
    }
    size_t crossings = 0;
    for (size_t row = 1; row < recording->count; row++) {
        if (fabs(values[row] - values[row - 1]) <= period / 2) {
            continue;
        }
        double speed = short_speed(recording, column, row, period);
        double around = fmax(fabs(short_speed(recording, column, row - 1, period)),
                             fabs(short_speed(recording, column, row + 1, period)));
        bool is_long_way = fabs(values[row] - values[row - 1]) < 0.75 * period;
        if (is_long_way || !(fabs(speed) <= 3 * around)) {
            return false;
        }
        crossings++;
    }
    return crossings > 0;
}

double recorded_period(const Recording *recording, size_t column) {
    return wraps_at(recording, column, 360)             ? 360
           : wraps_at(recording, column, 2 * SETTLE_PI) ? 2 * SETTLE_PI
                                                        : 0;
}

void unwrap_column(const Recording *recording, size_t column, double period, double near) {
    double *values = recording->values[column];
    Extent extent = extent_of(values, recording->count);
    bool was_wrapped = extent.high - extent.low <= (1 + ROUNDING) * period;
    double turns = period > 0 ? round((near - values[0]) / period) : 0;
    for (size_t row = 0; row < recording->count; row++) {
        values[row] = row > 0 && was_wrapped ? nearest_turn(values[row], values[row - 1], period)
                                             : values[row] + turns * period;
    }
}
