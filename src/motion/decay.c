/* x' = rate (target - x), with a target that moves at a steady velocity u:
 *
 *     x(t) = target0 + (x0 - target0) e^(-rate t) + u (t - (1 - e^(-rate t)) / rate) */
#include "motion/decay.h"

/* Finds x at a time t after the target left its origin. */
static void decay_solve(settle_decay *decay, double t) {
    double z = decay->rate * t;
    settle_shares shares = shares_at(z);
    for (int i = 0; i < decay->dimensions; i++) {
        decay->x[i] = approach(decay->x0[i], decay->target.origin[i], shares);
        if (decay->target.velocity[i] != 0) {
            decay->x[i] += decay->target.velocity[i] * t * mean_rise(shares.risen, z);
        }
    }
}

settle_decay_def settle_decay_defaults(void) {
    settle_decay_def def = {1, -30 * log(0.9), 0, {0, 0, 0}}; /* This is a lerp of 0.1 at 30 fps. */
    return def;
}

bool settle_decay_init(settle_decay *decay, const settle_decay_def *def) {
    if (!is_vector(def->from, def->dimensions) || !decay_can_tune(def)) {
        return false;
    }
    memset(decay, 0, sizeof *decay);
    decay->dimensions = def->dimensions;
    decay->rate = def->rate;
    decay->wrap = def->wrap;
    copy_vector(decay->x, def->from, def->dimensions);
    copy_vector(decay->target.at, def->from, def->dimensions);
    decay_restart(decay);
    return true;
}

bool settle_decay_tune(settle_decay *decay, const settle_decay_def *def) {
    if (!decay_can_tune(def)) {
        return false;
    }
    target_change_wrap(&decay->target, decay->wrap, def->wrap);
    decay->wrap = def->wrap;
    if (def->rate != decay->rate) {
        decay->rate = def->rate;
        decay_restart(decay);
    }
    return true;
}

bool settle_decay_set_target(settle_decay *decay, const double *to) {
    if (!is_vector(to, decay->dimensions)) {
        return false;
    }
    if (target_set(&decay->target, decay->dimensions, to, decay->x, decay->wrap)) {
        decay_restart(decay);
    }
    return true;
}

bool settle_decay_set_target_velocity(settle_decay *decay, const double *velocity) {
    if (!is_vector(velocity, decay->dimensions)) {
        return false;
    }
    if (update_vector(decay->target.velocity, velocity, decay->dimensions)) {
        decay_restart(decay);
    }
    return true;
}

bool settle_decay_place(settle_decay *decay, const double *x) {
    if (!is_vector(x, decay->dimensions)) {
        return false;
    }
    copy_vector(decay->x, x, decay->dimensions);
    target_rewrap(&decay->target, decay->dimensions, decay->x, decay->wrap);
    decay_restart(decay);
    return true;
}

bool settle_decay_step(settle_decay *decay, double dt) {
    if (!clock_advance(&decay->clock, dt)) {
        return dt == 0;
    }
    target_move(&decay->target, decay->dimensions, decay->clock.seconds);
    decay_solve(decay, decay->clock.seconds);
    return true;
}

bool settle_decay_follow(settle_decay *decay, const double *to, double dt) {
    if (!is_vector(to, decay->dimensions) || !is_step(dt)) {
        return false;
    }
    if (dt == 0) {
        const double still[3] = {0, 0, 0};
        return settle_decay_set_target(decay, to) && settle_decay_set_target_velocity(decay, still);
    }
    if (!target_set_off(&decay->target, decay->dimensions, to, decay->wrap, dt)) {
        return settle_decay_step(decay, dt);
    }
    copy_vector(decay->x0, decay->x, 3);
    decay_solve(decay, dt);
    target_stop(&decay->target);
    decay_restart(decay);
    return true;
}

bool settle_decay_at_rest(const settle_decay *decay, double tolerance) {
    return target_is_still(&decay->target) &&
           distance_between(decay->x, decay->target.at, 3) <= tolerance;
}
