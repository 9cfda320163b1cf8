/* The target of the portable followers. Unlike settle_target, it keeps no starting point. */
#ifndef SETTLE_MOTION_PORTABLE_GOAL_H
#define SETTLE_MOTION_PORTABLE_GOAL_H

#include "motion/portable/rename.h"

#define MIN_DT 1e-30 /* In a shorter step the target jumps, since its speed would overflow. */

typedef struct settle_goal {
    double at[3];       /* Where the target is now. */
    double velocity[3]; /* In units/s. */
} settle_goal;

/* Adds the whole turns that bring an angle nearest to `nearby`. A wrap of 0 is no angle. */
static inline double unwrap(double angle, double nearby, double wrap) {
    return wrap > 0 ? angle + wrap * floor((nearby - angle) / wrap + 0.5 + 1e-9) : angle;
}

/* Unwraps a new target. If the old one is already `at` that angle, it keeps its turns. */
static inline double retarget(double to, double at, double nearby, double wrap) {
    return unwrap(to, fabs(unwrap(to, at, wrap) - at) <= 1e-9 * wrap ? at : nearby, wrap);
}

#endif
