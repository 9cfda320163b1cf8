/* Tells the columns of a log that are no motion of their own from those that are. */
#pragma once

#include "compare/comparison.h"

/* What the named column of every run is instead, as in "the frame's length"; or null if it counts
 * as motion. */
const char *other_role(const Comparison *comparison, const char *name);

typedef enum {
    SLOPE_NONE,
    SLOPE_AT_INSTANT,
    SLOPE_OVER_FRAME, /* as (x - last) / dt is */
} Slope;

bool names_a_velocity(const char *name);

/* How one compared column is the slope of another in every run. That one must have its scale. */
Slope slope_of(const Comparison *comparison, size_t velocity, size_t position);
