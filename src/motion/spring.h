/* The parts of a spring that other steppers, and the inexact methods, are built on. */
#ifndef SETTLE_MOTION_SPRING_H
#define SETTLE_MOTION_SPRING_H

#include "motion/oscillator.h"
#include "motion/target.h"

static inline bool spring_can_tune(const settle_spring_def *def) {
    return is_positive(def->omega) && is_amount(def->damping_ratio) && is_wrap(def->wrap);
}

/* Makes the present motion and target the ones that the solution starts from. */
static inline void spring_mark_start(settle_spring *spring) {
    copy_vector(spring->x0, spring->x, 3);
    copy_vector(spring->v0, spring->v, 3);
    target_restart(&spring->target);
    spring->restart_due = false;
}

static inline void spring_restart(settle_spring *spring) {
    spring_mark_start(spring);
    clock_restart(&spring->clock);
}

/* Unlike `place`, it checks nothing, and a wrapped target keeps its turns. */
static inline void spring_overwrite(settle_spring *spring, const double *x, const double *v) {
    copy_vector(spring->x, x, 3);
    copy_vector(spring->v, v, 3);
    spring_restart(spring);
}

/* Stops the target and restarts, but leaves the copying to spring_respond. One `follow` after
 * another never needs the copies, and so touches less of the state's memory. */
static inline void spring_stop_and_restart(settle_spring *spring) {
    if (!spring->restart_due) {
        target_stop(&spring->target);
        clock_restart(&spring->clock);
        spring->restart_due = true;
    }
}

/* Moves the spring and its target, given the response `r` at the time on the spring's clock. */
static inline void spring_respond(settle_spring *spring, const settle_response *r) {
    double t = spring->clock.seconds;
    if (spring->restart_due) {
        spring_mark_start(spring);
    }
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
