/* A spring whose energy is capped at each hit. x^2 + (v / omega)^2 never grows between hits, so
 * holding it to max^2 bounds x for good. */
#include "motion/maths.h"

static void wobble_show(settle_wobble *wobble) {
    wobble->x = clamp(wobble->spring.x[0], -wobble->max, wobble->max); /* against rounding */
    wobble->velocity = wobble->spring.v[0];
}

settle_wobble_def settle_wobble_defaults(void) {
    settle_wobble_def def = {4, 0.15, 1};
    return def;
}

bool settle_wobble_init(settle_wobble *wobble, const settle_wobble_def *def) {
    settle_spring_def spring = settle_spring_defaults();
    spring.omega = 2 * SETTLE_PI * def->frequency;
    spring.damping_ratio = def->damping_ratio;
    if (!is_amount(def->max) || !settle_spring_init(&wobble->spring, &spring)) {
        return false;
    }
    wobble->max = def->max;
    wobble_show(wobble);
    return true;
}

bool settle_wobble_hit(settle_wobble *wobble, double size) {
    double omega = wobble->spring.oscillator.omega;
    double limit = omega * sqrt((wobble->max - wobble->x) * (wobble->max + wobble->x));
    double velocity = clamp(wobble->velocity + size * omega, -limit, limit);
    if (!is_value(size) || !settle_spring_place(&wobble->spring, &wobble->x, &velocity)) {
        return false;
    }
    wobble_show(wobble);
    return true;
}

bool settle_wobble_step(settle_wobble *wobble, double dt) {
    bool accepted = settle_spring_step(&wobble->spring, dt);
    wobble_show(wobble);
    return accepted;
}
