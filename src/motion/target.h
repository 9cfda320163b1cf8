/* A followed point. It moves from `origin`, where it was at its owner's last input. */
#ifndef SETTLE_MOTION_TARGET_H
#define SETTLE_MOTION_TARGET_H

#include "motion/maths.h"

static inline void target_restart(settle_target *target) {
    copy_vector(target->origin, target->at, 3);
}

static inline void target_move(settle_target *target, int dimensions, double elapsed) {
    for (int i = 0; i < dimensions; i++) {
        target->at[i] = target->origin[i] + target->velocity[i] * elapsed;
    }
}

/* Puts the target at `to`, or with a `wrap` at its equivalent nearest to x, upward on a tie.
 * A target that is already there keeps its turns, however far away x has swung.
 * Returns whether it moved. */
static inline bool target_set(settle_target *target, int dimensions, const double *to,
                              const double *x, double wrap) {
    bool moved = false;
    for (int i = 0; i < dimensions; i++) {
        double before = target->at[i];
        double rounding = 1e-9 * wrap;
        if (wrap > 0 && fabs(to[i] + target->turns[i] * wrap - before) > rounding) {
            target->turns[i] = floor((x[i] - to[i] + rounding) / wrap + 0.5);
        }
        target->at[i] = to[i] + target->turns[i] * wrap;
        moved = moved || target->at[i] != before;
    }
    return moved;
}

#endif
