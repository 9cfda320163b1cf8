/* A damped spring in 1 to 3 dimensions. The solution is in oscillator.h. */
#include "motion/spring.h"

settle_spring_def settle_spring_defaults(void) {
    settle_spring_def def = {1, 2 / 0.3, 1, 0, {0, 0, 0}, {0, 0, 0}};
    return def;
}

bool settle_spring_init(settle_spring *spring, const settle_spring_def *def) {
    if (!is_vector(def->from, def->dimensions) || !is_vector(def->velocity, def->dimensions) ||
        !spring_can_tune(def)) {
        return false;
    }
    memset(spring, 0, sizeof *spring);
    spring->dimensions = def->dimensions;
    spring->oscillator = settle_oscillator_make(def->omega, def->damping_ratio);
    spring->wrap = def->wrap;
    copy_vector(spring->target.at, def->from, def->dimensions);
    return settle_spring_place(spring, def->from, def->velocity);
}

bool settle_spring_tune(settle_spring *spring, const settle_spring_def *def) {
    if (!spring_can_tune(def)) {
        return false;
    }
    target_change_wrap(&spring->target, spring->wrap, def->wrap);
    spring->wrap = def->wrap;
    if (def->omega != spring->oscillator.omega || def->damping_ratio != spring->oscillator.zeta) {
        spring->oscillator = settle_oscillator_make(def->omega, def->damping_ratio);
        spring_restart(spring);
    }
    return true;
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
    if (update_vector(spring->target.velocity, velocity, spring->dimensions)) {
        spring_restart(spring);
    }
    return true;
}

bool settle_spring_kick(settle_spring *spring, const double *added_velocity) {
    double v[3] = {0, 0, 0};
    for (int i = 0; i < spring->dimensions; i++) {
        v[i] = spring->v[i] + added_velocity[i];
    }
    if (!is_vector(v, spring->dimensions)) {
        return false;
    }
    copy_vector(spring->v, v, spring->dimensions);
    spring_restart(spring);
    return true;
}

bool settle_spring_place(settle_spring *spring, const double *x, const double *v) {
    if (!is_vector(x, spring->dimensions) || !is_vector(v, spring->dimensions)) {
        return false;
    }
    copy_vector(spring->x, x, spring->dimensions);
    copy_vector(spring->v, v, spring->dimensions);
    target_rewrap(&spring->target, spring->dimensions, spring->x, spring->wrap);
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

/* This is `follow` for any arguments and any state. */
static bool spring_follow_any(settle_spring *spring, const double *to, double dt) {
    settle_target *target = &spring->target;
    if (!is_vector(to, spring->dimensions) || !is_step(dt)) {
        return false;
    }
    if (dt == 0) {
        const double still[3] = {0, 0, 0};
        return settle_spring_set_target(spring, to) &&
               settle_spring_set_target_velocity(spring, still);
    }
    if (!target_set_off(target, spring->dimensions, to, spring->wrap, dt)) {
        return settle_spring_step(spring, dt);
    }
    settle_response r = settle_oscillator_response(&spring->oscillator, dt);
    for (int i = 0; i < spring->dimensions; i++) {
        double x = spring->x[i];
        double v = spring->v[i];
        spring->x[i] = response_position(&r, x, v, target->origin[i], target->velocity[i]);
        spring->v[i] = response_velocity(&r, target->origin[i] - x, v, target->velocity[i]);
    }
    target_stop(target);
    spring_restart(spring);
    return true;
}

/* Moves one axis through a brief frame, in which its target goes straight to `to`. */
static inline void spring_follow_axis(settle_spring *spring, int i, double to, double dt,
                                      settle_brief b) {
    double omega = spring->oscillator.omega;
    double z = omega * dt;
    double x = spring->x[i];
    double v = spring->v[i];
    double gap = spring->target.at[i] - x;
    double move = to - spring->target.at[i];
    spring->x[i] = x + (z * z * (gap * b.b2 + move * b.b3) + v * dt * b.b1);
    spring->v[i] = omega * z * (gap * b.b1 + move * b.b2) + v * b.b0;
    spring->target.at[i] = to;
}

/* The usual frame is brief, and its target has moved and does not wrap. */
bool settle_spring_follow(settle_spring *spring, const double *to, double dt) {
    double zeta = spring->oscillator.zeta;
    double z = spring->oscillator.omega * dt;
    if (!(z <= 1 && dt >= 1 / SETTLE_MAX_VALUE && dt <= SETTLE_MAX_DT) || spring->wrap > 0) {
        return spring_follow_any(spring, to, dt);
    }
    int dimensions = spring->dimensions;
    if (dimensions == 1 && zeta == 1 && is_value(to[0]) && to[0] != spring->target.at[0]) {
        spring_follow_axis(spring, 0, to[0], dt, brief_critical(z));
        spring_stop_and_restart(spring);
        return true;
    }
    if (!is_vector(to, dimensions) || same_vector(to, spring->target.at, dimensions) ||
        (zeta > 1 && 2 * zeta * z > 1)) {
        return spring_follow_any(spring, to, dt);
    }
    settle_brief b = zeta == 1 ? brief_critical(z) : brief_damped(z, zeta);
    for (int i = 0; i < dimensions; i++) {
        spring_follow_axis(spring, i, to[i], dt, b);
    }
    spring_stop_and_restart(spring);
    return true;
}

/* The energy gap^2 + (v / omega)^2 never grows, so its root bounds the gap from now on. */
bool settle_spring_at_rest(const settle_spring *spring, double tolerance) {
    double gap = distance_between(spring->x, spring->target.at, 3);
    double coast = length(spring->v, 3) / spring->oscillator.omega;
    return target_is_still(&spring->target) && sqrt(gap * gap + coast * coast) <= tolerance;
}
