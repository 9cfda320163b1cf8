/* A spring's terms. settle-engines(7) says how each engine's formula is known. */
#include "motion/oscillator.h"
#include "recipe/formulas/given.h"
#include "recipe/formulas/terms.h"

#define FULL_CIRCLE (2 * SETTLE_PI)

/* In the order of the names of `preset`. The first three are SwiftUI's duration and bounce, and the
 * rest are stiffness, damping and mass. */
#define SWIFTUI_PRESETS 3
static const double spring_presets[12][3] = {
    {0.5, 0, 0},  {0.5, 0.15, 0}, {0.5, 0.3, 0}, {170, 26, 1},  {120, 14, 1}, {180, 12, 1},
    {210, 20, 1}, {280, 60, 1},   {280, 120, 1}, {900, 120, 4}, {900, 90, 4}, {900, 110, 4}};

static double bounce_of_ratio(double zeta) {
    return zeta <= 1 ? 1 - zeta : 1 / zeta - 1;
}

static double motion_ratio(double zeta) {
    return clamp(zeta, MOTION_LEAST_RATIO, 1 / MOTION_LEAST_RATIO);
}

/* A phase is omega times a duration. For an overdamped spring Motion raises the phase, until as
 * much of the way is left at the end as a critically damped spring leaves at `critical`. */
static double overdamped_phase(double zeta, double critical) {
    double low = critical;
    double high = 4 * zeta * critical;
    double left = (1 + critical) * exp(-critical);
    settle_oscillator oscillator = settle_oscillator_make(1, zeta);
    for (int i = 0; i < 64; i++) {
        double middle = (low + high) / 2;
        if (settle_oscillator_response(&oscillator, middle).left > left) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

static double visual_phase(double zeta) {
    return zeta > 1 ? overdamped_phase(zeta, FULL_CIRCLE / 1.2) : FULL_CIRCLE / 1.2;
}

/* At Motion's `duration` a thousandth of the way is left. For a phase p, it takes what is left to
 * be (1 + p) e^-p at critical damping, and z / sqrt(1 - z^2) e^-zp below it. It solves that by 11
 * Newton steps from p = 5, which stop short for a bounce below 1e-6, so these are the same steps.
 */
static double duration_phase(double zeta) {
    double phase = 5;
    for (int i = 0; i < 11; i++) {
        if (zeta < 1) {
            phase += (1 - 0.001 * sqrt(1 - zeta * zeta) / zeta * exp(zeta * phase)) / zeta;
        } else {
            phase += (1 + phase - 0.001 * exp(phase)) / phase;
        }
    }
    return zeta > 1 ? overdamped_phase(zeta, phase) : phase;
}

/* Presets and Origami's numbers stand for other terms. */
static void expand_spring_terms(Terms *t) {
    if (t->preset >= SWIFTUI_PRESETS) {
        t->stiffness = spring_presets[(int)t->preset][0];
        t->damping = spring_presets[(int)t->preset][1];
        t->mass = spring_presets[(int)t->preset][2];
    } else if (is_stated(t->preset)) {
        t->response = spring_presets[(int)t->preset][0];
        t->bounce = spring_presets[(int)t->preset][1];
    } else if (is_stated(t->origami_tension) && is_stated(t->origami_friction)) {
        t->stiffness = 3.62 * (t->origami_tension - 30) + 194;
        t->damping = greater(0, 3 * (t->origami_friction - 8) + 25);
    }
    t->mass = or_else(t->mass, 1);
}

static double spring_ratio_of(const Terms *t) {
    if (is_stated(t->damping)) {
        return t->damping / (2 * sqrt(t->stiffness * t->mass));
    }
    if (is_stated(t->bounce)) {
        return settle_damping_ratio_from_bounce(t->bounce);
    }
    if (is_stated(t->motion_bounce)) {
        return motion_ratio(settle_damping_ratio_from_bounce(t->motion_bounce));
    }
    return is_stated(t->critical_smooth_time) ? 1 : t->damping_ratio;
}

static double spring_omega_of(const Terms *t) {
    if (is_stated(t->frequency)) {
        return settle_omega_from_frequency(t->frequency);
    }
    if (is_stated(t->response)) {
        return FULL_CIRCLE / t->response;
    }
    if (is_stated(t->stiffness)) {
        return sqrt(t->stiffness / t->mass);
    }
    if (is_stated(t->holden_halflife)) {
        return 2 * SETTLE_LN2 / (t->damping_ratio * t->holden_halflife);
    }
    if (is_stated(t->motion_visual_duration)) {
        return visual_phase(t->damping_ratio) / t->motion_visual_duration;
    }
    if (is_stated(t->motion_duration)) {
        return duration_phase(t->damping_ratio) / t->motion_duration;
    }
    double smooth_time = or_else(t->smooth_time, t->critical_smooth_time);
    return or_else(t->omega, settle_omega_from_smooth_time(smooth_time));
}

void resolve_spring(Terms *t) {
    expand_spring_terms(t);
    t->damping_ratio = spring_ratio_of(t);
    t->omega = spring_omega_of(t);
}

/* Terms that cannot give this damping ratio get the nearest that they can. */
void spell_spring(Terms *t) {
    double zeta = t->damping_ratio;
    t->smooth_time = 2 / t->omega;
    t->critical_smooth_time = t->smooth_time;
    t->frequency = t->omega / FULL_CIRCLE;
    t->response = FULL_CIRCLE / t->omega;
    t->bounce = bounce_of_ratio(zeta);
    t->mass = 1;
    t->stiffness = t->omega * t->omega;
    t->damping = 2 * zeta * t->omega;
    t->origami_tension = (t->stiffness - 194) / 3.62 + 30;
    t->origami_friction = (t->damping - 25) / 3 + 8;
    t->holden_halflife = 2 * SETTLE_LN2 / (zeta * t->omega);
    /* Motion's duration jumps at a bounce of 0, so a rounding error must not cross it. */
    double played = fabs(zeta - 1) < 1e-12 ? 1 : motion_ratio(zeta);
    t->motion_bounce = bounce_of_ratio(played);
    t->motion_visual_duration = visual_phase(played) / t->omega;
    t->motion_duration = duration_phase(played) / t->omega;
}
