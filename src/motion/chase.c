/* The lead point p = x + v / omega heads straight for the target, and x decays toward p:
 *
 *     p' = limit(omega (target - p))        x' = omega (p - x)
 *
 * So the speed is an average of limited velocities, and never passes the limit. While the gap from
 * p to the target is within max_speed / omega, this is the critically damped spring. */
#include "motion/chase.h"
#include "motion/flow.h"
#include "motion/oscillator.h"

enum {
    CHASE_FREE,     /* Below the speed limit, it is a spring. */
    CHASE_STRAIGHT, /* At the limit toward a resting target, it has a closed form. */
    CHASE_PURSUIT,  /* At the limit behind a moving target, it is integrated. */
    CHASE_OUTRUN    /* This is a pursuit of a faster target, which it will never catch. */
};

static double chase_reach(const settle_chase *chase) {
    return chase->max_speed / chase->oscillator.omega;
}

/* Finds the gap from p to the target. y[0..2] is p's travel in this phase; y[3..5] is v / omega. */
static void chase_gap(const settle_chase *chase, double t, const double *y, double *gap) {
    for (int i = 0; i < 3; i++) {
        gap[i] = chase->gap0[i] + chase->target.velocity[i] * (t - chase->phase_start) - y[i];
    }
}

static void chase_rates(const void *owner, double t, const double *y, double *dy) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    chase_gap(chase, t, y, gap);
    shorten(gap, 3, chase_reach(chase));
    for (int i = 0; i < 3; i++) {
        dy[i] = chase->oscillator.omega * gap[i];
        dy[3 + i] = chase->oscillator.omega * (gap[i] - y[3 + i]);
    }
}

static double chase_longest_step(const void *owner, double t, const double *y, const double *dy) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    (void)dy;
    chase_gap(chase, t, y, gap);
    double closing = chase->max_speed + length(chase->target.velocity, 3);
    return lesser(2 / chase->oscillator.omega,
                  greater(length(gap, 3), chase_reach(chase)) / closing / 2);
}

static bool chase_has_caught_up(const void *owner, double t, const double *y) {
    const settle_chase *chase = (const settle_chase *)owner;
    double gap[3];
    chase_gap(chase, t, y, gap);
    return chase->phase == CHASE_PURSUIT && length(gap, 3) < chase_reach(chase);
}

static double chase_free_time(const settle_chase *chase) {
    return chase_time_to_limit(chase->gap0, chase->target.velocity, chase->oscillator.omega,
                               chase_reach(chase));
}

/* Starts a phase from the present x and v, at `time` on the clock. */
static void chase_begin(settle_chase *chase, int phase, double time) {
    double y[6] = {0, 0, 0, 0, 0, 0};
    for (int i = 0; i < 3; i++) {
        chase->x0[i] = chase->x[i];
        chase->v0[i] = chase->v[i];
        y[3 + i] = chase->v[i] / chase->oscillator.omega;
        chase->gap0[i] =
            chase->target.origin[i] + chase->target.velocity[i] * time - chase->x[i] - y[3 + i];
    }
    double beyond = length(chase->gap0, 3) - chase_reach(chase);
    if (phase == CHASE_PURSUIT && beyond <= 0) {
        phase = CHASE_FREE;
    } else if (phase == CHASE_PURSUIT && length(chase->target.velocity, 3) == 0) {
        phase = CHASE_STRAIGHT;
    }
    chase->phase = phase;
    chase->phase_start = time;
    chase->phase_end = phase == CHASE_FREE       ? time + chase_free_time(chase)
                       : phase == CHASE_STRAIGHT ? time + beyond / chase->max_speed
                                                 : INFINITY;
    settle_flow_restart(&chase->flow, time, y, 6);
}

static void chase_solve(settle_chase *chase, double time) {
    double omega = chase->oscillator.omega;
    double t = greater(0, time - chase->phase_start);
    if (chase->phase == CHASE_STRAIGHT) {
        double to_speed = chase->max_speed / length(chase->gap0, 3);
        double risen = rise(omega * t);
        double mean = mean_rise(risen, omega * t);
        for (int i = 0; i < 3; i++) {
            double change = chase->gap0[i] * to_speed - chase->v0[i];
            chase->v[i] = chase->v0[i] + change * risen;
            chase->x[i] = chase->x0[i] + (chase->v0[i] + change * mean) * t;
        }
        return;
    }
    settle_response r = settle_oscillator_response(&chase->oscillator, t);
    for (int i = 0; i < chase->dimensions; i++) {
        double u = chase->target.velocity[i];
        double to = chase->target.origin[i] + u * chase->phase_start;
        chase->x[i] = response_position(&r, chase->x0[i], chase->v0[i], to, u);
        chase->v[i] = response_velocity(&r, to - chase->x0[i], chase->v0[i], u);
    }
}

