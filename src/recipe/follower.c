#include "recipe/follower.h"

#include "base/warnings.h"
#include "motion/spring.h"

void target_outlook(double *rest, const settle_target *target, double lag) {
    for (int i = 0; i < 3; i++) {
        bool still = target->velocity[i] == 0;
        rest[i] = still ? target->at[i] : NAN;
        rest[3 + i] = target->velocity[i] * lag;
    }
}

double fading_stride(double rate, double elapsed) {
    return (1 / rate + elapsed) / 8;
}

double oscillator_stride(const settle_oscillator *o, double elapsed) {
    double stride = fading_stride(o->omega * fmax(1, 2 * o->zeta), elapsed);
    bool ringing = o->zeta < 1 && o->slow_rate * elapsed < 50;
    return ringing ? fmin(stride, 2 * SETTLE_PI / o->root_gap / 16) : stride;
}

double spring_stride(const settle_spring *spring) {
    return oscillator_stride(&spring->oscillator, spring->clock.seconds);
}

/* The energy bounds how fast it can get. */
double curved_spring_stride(const settle_spring *spring) {
    const settle_oscillator *o = &spring->oscillator;
    double pull = o->omega / fmax(1, 2 * o->zeta) * fabs(spring->target.at[0] - spring->x[0]);
    double fastest = fabs(spring->v[0]) + pull + fabs(spring->target.velocity[0]);
    return fmin(spring_stride(spring), 0.25 / fastest);
}

double spring_acceleration(const settle_spring *spring, int axis) {
    double omega = spring->oscillator.omega;
    return omega * (omega * (spring->target.at[axis] - spring->x[axis]) -
                    2 * spring->oscillator.zeta * spring->v[axis]);
}

static bool rings_for_ever(const settle_spring *spring, int axis) {
    return spring->oscillator.zeta == 0 && (spring->x[axis] != spring->target.at[axis] ||
                                            spring->v[axis] != spring->target.velocity[axis]);
}

double spring_rest(const settle_spring *spring, int axis) {
    return spring_final_velocity(spring, axis) == 0 ? spring->target.at[axis] : NAN;
}

double spring_final_velocity(const settle_spring *spring, int axis) {
    return rings_for_ever(spring, axis) ? NAN : spring->target.velocity[axis];
}

void spring_target_outlook(double *rest, const settle_spring *spring) {
    target_outlook(rest, &spring->target, spring->oscillator.lag);
    for (int i = 0; i < 3; i++) {
        rest[3 + i] = rings_for_ever(spring, i) ? NAN : rest[3 + i];
    }
}

void spring_slide(settle_spring *spring, const double *to) {
    if (target_set(&spring->target, spring->dimensions, to, spring->target.at, spring->wrap)) {
        spring_restart(spring);
    }
}

double spring_period(const settle_spring *spring) {
    bool steady = spring->oscillator.zeta == 0 && length(spring->target.velocity, 3) == 0;
    return steady ? 2 * SETTLE_PI / spring->oscillator.omega : 0;
}

void warn_of_scalar_smoothdamp(const settle_target *target, int dimensions, const double *x,
                               const double *v, double dt) {
    if (dt > 0 && dimensions == 1 && x[0] == target->at[0] + target->velocity[0] * dt && v[0] < 0) {
        warning("smoothdamp follows Unity's vector version, which moves off its target here; the "
                "scalar Mathf.SmoothDamp stays on it");
    }
}
