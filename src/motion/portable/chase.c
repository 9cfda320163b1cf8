/* The lead point p = x + v / omega heads straight for the target, and x decays toward p:
 *
 *     p' = limit(omega (target - p))        x' = omega (p - x)
 *
 * So the speed is an average of limited velocities, and never passes the limit. While the target is
 * within reach of p, which is max_speed / omega, this is the critically damped spring. */
#include "motion/chase.h"
#include "motion/flow.h"
#include "motion/portable/goal.h"
#include "motion/portable/response.h"

typedef struct settle_chase {
    double x[3]; /* The current position. */
    double v[3]; /* The velocity, in units/s. */
    settle_goal target;
    /* private */
    int dimensions;
    double omega, max_speed, reach, wrap;
    double u[3];    /* The target's velocity during this step. */
    double gap0[3]; /* From p to the target, when this part of the step began. */
    bool is_outrun; /* The target has pulled out of reach, so it cannot be caught. */
} settle_chase;

/* Measures the gap at t seconds into the step. */
static void chase_measure(settle_chase *chase, double t) {
    for (int i = 0; i < 3; i++) {
        chase->gap0[i] =
            chase->target.at[i] + chase->u[i] * t - chase->x[i] - chase->v[i] / chase->omega;
    }
}

/* Within reach, it is a critically damped spring. It returns the seconds that it took, up to
 * `time`. */
static double chase_move_freely(settle_chase *chase, double time) {
    double t = lesser(time, chase_time_to_limit(chase->gap0, chase->u, chase->omega, chase->reach));
    double risen = rise(chase->omega * t);
    /* The travel for each unit of its own velocity, of the gap, and of the target's velocity. */
    double impulse = (1 - risen) * t;
    double step = risen - chase->omega * impulse;
    double ramp = t - impulse - 2 * step / chase->omega;
    for (int i = 0; i < 3; i++) {
        double v = chase->v[i];
        double gap = chase->gap0[i] + v / chase->omega;
        chase->x[i] += gap * step + v * impulse + chase->u[i] * ramp;
        chase->v[i] +=
            chase->omega * (chase->omega * gap - 2 * v) * impulse + (chase->u[i] - v) * step;
    }
    return t;
}

/* Out of reach of a resting target, the velocity decays toward full speed. It returns the seconds
 * that it took, up to `time`. */
static double chase_move_straight(settle_chase *chase, double time) {
    double distance = length(chase->gap0, 3);
    double t = lesser(time, (distance - chase->reach) / chase->max_speed);
    double share = rise(chase->omega * t);
    for (int i = 0; i < 3; i++) {
        double full = chase->gap0[i] * chase->max_speed / distance;
        chase->x[i] += full * t + (chase->v[i] - full) * share / chase->omega;
        chase->v[i] += (full - chase->v[i]) * share;
    }
    return t;
}

/* The gap during a pursuit. The first three numbers of y are p's travel, and the rest v / omega. */
static void chase_gap(const settle_chase *chase, double t, const double *y, double *gap) {
    for (int i = 0; i < 3; i++) {
        gap[i] = chase->gap0[i] + chase->u[i] * t - y[i];
    }
}

static void chase_rates(const void *owner, double t, const double *y, double *dy) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    chase_gap(chase, t, y, gap);
    shorten(gap, 3, chase->reach);
    for (int i = 0; i < 3; i++) {
        dy[i] = chase->omega * gap[i];
        dy[3 + i] = chase->omega * (gap[i] - y[3 + i]);
    }
}

static double chase_longest_step(const void *owner, double t, const double *y, const double *dy) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    (void)dy;
    chase_gap(chase, t, y, gap);
    double closing = chase->max_speed + length(chase->u, 3);
    return lesser(2 / chase->omega, greater(length(gap, 3), chase->reach) / closing / 2);
}

static bool chase_has_caught_up(const void *owner, double t, const double *y) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    chase_gap(chase, t, y, gap);
    return !chase->is_outrun && length(gap, 3) < chase->reach;
}

/* Out of reach of a moving target there is no closed form, so it is integrated. It returns the
 * seconds that it took, up to `time`, or NaN if that was too much work. */
static double chase_pursue(settle_chase *chase, double time) {
    settle_equation equation = {
        chase, 6, chase->reach, chase_rates, chase_longest_step, chase_has_caught_up};
    settle_flow flow;
    double y[6];
    for (int i = 0; i < 3; i++) {
        y[i] = 0;
        y[3 + i] = chase->v[i] / chase->omega;
    }
    flow.work = 0;
    settle_flow_restart(&flow, 0, y, 6);
    settle_flow_result result = settle_flow_advance(&flow, &equation, time, SETTLE_MAX_WORK, y);
    const double *end = result == FLOW_ARRIVED ? y : flow.y;
    for (int i = 0; i < 3; i++) {
        chase->x[i] += end[i] + (chase->v[i] / chase->omega - end[3 + i]);
        chase->v[i] = end[3 + i] * chase->omega;
    }
    return result == FLOW_ARRIVED ? time : result == FLOW_EVENT ? flow.start : NAN;
}

