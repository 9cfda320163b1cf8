/* The easing curves, each from (0, 0) to (1, 1). */
#ifndef SETTLE_MOTION_TWEEN_H
#define SETTLE_MOTION_TWEEN_H

#include "motion/maths.h"

/* `slope` may be null. It is infinite where the curve stands upright. */
double settle_tween(const settle_ease_def *def, double u, double *slope);

#endif
