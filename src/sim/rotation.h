/* Rotations in curves and recordings. Four columns hold one, and it is measured as a whole: a
 * distance is an angle in radians, whatever the signs and lengths of the quaternions. */
#pragma once

#include "sim/curve.h"

/* Where a curve or a recording keeps x, y, z and w. */
typedef struct {
    size_t at[4];
} RotationColumns;

/* 0 to 3 for qx to qw, or for a name such as to-qx that ends in one; else -1. */
int rotation_component(const char *name);

/* For the name of one component: that of another, and that of all four, such as qx..qw. */
const char *component_name(const char *name, int component);
const char *rotation_name(const char *name);

/* Whether the column is part of a rotation, all four of whose columns are there. */
bool recorded_rotation(const Recording *recording, size_t column, RotationColumns *columns);
bool recipe_rotation(const Recipe *recipe, size_t column, RotationColumns *columns);

/* Scales each loaded row to length 1, with the sign that is nearer to the row before, or for the
 * first row to `start`. The components are then smooth curves. */
bool align_rotation(const Recording *recording, RotationColumns columns, const double *start,
                    Error *error);

/* Loads a column. A rotation is loaded whole and aligned, starting with w >= 0. */
bool load_recorded(Recording *recording, size_t column, Error *error);

/* Gives a loaded rotation the sign that starts it nearer to `rotation`. */
void start_near(Recording *recording, RotationColumns columns, const double *rotation);

void rotation_in_row(const Recording *recording, RotationColumns columns, size_t row,
                     double *rotation);
void rotation_at(Curve *curve, RotationColumns columns, double time, double *rotation);

/* The range of a motion: the angle between the two farthest rotations that were kept as they came.
 * About one axis, that is the highest angle less the lowest, up to half a turn. It starts as 0s. */
typedef struct {
    double ends[2][4], angle;
    bool started;
} Spread;

void spread_add(Spread *spread, const double *rotation);

/* The range of a loaded column, which for a rotation is an angle. */
double recorded_range(const Recording *recording, size_t column);

/* A search for where a motion comes nearest to a rotation. */
typedef struct {
    void (*read)(void *motion, double time, double *rotation);
    void *motion;
    const double *wanted;
    double enough;      /* the search stops at an angle this small */
    double time, angle; /* of the nearest so far; the angle starts as infinity */
} Approach;

/* Searches a stretch that is short enough to come near only once. It may be a single instant. */
void approach_over(Approach *approach, double from, double to);

/* The least angle between `wanted` and a curve within `tolerance` of `time`, or any that is no more
 * than `enough`. */
double nearest_angle(Curve *curve, RotationColumns columns, double time, double tolerance,
                     const double *wanted, double enough);
