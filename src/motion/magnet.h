/* The magnet's field of force, which its analysis needs too. `offset` is from the chosen button. */
#ifndef SETTLE_MOTION_MAGNET_H
#define SETTLE_MOTION_MAGNET_H

#include "motion/maths.h"

/* 1 on the button, and 0 from the radius out. The grip is its cube. */
static inline double magnet_depth(const settle_magnet *magnet, const double *offset) {
    return greater(0, 1 - length(offset, 2) / magnet->def.radius);
}

/* In 1/s. s (1 - s)^3 peaks at 27/256, so this makes the strongest pull `pull * speed`. */
static inline double magnet_stiffness(const settle_magnet *magnet) {
    return magnet->def.pull * magnet->def.speed / (magnet->def.radius * 27 / 256);
}

static inline void magnet_velocity(const settle_magnet *magnet, const double *offset,
                                   double *velocity) {
    double depth = magnet_depth(magnet, offset);
    double pull = magnet_stiffness(magnet) * depth * depth * depth;
    for (int i = 0; i < 2; i++) {
        velocity[i] = magnet->def.speed * magnet->stick[i] - pull * offset[i];
    }
}

/* A time in which the cursor can neither cross much of the pull nor overshoot where it balances. */
static inline double magnet_safe_time(const settle_magnet *magnet, const double *offset,
                                      const double *velocity) {
    double depth = magnet_depth(magnet, offset);
    double room = greater(0, length(offset, 2) - magnet->def.radius) + magnet->def.radius / 16;
    return 1 / (length(velocity, 2) / room + magnet_stiffness(magnet) * depth * depth +
                1 / SETTLE_MAX_DT);
}

#endif
