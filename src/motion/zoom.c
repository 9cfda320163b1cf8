/* The logarithm of the scale is on a spring. So doubling takes as long as halving, and no bounce
 * can reach 0. */
#include "motion/maths.h"

static bool zoom_can_tune(const settle_zoom_def *def) {
    return is_positive(def->omega) && is_amount(def->damping_ratio) && is_amount(def->min) &&
           def->max >= greater(def->min, 1 / SETTLE_MAX_VALUE) && is_positive(def->notch_factor);
}

static settle_spring_def zoom_spring(const settle_zoom_def *def, double from) {
    settle_spring_def spring = {1, def->omega, def->damping_ratio, 0, {log(from), 0, 0}, {0, 0, 0}};
    return spring;
}

static double zoom_limit(const settle_zoom *zoom, double to) {
    return clamp(clamp(to, zoom->min, zoom->max), 1 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE);
}

static bool zoom_aim(settle_zoom *zoom, double to) {
    zoom->target = zoom_limit(zoom, to);
    double logarithm[1] = {log(zoom->target)};
    return settle_spring_set_target(&zoom->spring, logarithm);
}

/* It is measured from the target, so that it comes to rest exactly there. */
static void zoom_read(settle_zoom *zoom) {
    double x = zoom->target * exp(zoom->spring.x[0] - zoom->spring.target.at[0]);
    zoom->x = clamp(x, 1 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE);
}

settle_zoom_def settle_zoom_defaults(void) {
    settle_zoom_def def = {2 / 0.2, 1, 0, INFINITY, 1.2, 1};
    return def;
}

bool settle_zoom_init(settle_zoom *zoom, const settle_zoom_def *def) {
    if (!zoom_can_tune(def) || !is_positive(def->from)) {
        return false;
    }
    settle_spring_def spring = zoom_spring(def, def->from);
    memset(zoom, 0, sizeof *zoom);
    zoom->x = def->from;
    zoom->target = def->from;
    return settle_spring_init(&zoom->spring, &spring) && settle_zoom_tune(zoom, def);
}

bool settle_zoom_tune(settle_zoom *zoom, const settle_zoom_def *def) {
    if (!zoom_can_tune(def)) {
        return false;
    }
    settle_spring_def spring = zoom_spring(def, zoom->x);
    zoom->min = def->min;
    zoom->max = def->max;
    zoom->notch_factor = def->notch_factor;
    return settle_spring_tune(&zoom->spring, &spring) && zoom_aim(zoom, zoom->target);
}

bool settle_zoom_set_target(settle_zoom *zoom, double to) {
    return is_positive(to) && zoom_aim(zoom, to);
}

bool settle_zoom_notch(settle_zoom *zoom, double notches) {
    return is_value(notches) && zoom_aim(zoom, zoom->target * pow(zoom->notch_factor, notches));
}

bool settle_zoom_place(settle_zoom *zoom, double x) {
    if (!is_positive(x)) {
        return false;
    }
    double logarithm[1] = {log(x)};
    double still[1] = {0};
    zoom->x = x;
    return settle_spring_place(&zoom->spring, logarithm, still);
}

bool settle_zoom_step(settle_zoom *zoom, double dt) {
    if (dt == 0 || !settle_spring_step(&zoom->spring, dt)) {
        return dt == 0;
    }
    zoom_read(zoom);
    return true;
}

bool settle_zoom_follow(settle_zoom *zoom, double to, double dt) {
    if (!is_positive(to) || !is_step(dt)) {
        return false;
    }
    if (dt == 0) {
        return zoom_aim(zoom, to);
    }
    zoom->target = zoom_limit(zoom, to);
    double logarithm[1] = {log(zoom->target)};
    settle_spring_follow(&zoom->spring, logarithm, dt);
    zoom_read(zoom);
    return true;
}

bool settle_zoom_at_rest(const settle_zoom *zoom, double tolerance) {
    return settle_spring_at_rest(&zoom->spring, tolerance);
}
