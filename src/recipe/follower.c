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

void body_euler(Body *body, double dt) {
    double omega = body->omega;
    for (int i = 0; i < body->dimensions; i++) {
        double pull = omega * omega * (body->to[i] - body->x[i]);
        body->v[i] += (pull - 2 * body->zeta * omega * body->v[i]) * dt;
        body->x[i] += body->v[i] * dt;
    }
}

/* The critically damped solution, with a cubic standing in for e^r. `gap` is x less the target. */
static void gems_step(Body *body, const double *gap, double dt) {
    double r = body->omega * dt;
    double kept = 1 / (1 + r + 0.48 * r * r + 0.235 * r * r * r);
    for (int i = 0; i < 3; i++) {
        double drift = (body->v[i] + body->omega * gap[i]) * dt;
        body->v[i] = (body->v[i] - body->omega * drift) * kept;
        body->x[i] = body->x[i] - gap[i] + (gap[i] + drift) * kept;
    }
}

static void find_gap(const Body *body, double *gap) {
    for (int i = 0; i < 3; i++) {
        gap[i] = body->x[i] - body->to[i];
    }
}

void body_gems(Body *body, double dt) {
    double gap[3];
    find_gap(body, gap);
    gems_step(body, gap, dt);
}

void body_smoothdamp_limited(Body *body, double max_speed, double dt) {
    double before[3];
    double limited[3];
    double after[3];
    find_gap(body, before);
    find_gap(body, limited);
    if (body->dimensions == 1 && before[0] == 0 && body->v[0] < 0) {
        warning("smoothdamp follows Unity's vector version, which moves off its target here; the "
                "scalar Mathf.SmoothDamp stays on it");
    }
    shorten(limited, 3, max_speed * 2 / body->omega);
    gems_step(body, limited, dt);
    find_gap(body, after);
    bool passed = dot(before, after, 3) < 0;
    for (int i = 0; passed && i < 3; i++) {
        body->x[i] = body->to[i];
        body->v[i] = 0;
    }
}

void body_smoothdamp(Body *body, double dt) {
    body_smoothdamp_limited(body, INFINITY, dt);
}

bool spring_step_by(settle_spring *spring, BodyStep *step, double dt) {
    if (dt == 0) {
        return true;
    }
    Body body = {.dimensions = spring->dimensions,
                 .omega = spring->oscillator.omega,
                 .zeta = spring->oscillator.zeta};
    copy_vector(body.x, spring->x, 3);
    copy_vector(body.v, spring->v, 3);
    settle_spring_step(spring, dt); /* this moves the target; the rest is overwritten */
    copy_vector(body.to, spring->target.at, 3);
    step(&body, dt);
    copy_vector(spring->x, body.x, 3);
    copy_vector(spring->v, body.v, 3);
    spring_restart(spring);
    return is_vector(body.x, 3) && is_vector(body.v, 3);
}
