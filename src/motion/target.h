/* The point that a follower follows. It moves from `origin`, where it was at the last input. */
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

static inline bool is_wrap(double wrap) {
    return wrap == 0 || (wrap >= 1 / SETTLE_MAX_VALUE && wrap <= SETTLE_MAX_VALUE);
}

static inline bool target_is_still(const settle_target *target) {
    return target->velocity[0] == 0 && target->velocity[1] == 0 && target->velocity[2] == 0;
}

/* Returns the number of whole turns that brings `angle` nearest to `nearby`. A tie rounds up. */
static inline double turns_toward(double angle, double nearby, double wrap) {
    return floor((nearby - angle + 1e-9 * wrap) / wrap + 0.5);
}

/* Puts the target at `to`, or with a `wrap` at its equivalent nearest to `nearby`. A target that is
 * already there keeps its turns, however far away the follower has swung.
 * Returns whether it moved. */
static inline bool target_set(settle_target *target, int dimensions, const double *to,
                              const double *nearby, double wrap) {
    bool moved = false;
    for (int i = 0; i < dimensions; i++) {
        double before = target->at[i];
        if (to[i] != before) {
            if (wrap > 0 && fabs(to[i] + target->turns[i] * wrap - before) > 1e-9 * wrap) {
                target->turns[i] = turns_toward(to[i], nearby[i], wrap);
            }
            target->at[i] = to[i] + target->turns[i] * wrap;
            moved = moved || target->at[i] != before;
        }
    }
    return moved;
}

/* After a teleport to x, takes the equivalent of the target that is nearest to it. */
static inline void target_rewrap(settle_target *target, int dimensions, const double *x,
                                 double wrap) {
    if (wrap == 0) {
        return;
    }
    for (int i = 0; i < dimensions; i++) {
        double turns = turns_toward(target->at[i], x[i], wrap);
        target->turns[i] += turns;
        target->at[i] += turns * wrap;
    }
}

/* When a follower's wrap changes, turns counted in the old one are dropped, but the target stays.
 */
static inline void target_change_wrap(settle_target *target, double old_wrap, double new_wrap) {
    if (new_wrap != old_wrap) {
        for (int i = 0; i < 3; i++) {
            target->turns[i] = 0;
        }
    }
}

/* Begins a `follow`: `at` becomes where the target will stand after dt, and `origin` and
 * `velocity` the straight line that takes it there. With a wrap, that is the short way from where
 * the target stood, so a follower that lags by whole turns still makes every one of them.
 * Returns false, with the line unchanged, for a target that was and stays still. */
static inline bool target_set_off(settle_target *target, int dimensions, const double *to,
                                  double wrap, double dt) {
    double stood[3] = {target->at[0], target->at[1], target->at[2]};
    if (!target_set(target, dimensions, to, stood, wrap) && target_is_still(target)) {
        return false;
    }
    /* In a step this short the line makes no difference, and its speed would overflow. A move this
     * small is only the rounding of whole turns, and must not keep a chase from braking. */
    bool jumps = dt < 1 / SETTLE_MAX_VALUE || distance_between(target->at, stood, 3) < 1e-13 * wrap;
    for (int i = 0; i < dimensions; i++) {
        target->origin[i] = jumps ? target->at[i] : stood[i];
        target->velocity[i] = (target->at[i] - target->origin[i]) / dt;
    }
    return true;
}

/* Sends the target straight to `to` in dt seconds, with no wrap. It returns false for a target that
 * was and stays still. */
static inline bool target_glide(settle_target *target, int dimensions, const double *to,
                                double dt) {
    if (same_vector(target->at, to, dimensions) && target_is_still(target)) {
        return false;
    }
    for (int i = 0; i < dimensions; i++) {
        /* In a step this short the line makes no difference, and its speed would overflow. */
        target->origin[i] = dt < 1 / SETTLE_MAX_VALUE ? to[i] : target->at[i];
        target->velocity[i] = (to[i] - target->origin[i]) / dt;
        target->at[i] = to[i];
    }
    return true;
}

static inline void target_stop(settle_target *target) {
    for (int i = 0; i < 3; i++) {
        target->velocity[i] = 0;
    }
}

#endif
