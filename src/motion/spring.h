/* The second half of a spring's step, which a camera takes for two springs at once. */
#ifndef SETTLE_MOTION_SPRING_H
#define SETTLE_MOTION_SPRING_H

#include "motion/oscillator.h"

/* `r` is the response at the time on the spring's clock. */
static inline void spring_respond(settle_spring *spring, const settle_response *r) {
    double t = spring->clock.seconds;
    for (int i = 0; i < spring->dimensions; i++) {
        double x0 = spring->x0[i];
        double v0 = spring->v0[i];
        double to = spring->target.origin[i];
        double u = spring->target.velocity[i];
        spring->target.at[i] = to + u * t;
        spring->x[i] = response_position(r, x0, v0, to, u);
        spring->v[i] = response_velocity(r, to - x0, v0, u);
    }
}

#endif