static settle_flow_result chase_integrate(settle_chase *chase, double work_limit) {
    settle_equation equation = {
        chase, 6, chase_reach(chase), chase_rates, chase_longest_step, chase_has_caught_up};
    double read[6];
    settle_flow_result result =
        settle_flow_advance(&chase->flow, &equation, chase->clock.seconds, work_limit, read);
    const double *y = result == FLOW_ARRIVED ? read : chase->flow.y;
    for (int i = 0; i < 3; i++) {
        chase->x[i] = chase->x0[i] + y[i] + (chase->v0[i] / chase->oscillator.omega - y[3 + i]);
        chase->v[i] = y[3 + i] * chase->oscillator.omega;
    }
    return result;
}

/* Brings x and v up to the clock, through as many phases as have passed. */
static bool chase_update(settle_chase *chase) {
    double now = chase->clock.seconds;
    double work_limit = chase->flow.work + SETTLE_MAX_WORK;
    while (true) {
        if (chase->phase >= CHASE_PURSUIT) {
            settle_flow_result result = chase_integrate(chase, work_limit);
            if (result != FLOW_EVENT) {
                return result == FLOW_ARRIVED;
            }
            chase_begin(chase, CHASE_FREE, chase->flow.start);
        }
        chase_solve(chase, lesser(now, chase->phase_end));
        if (now < chase->phase_end) {
            return true;
        }
        chase_begin(chase, chase->phase == CHASE_FREE ? CHASE_OUTRUN : CHASE_FREE,
                    chase->phase_end);
    }
}

/* The integrator may run out of work, and then the state must be as it was. This is all that a step
 * can change. */
typedef struct chase_snapshot {
    double x[3], v[3], x0[3], v0[3], gap0[3], phase_start, phase_end;
    int phase;
    bool aimed;
    settle_target target;
    settle_clock clock;
    settle_flow flow;
} chase_snapshot;

static void chase_save(const settle_chase *chase, chase_snapshot *saved) {
    copy_vector(saved->x, chase->x, 3);
    copy_vector(saved->v, chase->v, 3);
    copy_vector(saved->x0, chase->x0, 3);
    copy_vector(saved->v0, chase->v0, 3);
    copy_vector(saved->gap0, chase->gap0, 3);
    saved->phase_start = chase->phase_start;
    saved->phase_end = chase->phase_end;
    saved->phase = chase->phase;
    saved->aimed = chase->aimed;
    saved->target = chase->target;
    saved->clock = chase->clock;
    saved->flow = chase->flow;
}

static void chase_restore(settle_chase *chase, const chase_snapshot *saved) {
    copy_vector(chase->x, saved->x, 3);
    copy_vector(chase->v, saved->v, 3);
    copy_vector(chase->x0, saved->x0, 3);
    copy_vector(chase->v0, saved->v0, 3);
    copy_vector(chase->gap0, saved->gap0, 3);
    chase->phase_start = saved->phase_start;
    chase->phase_end = saved->phase_end;
    chase->phase = saved->phase;
    chase->aimed = saved->aimed;
    chase->target = saved->target;
    chase->clock = saved->clock;
    chase->flow = saved->flow;
}

static bool chase_try_step(settle_chase *chase, double dt) {
    chase_snapshot before;
    chase_save(chase, &before);
    clock_advance(&chase->clock, dt);
    if (!chase_update(chase)) {
        chase_restore(chase, &before);
        return false;
    }
    return true;
}

/* Makes the present motion and target the ones that the solution starts from. Any input clears
 * `aimed`, and this waits for the next step, so that the brake sees all inputs of an instant. */
static void chase_restart(settle_chase *chase) {
    chase->aimed = true;
    if (target_is_still(&chase->target)) {
        chase_brake(chase->v, chase->x, chase->target.at, chase->oscillator.omega);
    }
    target_restart(&chase->target);
    clock_restart(&chase->clock);
    chase_begin(chase, CHASE_PURSUIT, 0);
}