/* A step has up to three parts: it catches up, moves as a spring, and is left behind again. */
static bool chase_advance(settle_chase *chase, double dt) {
    double old_x[3];
    double old_v[3];
    copy_vector(old_x, chase->x, 3);
    copy_vector(old_v, chase->v, 3);
    bool is_still = length(chase->u, 3) == 0;
    if (is_still) {
        chase_brake(chase->v, chase->x, chase->target.at, chase->omega);
    }
    double t = 0;
    chase->is_outrun = false;
    chase_measure(chase, t);
    if (length(chase->gap0, 3) > chase->reach) {
        t = is_still ? chase_move_straight(chase, dt) : chase_pursue(chase, dt);
    }
    if (t < dt) {
        chase_measure(chase, t);
        double free_time = chase_move_freely(chase, dt - t);
        chase->is_outrun = free_time < dt - t;
        t += free_time;
    }
    if (chase->is_outrun) {
        chase_measure(chase, t);
        t += chase_pursue(chase, dt - t);
    }
    if (!is_value(t)) {
        copy_vector(chase->x, old_x, 3);
        copy_vector(chase->v, old_v, 3);
        return false;
    }
    shorten(chase->v, 3, chase->max_speed); /* Only rounding can exceed the limit. */
    return true;
}

bool settle_chase_init(settle_chase *chase, const settle_chase_def *def) {
    if (!chase_can_tune(def) ||
        !chase_can_move(def->from, def->velocity, def->dimensions, def->max_speed)) {
        return false;
    }
    memset(chase, 0, sizeof *chase);
    chase->dimensions = def->dimensions;
    copy_vector(chase->target.at, def->from, def->dimensions);
    return settle_chase_tune(chase, def) && settle_chase_place(chase, def->from, def->velocity);
}

bool settle_chase_tune(settle_chase *chase, const settle_chase_def *def) {
    if (!chase_can_tune(def)) {
        return false;
    }
    chase->omega = 2 / def->smooth_time;
    chase->max_speed = def->max_speed;
    chase->reach = def->max_speed / chase->omega;
    chase->wrap = def->wrap;
    shorten(chase->v, 3, chase->max_speed);
    return true;
}

bool settle_chase_set_target(settle_chase *chase, const double *to) {
    if (!is_vector(to, chase->dimensions)) {
        return false;
    }
    for (int i = 0; i < chase->dimensions; i++) {
        chase->target.at[i] = retarget(to[i], chase->target.at[i], chase->x[i], chase->wrap);
    }
    return true;
}

bool settle_chase_set_target_velocity(settle_chase *chase, const double *velocity) {
    if (!is_vector(velocity, chase->dimensions)) {
        return false;
    }
    copy_vector(chase->target.velocity, velocity, chase->dimensions);
    return true;
}

bool settle_chase_aim(settle_chase *chase, const double *to, const double *to_velocity) {
    if (!is_vector(to_velocity, chase->dimensions) || !settle_chase_set_target(chase, to)) {
        return false;
    }
    copy_vector(chase->target.velocity, to_velocity, chase->dimensions);
    if (length(chase->target.velocity, 3) == 0) {
        chase_brake(chase->v, chase->x, chase->target.at, chase->omega);
    }
    return true;
}

bool settle_chase_place(settle_chase *chase, const double *x, const double *v) {
    if (!chase_can_move(x, v, chase->dimensions, chase->max_speed)) {
        return false;
    }
    for (int i = 0; i < chase->dimensions; i++) {
        chase->x[i] = x[i];
        chase->v[i] = v[i];
        chase->target.at[i] = unwrap(chase->target.at[i], x[i], chase->wrap);
    }
    return true;
}

bool settle_chase_step(settle_chase *chase, double dt) {
    copy_vector(chase->u, chase->target.velocity, 3);
    if (!is_step(dt) || (dt > 0 && !chase_advance(chase, dt))) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        chase->target.at[i] += chase->u[i] * dt;
    }
    return true;
}

bool settle_chase_follow(settle_chase *chase, const double *to, double dt) {
    if (!is_vector(to, chase->dimensions) || !is_step(dt)) {
        return false;
    }
    double end[3];
    for (int i = 0; i < chase->dimensions; i++) {
        double from = chase->target.at[i];
        end[i] = retarget(to[i], from, dt > 0 ? from : chase->x[i], chase->wrap);
        /* A move that is only the rounding of whole turns must not keep it from braking. */
        bool moves = dt > MIN_DT && fabs(end[i] - from) >= 1e-13 * chase->wrap;
        chase->u[i] = moves ? (end[i] - from) / dt : 0;
        chase->target.at[i] = moves ? from : end[i];
    }
    if (dt > 0 && !chase_advance(chase, dt)) {
        return false;
    }
    for (int i = 0; i < chase->dimensions; i++) {
        chase->target.at[i] = end[i];
        chase->target.velocity[i] = 0;
    }
    return true;
}

/* p heads straight for the target and x decays toward p, so x never gets farther away than the
 * farther of the two is now. */
bool settle_chase_at_rest(const settle_chase *chase, double tolerance) {
    double lead[3];
    for (int i = 0; i < 3; i++) {
        lead[i] = chase->x[i] + chase->v[i] / chase->omega;
    }
    return length(chase->target.velocity, 3) == 0 &&
           distance_between(chase->x, chase->target.at, 3) <= tolerance &&
           distance_between(lead, chase->target.at, 3) <= tolerance;
}
