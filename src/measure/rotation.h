/* A rotation is measured by its angle, so that no metric depends on the axis that it turns about.
 * Its response is that of its gap: the rotation vector that leads from it to where it rests. */
#pragma once

#include "sim/rotation.h"

/* The column that holds the angle that a rotation has left to turn, in radians. */
#define ANGLE_COLUMN "angle"

/* Whether the column is one of a rotation's four, or the angle beside them. */
bool curve_rotation(const Curve *curve, size_t column, RotationColumns *columns);

/* A curve that has the gap to `rest` in three columns, from `*first` on. */
Curve *rotation_gap(Curve *curve, RotationColumns columns, const double *rest, size_t *first);

/* The greatest angular speed from row to row, in rad/s; infinite if it jumps. */
double fastest_turn(const Curve *curve, RotationColumns columns);

/* A copy of a recording that also has the angle from its loaded rotation to `rest`. */
Recording *with_angle(const Recording *recording, RotationColumns columns, const double *rest);