settle_chase_def settle_chase_defaults(void) {
    settle_chase_def def = {2, 0.3, 10, {0, 0, 0}, {0, 0, 0}, 0};
    return def;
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
    target_change_wrap(&chase->target, chase->wrap, def->wrap);
    chase->wrap = def->wrap;
    if (2 / def->smooth_time != chase->oscillator.omega || def->max_speed != chase->max_speed) {
        chase->oscillator = settle_oscillator_make(2 / def->smooth_time, 1);
        chase->max_speed = def->max_speed;
        shorten(chase->v, 3, chase->max_speed);
        chase->aimed = false;
    }
    return true;
}

bool settle_chase_set_target(settle_chase *chase, const double *to) {
    if (!is_vector(to, chase->dimensions)) {
        return false;
    }
    if (target_set(&chase->target, chase->dimensions, to, chase->x, chase->wrap)) {
        chase->aimed = false;
    }
    return true;
}

bool settle_chase_set_target_velocity(settle_chase *chase, const double *velocity) {
    if (!is_vector(velocity, chase->dimensions)) {
        return false;
    }
    if (update_vector(chase->target.velocity, velocity, chase->dimensions)) {
        chase->aimed = false;
    }
    return true;
}

bool settle_chase_aim(settle_chase *chase, const double *to, const double *to_velocity) {
    if (!is_vector(to_velocity, chase->dimensions) || !settle_chase_set_target(chase, to)) {
        return false;
    }
    settle_chase_set_target_velocity(chase, to_velocity);
    if (!chase->aimed) {
        chase_restart(chase);
    }
    return true;
}

bool settle_chase_place(settle_chase *chase, const double *x, const double *v) {
    if (!chase_can_move(x, v, chase->dimensions, chase->max_speed)) {
        return false;
    }
    copy_vector(chase->x, x, chase->dimensions);
    copy_vector(chase->v, v, chase->dimensions);
    target_rewrap(&chase->target, chase->dimensions, chase->x, chase->wrap);
    chase->aimed = false;
    return true;
}

bool settle_chase_step(settle_chase *chase, double dt) {
    if (!is_step(dt) || dt == 0) {
        return dt == 0;
    }
    if (!chase->aimed) {
        chase_restart(chase);
    }
    if (chase->phase < CHASE_PURSUIT && chase->clock.seconds + 2 * dt < chase->phase_end) {
        clock_advance(&chase->clock, dt);
        chase_solve(chase, chase->clock.seconds);
    } else if (!chase_try_step(chase, dt)) {
        return false;
    }
    target_move(&chase->target, chase->dimensions, chase->clock.seconds);
    shorten(chase->v, 3, chase->max_speed); /* Only rounding can exceed the limit. */
    return true;
}

/* The target is left at rest with no brake, since only the next step shows whether it stopped. */
bool settle_chase_follow(settle_chase *chase, const double *to, double dt) {
    settle_target *target = &chase->target;
    if (!is_vector(to, chase->dimensions) || !is_step(dt)) {
        return false;
    }
    if (dt == 0) {
        const double still[3] = {0, 0, 0};
        return settle_chase_set_target(chase, to) && settle_chase_set_target_velocity(chase, still);
    }
    chase_snapshot before;
    chase_save(chase, &before);
    if (!target_set_off(target, chase->dimensions, to, chase->wrap, dt)) {
        return settle_chase_step(chase, dt);
    }
    double end[3] = {target->at[0], target->at[1], target->at[2]};
    copy_vector(target->at, target->origin, 3);
    chase->aimed = false;
    if (!settle_chase_step(chase, dt)) {
        chase_restore(chase, &before);
        return false;
    }
    copy_vector(target->at, end, 3);
    target_stop(target);
    chase->aimed = false;
    return true;
}

/* The lead point heads straight for the target and x decays toward it, so x never gets farther
 * away than the farther of the two is now. */
bool settle_chase_at_rest(const settle_chase *chase, double tolerance) {
    double lead[3];
    for (int i = 0; i < 3; i++) {
        lead[i] = chase->x[i] + chase->v[i] / chase->oscillator.omega;
    }
    return target_is_still(&chase->target) &&
           distance_between(chase->x, chase->target.at, 3) <= tolerance &&
           distance_between(lead, chase->target.at, 3) <= tolerance;
}
