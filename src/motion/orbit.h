/* The instant at which an orbit's boom meets a wall, which its descriptor shares. */
#ifndef SETTLE_MOTION_ORBIT_H
#define SETTLE_MOTION_ORBIT_H

#include "motion/maths.h"

/* A boom that is swinging out fast can pass its target, and so reach the wall. Its logarithm is
 * then (gap + slope t) e^(-omega t) above the target's, which rises to one peak. Returns the time
 * until it reaches `room`, or INFINITY if it will not within `horizon`. */
static inline double orbit_time_to_wall(const settle_orbit *orbit, double horizon) {
    double omega = orbit->zoom_omega;
    double velocity = orbit->boom.v[0];
    double gap = orbit->boom.x[0] - orbit->boom.target.at[0];
    double slope = velocity + omega * gap;
    if (velocity <= 0 || slope <= 0) {
        return INFINITY;
    }
    double wall = log(orbit->room) - orbit->boom.target.at[0];
    double peak = velocity / (omega * slope);
    double early = 0;
    double late = lesser(peak, horizon);
    /* A boom that has all but come to rest at the wall must not hit it by rounding alone. */
    if (slope / omega * exp(-omega * peak) <= wall + 1e-12 ||
        (gap + slope * late) * exp(-omega * late) <= wall) {
        return INFINITY;
    }
    for (int i = 0; i < 60; i++) {
        double t = (early + late) / 2;
        if ((gap + slope * t) * exp(-omega * t) < wall) {
            early = t;
        } else {
            late = t;
        }
    }
    return late;
}

#endif
