#include "lut/placement/segment.h"

#include "motion/quaternion.h"

#include <float.h>
#include <math.h>

double rounded(Rounding rounding, double value) {
    if (rounding.step > 0) {
        return rounding.offset + rounding.step * round((value - rounding.offset) / rounding.step);
    }
    return rounding.single && fabs(value) <= FLT_MAX ? (double)(float)value : value;
}

static double own_rounding_floor(const Placement *placement) {
    double size = fmax(fabs(placement->shape.low), fabs(placement->shape.high));
    double underflow = placement->values.single ? 10 * FLT_MIN : 0;
    return placement->values.step / 2 + 4 * placement->precision * size + underflow +
           placement->shape.tolerance;
}

double rounding_floor(const Placement *placement) {
    if (!placement->rotation) {
        return own_rounding_floor(placement);
    }
    double floors[4];
    for (int i = 0; i < 4; i++) {
        floors[i] =
            own_rounding_floor(part(placement, i)) + 4 * placement->precision + placement->slack;
    }
    return 2 * length(floors, 4);
}

/* What evaluating a cubic may add: a share of its values, and its slope times the same share of the
 * time. */
static double arithmetic_error(const Placement *placement, Cubic cubic, double from, double to) {
    double chord = (cubic.end.value - cubic.start.value) / (to - from);
    double slope = fmax(fabs(chord), fmax(fabs(cubic.start.slope), fabs(cubic.end.slope)));
    double size =
        fmax(fabs(cubic.start.value), fabs(cubic.end.value)) + fabs(placement->values.offset);
    return placement->precision * (3 * size + 2 * slope * to);
}

Gap segment_error(const Placement *placement, const Segment *segment, double from, double to,
                  double enough) {
    if (!placement->rotation) {
        Gap gap = shape_gap(&placement->shape, segment->parts[0], from, to, enough);
        gap.size += arithmetic_error(placement, segment->parts[0], from, to);
        return gap;
    }
    const Shape *shapes[4];
    double errors[4];
    for (int i = 0; i < 4; i++) {
        shapes[i] = &part(placement, i)->shape;
        errors[i] = arithmetic_error(part(placement, i), segment->parts[i], from, to);
    }
    return shape_angle_gap(shapes, segment->parts, placement->unit_keys && !placement->cubic,
                           placement->slack + length(errors, 4) / 2, from, to, enough);
}

void note_error(Placement *placement, Gap gap) {
    placement->error = gap.size > placement->error.size ? gap : placement->error;
}

Pose as_stored(const Placement *placement, Pose pose) {
    double squares = 0;
    for (int i = 0; i < part_count(placement); i++) {
        squares += pose.at[i].value * pose.at[i].value;
    }
    double size = placement->unit_keys ? sqrt(squares) : 1;
    for (int i = 0; i < part_count(placement); i++) {
        Rounding values = part(placement, i)->values;
        Point point = pose.at[i];
        pose.at[i] =
            (Point){rounded(placement->times, point.time), rounded(values, point.value / size),
                    rounded((Rounding){.single = values.single}, point.slope / size)};
    }
    return pose;
}

Segment segment_between(const Placement *placement, const Pose *start, const Pose *end,
                        bool cubic) {
    Segment segment = {0};
    for (int i = 0; i < part_count(placement); i++) {
        segment.parts[i] =
            cubic ? (Cubic){start->at[i], end->at[i]} : straight_line(start->at[i], end->at[i]);
    }
    return segment;
}
