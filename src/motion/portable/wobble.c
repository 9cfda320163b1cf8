/* A spring whose energy is capped at each hit. x^2 + (v / omega)^2 never grows between hits, so
 * capping it at max^2 bounds x for good. */
#include "motion/portable/response.h"

typedef struct settle_wobble {
    double x;        /* The offset from rest. */
    double velocity; /* In units/s. */
    /* private */
    settle_wobble_def def;
} settle_wobble;

static bool wobble_can_tune(const settle_wobble_def *def) {
    return is_positive(2 * SETTLE_PI * def->frequency) && is_amount(def->damping_ratio) &&
           is_amount(def->max);
}

/* Moves to x, with as much of the velocity as keeps it within the bound. */
static void wobble_cap(settle_wobble *wobble, double x, double velocity) {
    double bound = wobble->def.max;
    double at = clamp(x, -bound, bound);
    double limit = 2 * SETTLE_PI * wobble->def.frequency * sqrt((bound - at) * (bound + at));
    wobble->x = at;
    wobble->velocity = clamp(velocity, -limit, limit);
}

bool settle_wobble_init(settle_wobble *wobble, const settle_wobble_def *def) {
    if (!wobble_can_tune(def)) {
        return false;
    }
    memset(wobble, 0, sizeof *wobble);
    wobble->def = *def;
    return true;
}

bool settle_wobble_tune(settle_wobble *wobble, const settle_wobble_def *def) {
    if (!wobble_can_tune(def)) {
        return false;
    }
    bool changed = def->frequency != wobble->def.frequency || def->max != wobble->def.max;
    wobble->def = *def;
    if (changed) {
        wobble_cap(wobble, wobble->x, wobble->velocity);
    }
    return true;
}

bool settle_wobble_hit(settle_wobble *wobble, double size) {
    if (!is_value(size)) {
        return false;
    }
    wobble_cap(wobble, wobble->x, wobble->velocity + size * 2 * SETTLE_PI * wobble->def.frequency);
    return true;
}

bool settle_wobble_place(settle_wobble *wobble, double x, double velocity) {
    if (!is_value(x) || !is_value(velocity)) {
        return false;
    }
    wobble_cap(wobble, x, velocity);
    return true;
}

bool settle_wobble_step(settle_wobble *wobble, double dt) {
    if (!is_step(dt)) {
        return false;
    }
    const settle_wobble_def *def = &wobble->def;
    double omega = 2 * SETTLE_PI * def->frequency;
    double v = wobble->velocity;
    settle_response r;
    response_solve(&r, omega, def->damping_ratio, dt);
    double x = wobble->x * (1 - r.step) + v * r.impulse;
    wobble->velocity -=
        omega * (omega * wobble->x + 2 * def->damping_ratio * v) * r.impulse + v * r.step;
    wobble->x = clamp(x, -def->max, def->max); /* Rounding may exceed it. */
    return true;
}
