/* What the library's chase shares with the portable one. */
#ifndef SETTLE_MOTION_CHASE_H
#define SETTLE_MOTION_CHASE_H

#include "motion/target.h"

static inline bool chase_can_tune(const settle_chase_def *def) {
    return is_positive(def->smooth_time) && is_positive(def->max_speed) && is_wrap(def->wrap);
}

static inline bool chase_can_move(const double *x, const double *v, int dimensions,
                                  double max_speed) {
    return is_vector(x, dimensions) && is_vector(v, dimensions) &&
           length(v, dimensions) <= max_speed * (1 + 1e-12);
}

/* Sheds any speed that would carry x past `to`. A critically damped spring passes its target only
 * if it comes in faster than omega * distance. */
static inline void chase_brake(double *v, const double *x, const double *to, double omega) {
    double square = 0;
    double closing = 0;
    for (int i = 0; i < 3; i++) {
        square += (to[i] - x[i]) * (to[i] - x[i]);
        closing += v[i] * (to[i] - x[i]);
    }
    double safe = omega * square;
    double kept = safe == 0 ? 0 : closing > safe ? safe / closing : 1;
    for (int i = 0; i < 3; i++) {
        v[i] *= kept;
    }
}

/* Below the limit the gap slides along a line toward lag = u / omega, as lag + (gap - lag) s with
 * s = e^(-omega t). A target that is too fast draws it out of reach, at a root of a quadratic. */
static inline double chase_time_to_limit(const double *gap, const double *u, double omega,
                                         double reach) {
    double lag[3];
    double rest[3];
    for (int i = 0; i < 3; i++) {
        lag[i] = u[i] / omega;
        rest[i] = gap[i] - lag[i];
    }
    double excess = dot(lag, lag, 3) - reach * reach;
    if (excess <= 0) {
        return INFINITY;
    }
    double along = -dot(lag, rest, 3);
    double root = sqrt(greater(0, along * along - dot(rest, rest, 3) * excess));
    return log(greater(1, (along + root) / excess)) / omega;
}

#endif
