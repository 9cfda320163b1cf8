/* A damped spring in 1 to 3 dimensions. The solution is in oscillator.h. */
#include "motion/spring.h"
#include "motion/target.h"

#include <string.h>

static void spring_restart(settle_spring *spring) {
    copy_vector(spring->x0, spring->x, 3);
    copy_vector(spring->v0, spring->v, 3);
    target_restart(&spring->target);
    clock_restart(&spring->clock);
}

settle_spring_def settle_spring_defaults(void) {
    settle_spring_def def;
    memset(&def, 0, sizeof def);
    def.dimensions = 1;
    def.omega = 2 / 0.3;
    def.damping_ratio = 1;
    return def;
}

bool settle_spring_init(settle_spring *spring, const settle_spring_def *def) {
    if (!is_vector(def->from, def->dimensions) || !is_vector(def->velocity, def->dimensions) ||
        !is_positive(def->omega) || !is_amount(def->damping_ratio) ||
        !(def->wrap == 0 || is_positive(def->wrap))) {
        return false;
    }
    memset(spring, 0, sizeof *spring);
    spring->dimensions = def->dimensions;
    spring->oscillator = settle_oscillator_make(def->omega, def->damping_ratio);
    spring->wrap = def->wrap;
    copy_vector(spring->target.at, def->from, def->dimensions);
    return settle_spring_place(spring, def->from, def->velocity);
}

bool settle_spring_set_target(settle_spring *spring, const double *to) {
    if (!is_vector(to, spring->dimensions)) {
        return false;
    }
    if (target_set(&spring->target, spring->dimensions, to, spring->x, spring->wrap)) {
        spring_restart(spring);
    }
    return true;
}

bool settle_spring_set_target_velocity(settle_spring *spring, const double *velocity) {
    if (!is_vector(velocity, spring->dimensions)) {
        return false;
    }
    if (!same_vector(spring->target.velocity, velocity, spring->dimensions)) {
        copy_vector(spring->target.velocity, velocity, spring->dimensions);
        spring_restart(spring);
    }
    return true;
}

bool settle_spring_kick(settle_spring *spring, const double *added_velocity) {
    double v[3] = {0, 0, 0};
    for (int i = 0; i < spring->dimensions; i++) {
        v[i] = spring->v[i] + added_velocity[i];
    }
    return settle_spring_place(spring, spring->x, v);
}

bool settle_spring_place(settle_spring *spring, const double *x, const double *v) {
    if (!is_vector(x, spring->dimensions) || !is_vector(v, spring->dimensions)) {
        return false;
    }
    copy_vector(spring->x, x, spring->dimensions);
    copy_vector(spring->v, v, spring->dimensions);
    spring_restart(spring);
    return true;
}

bool settle_spring_step(settle_spring *spring, double dt) {
    if (!clock_advance(&spring->clock, dt)) {
        return dt == 0;
    }
    settle_response r = settle_oscillator_response(&spring->oscillator, spring->clock.seconds);
    spring_respond(spring, &r);
    return true;
}
