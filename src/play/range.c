#include "play/range.h"

#include <math.h>

Range legal_range(const Field *field) {
    if (field->shape == SHAPE_CHOICE) {
        return (Range){0, (double)field->choices.count - 1};
    }
    const Quantity *quantity = field->quantity;
    /* An open end is drawn in by a margin that can still be read in a number box. */
    return (Range){quantity->min + (quantity->open_ends & ABOVE_MIN ? 1e-6 : 0),
                   quantity->max - (quantity->open_ends & BELOW_MAX ? 1e-6 : 0)};
}

static double one_digit(double value) {
    double rounded = value;
    parse_number(format("%.0e", value), &rounded);
    return rounded;
}

static double default_size(const Field *field) {
    double size = 0;
    Value value;
    for (size_t item = 0; default_value(field, 1, item, &value); item++) {
        for (int i = 0; i < value.count; i++) {
            size = fmax(size, fabs(value.at[i]));
        }
    }
    return size;
}

/* A fit's typical range spans every scale of game, which is too wide for a slider. So a slider
 * covers the part of it around the default, or around its geometric middle. */
static Range around(const Field *field, double size) {
    const double *typical = field->typical;
    double middle = sqrt(typical[0] * typical[1]);
    Range range = size > 0 ? (Range){size / 10, size * 5} : (Range){middle / 10, middle * 10};
    range = (Range){one_digit(range.low), one_digit(range.high)};
    return typical[1] > 0 ? (Range){fmax(range.low, typical[0]), fmin(range.high, typical[1])}
                          : range;
}

static Range natural_range(const Field *field, Range legal, double reach) {
    const double *typical = field->typical;
    double size = default_size(field);
    if (field->shape == SHAPE_CHOICE || field->quantity->unit == UNIT_FLAG) {
        return legal;
    }
    Unit unit = field->quantity->unit;
    if (field->flags & FIELD_PERIOD) {
        return (Range){1, 360};
    }
    if (typical[1] > 0 && typical[0] <= 0) {
        return (Range){typical[0], typical[1]};
    }
    if (unit == UNIT_SHARE) {
        return (Range){legal.low > 0 ? fmax(typical[0], 0.01) : 0,
                       typical[1] > 0 ? fmin(typical[1], fmax(1, 2 * size)) : 1};
    }
    if (field->shape == SHAPE_ROTATION) {
        return (Range){-1, 1};
    }
    if (typical[1] > 0 || (size > 0 && legal.low >= 0 && unit != UNIT_WHOLE)) {
        Range range = around(field, size);
        return (Range){legal.low == 0 ? 0 : range.low, range.high};
    }
    if (unit == UNIT_HERTZ) {
        return (Range){10, 240};
    }
    double far = unit == UNIT_WHOLE ? 20 : one_digit(2 * fmax(size, reach));
    return (Range){legal.low > 0 ? far / 100 : -far, far};
}

Range useful_range(const Field *field, double reach) {
    Range legal = legal_range(field);
    Range range = natural_range(field, legal, reach);
    return (Range){fmax(range.low, legal.low), fmin(range.high, legal.high)};
}
