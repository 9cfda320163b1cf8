/* x = from + (to - from) curve(elapsed / time). A new target starts again from the present x.
 * A logarithmic tween is x = from (to / from)^curve, so that doubling takes as long as halving. */
#include "motion/tween.h"

static bool ease_can_hold(const settle_ease_def *def, double x) {
    return def->logarithmic ? is_positive(x) : is_value(x);
}

static bool ease_can_tune(const settle_ease_def *def) {
    const double *handles = def->bezier;
    bool handles_valid = is_within(handles[0], 0, 1) && is_value(handles[1]) &&
                         is_within(handles[2], 0, 1) && is_value(handles[3]);
    return is_positive(def->time) && is_within((int)def->family, 0, SETTLE_EASE_BEZIER) &&
           is_within((int)def->mode, 0, SETTLE_EASE_IN_OUT) &&
           (def->family != SETTLE_EASE_BEZIER || handles_valid);
}

settle_ease_def settle_ease_defaults(void) {
    settle_ease_def def = {1,    0, SETTLE_EASE_CUBIC, SETTLE_EASE_IN_OUT, {0.25, 0.1, 0.25, 1},
                           false};
    return def;
}

bool settle_ease_init(settle_ease *ease, const settle_ease_def *def) {
    if (!ease_can_tune(def) || !ease_can_hold(def, def->from)) {
        return false;
    }
    memset(ease, 0, sizeof *ease);
    ease->def = *def;
    ease->next = *def;
    return settle_ease_place(ease, def->from);
}

/* A tween that changed its curve on the way would jump, so the one under way keeps its own. */
bool settle_ease_tune(settle_ease *ease, const settle_ease_def *def) {
    if (!ease_can_tune(def) || !ease_can_hold(def, ease->to)) {
        return false;
    }
    ease->next = *def;
    return true;
}

bool settle_ease_place(settle_ease *ease, double x) {
    if (!ease_can_hold(&ease->next, x)) {
        return false;
    }
    ease->x = x;
    ease->to = x;
    ease->done = true;
    return true;
}

bool settle_ease_set_target(settle_ease *ease, double to) {
    if (!ease_can_hold(&ease->next, to) || (ease->next.logarithmic && !is_positive(ease->x))) {
        return false;
    }
    if (to != ease->to) {
        ease->def = ease->next;
        ease->def.from = ease->x;
        ease->to = to;
        ease->done = false;
        clock_restart(&ease->clock);
    }
    return true;
}

bool settle_ease_step(settle_ease *ease, double dt) {
    if (!clock_advance(&ease->clock, dt)) {
        return dt == 0;
    }
    const settle_ease_def *def = &ease->def;
    double t = ease->clock.seconds;
    ease->done = ease->done || has_reached(t, def->time);
    if (ease->done) {
        ease->x = ease->to;
        return true;
    }
    double share = settle_tween(def, t / def->time).value;
    ease->x = def->logarithmic ? clamp(def->from * pow(ease->to / def->from, share),
                                       1 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE)
                               : def->from + (ease->to - def->from) * share;
    return true;
}
