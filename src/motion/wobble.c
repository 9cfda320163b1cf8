/* A spring whose energy is capped at each hit. x^2 + (v / omega)^2 never grows between hits, so
 * capping it at max^2 bounds x for good. */
#include "motion/maths.h"

static void wobble_show(settle_wobble *wobble) {
    wobble->x = clamp(wobble->spring.x[0], -wobble->max, wobble->max); /* Rounding may exceed it. */
    wobble->velocity = wobble->spring.v[0];
}

static settle_spring_def wobble_spring(const settle_wobble_def *def) {
    double omega = 2 * SETTLE_PI * def->frequency;
    settle_spring_def spring = {1, omega, def->damping_ratio, 0, {0, 0, 0}, {0, 0, 0}};
    return spring;
}

/* Restarts from x with as much of the velocity as keeps it within the bound. */
static bool wobble_restart(settle_wobble *wobble, double x, double velocity) {
    double at = clamp(x, -wobble->max, wobble->max);
    double limit = wobble->omega * sqrt((wobble->max - at) * (wobble->max + at));
    double position[3] = {at, 0, 0};
    double cut[3] = {clamp(velocity, -limit, limit), 0, 0};
    bool accepted = settle_spring_place(&wobble->spring, position, cut);
    wobble_show(wobble);
    return accepted;
}

settle_wobble_def settle_wobble_defaults(void) {
    settle_wobble_def def = {4, 0.15, 1};
    return def;
}

bool settle_wobble_init(settle_wobble *wobble, const settle_wobble_def *def) {
    settle_spring_def spring = wobble_spring(def);
    if (!is_amount(def->max) || !settle_spring_init(&wobble->spring, &spring)) {
        return false;
    }
    wobble->max = def->max;
    wobble->omega = spring.omega;
    wobble_show(wobble);
    return true;
}

bool settle_wobble_tune(settle_wobble *wobble, const settle_wobble_def *def) {
    settle_spring_def spring = wobble_spring(def);
    bool changed = spring.omega != wobble->omega || def->max != wobble->max;
    if (!is_amount(def->max) || (changed && !is_value(wobble->velocity)) ||
        !settle_spring_tune(&wobble->spring, &spring)) {
        return false;
    }
    wobble->max = def->max;
    wobble->omega = spring.omega;
    return !changed || wobble_restart(wobble, wobble->x, wobble->velocity);
}

bool settle_wobble_hit(settle_wobble *wobble, double size) {
    return is_value(size) &&
           wobble_restart(wobble, wobble->x, wobble->velocity + size * wobble->omega);
}

bool settle_wobble_place(settle_wobble *wobble, double x, double velocity) {
    return is_value(x) && is_value(velocity) && wobble_restart(wobble, x, velocity);
}

bool settle_wobble_step(settle_wobble *wobble, double dt) {
    bool accepted = settle_spring_step(&wobble->spring, dt);
    wobble_show(wobble);
    return accepted;
}
