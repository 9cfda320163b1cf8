/* The inexact methods, such as a per-frame lerp, set x themselves and then restart the decay. */
#ifndef SETTLE_MOTION_DECAY_H
#define SETTLE_MOTION_DECAY_H

#include "motion/target.h"

static inline bool decay_can_tune(const settle_decay_def *def) {
    return def->rate >= 0 && is_wrap(def->wrap);
}

/* Makes the present position and target the ones that the solution starts from. */
static inline void decay_restart(settle_decay *decay) {
    copy_vector(decay->x0, decay->x, 3);
    target_restart(&decay->target);
    clock_restart(&decay->clock);
}

#endif
