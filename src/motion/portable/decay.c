#include "motion/portable/goal.h"
#include "motion/portable/response.h"

typedef struct settle_decay {
    double x[3]; /* The current position. */
    settle_goal target;
    /* private */
    int dimensions;
    settle_decay_def def;
} settle_decay;

/* Moves one axis for dt seconds, in which its target goes straight to `to`. */
static void decay_move(settle_decay *decay, int i, double to, double dt) {
    double z = dt > 0 ? decay->def.rate * dt : 0;
    double share = rise(z);
    double from = decay->target.at[i];
    decay->x[i] += (from - decay->x[i]) * share + (z > 0 ? (to - from) * (1 - share / z) : 0);
    decay->target.at[i] = to;
}

bool settle_decay_init(settle_decay *decay, const settle_decay_def *def) {
    memset(decay, 0, sizeof *decay);
    decay->dimensions = def->dimensions;
    return settle_decay_tune(decay, def) && settle_decay_place(decay, def->from) &&
           settle_decay_set_target(decay, def->from);
}

bool settle_decay_tune(settle_decay *decay, const settle_decay_def *def) {
    if (!decay_can_tune(def)) {
        return false;
    }
    decay->def = *def;
    return true;
}

bool settle_decay_set_target(settle_decay *decay, const double *to) {
    if (!is_vector(to, decay->dimensions)) {
        return false;
    }
    double *at = decay->target.at;
    for (int i = 0; i < decay->dimensions; i++) {
        at[i] = retarget(to[i], at[i], decay->x[i], decay->def.wrap);
    }
    return true;
}

bool settle_decay_set_target_velocity(settle_decay *decay, const double *velocity) {
    if (!is_vector(velocity, decay->dimensions)) {
        return false;
    }
    copy_vector(decay->target.velocity, velocity, decay->dimensions);
    return true;
}

bool settle_decay_place(settle_decay *decay, const double *x) {
    if (!is_vector(x, decay->dimensions)) {
        return false;
    }
    copy_vector(decay->x, x, decay->dimensions);
    for (int i = 0; i < decay->dimensions; i++) {
        decay->target.at[i] = unwrap(decay->target.at[i], x[i], decay->def.wrap);
    }
    return true;
}

/* It is solved exactly, so the frame rate shows only as rounding. */
bool settle_decay_step(settle_decay *decay, double dt) {
    if (!is_step(dt)) {
        return false;
    }
    for (int i = 0; i < decay->dimensions; i++) {
        decay_move(decay, i, decay->target.at[i] + decay->target.velocity[i] * dt, dt);
    }
    return true;
}

bool settle_decay_follow(settle_decay *decay, const double *to, double dt) {
    if (!is_vector(to, decay->dimensions) || !is_step(dt)) {
        return false;
    }
    for (int i = 0; i < decay->dimensions; i++) {
        double from = decay->target.at[i];
        decay_move(decay, i, retarget(to[i], from, dt > 0 ? from : decay->x[i], decay->def.wrap),
                   dt);
        decay->target.velocity[i] = 0;
    }
    return true;
}

bool settle_decay_at_rest(const settle_decay *decay, double tolerance) {
    double square = 0;
    for (int i = 0; i < decay->dimensions; i++) {
        if (decay->target.velocity[i] != 0) {
            return false;
        }
        square += pow(decay->target.at[i] - decay->x[i], 2);
    }
    return sqrt(square) <= tolerance;
}
