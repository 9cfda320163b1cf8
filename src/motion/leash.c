/* On each axis, the leash aims at e = target + look_ahead u - x, where u is the target's velocity:
 *
 *     x' = rate (e - clamp(e, -dead_zone, dead_zone))
 *
 * Behind a steady target that has at most three parts. It decays toward an aim that is coming back
 * to the dead zone, stands still while the aim crosses the zone, and decays after it once it
 * leaves.
 *
 * The gap to the target only ever changes in one direction, so once it reaches max_gap it stays
 * there. The limit is therefore exact as a clamp on the free solution. */
#include "motion/target.h"

/* `follow` averages the target's velocity over about this many seconds. A player who moves in whole
 * pixels stands still for some frames and then leaps, and the shorter the frames, the faster the
 * leap. A mean over a fixed time is the same at every frame rate. */
#define LEASH_PACE_TIME 0.05

static bool leash_can_tune(const settle_leash_def *def, int dimensions) {
    bool valid = true;
    for (int i = 0; i < dimensions; i++) {
        valid = valid && def->half_life[i] >= 0 && is_amount(def->dead_zone[i]) &&
                is_amount(def->look_ahead[i]) && is_amount(def->max_gap[i]);
    }
    return valid;
}

/* Takes the parameters, and returns whether any of them changed. */
static bool leash_take_parameters(settle_leash *leash, const settle_leash_def *def) {
    bool changed = false;
    for (int i = 0; i < leash->dimensions; i++) {
        double rate = SETTLE_LN2 / clamp(def->half_life[i], 1 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE);
        changed = changed || rate != leash->rate[i] || def->dead_zone[i] != leash->dead_zone[i] ||
                  def->look_ahead[i] != leash->look_ahead[i] ||
                  def->max_gap[i] != leash->max_gap[i];
        leash->rate[i] = rate;
        leash->dead_zone[i] = def->dead_zone[i];
        leash->look_ahead[i] = def->look_ahead[i];
        leash->max_gap[i] = def->max_gap[i];
    }
    return changed;
}

/* Returns x, dragged to within max_gap of the target. */
static double leash_drag(const settle_leash *leash, int axis, double x) {
    double limit = leash->max_gap[axis];
    double to = leash->target.at[axis];
    return limit > 0 && fabs(to - x) > limit ? clamp(x, to - limit, to + limit) : x;
}

/* Finds when the aim enters the dead zone and when it leaves, counted from the target's origin.
 * `side` is the edge by which it leaves, and `aim` is measured toward that side. */
static void leash_plan(settle_leash *leash, int axis) {
    double velocity = leash->target.velocity[axis];
    double speed = fabs(velocity);
    double zone = leash->dead_zone[axis];
    double rate = leash->rate[axis];
    double offset = leash->target.origin[axis] - leash->x0[axis] + leash->lead[axis];
    double side = (speed > 0 ? velocity : offset) < 0 ? -1 : 1;
    double aim = side * offset;
    double enters = aim < -zone ? log1p(rate * (-zone - aim) / speed) / rate : 0;
    double crossing = speed > 0 ? (zone - greater(aim, -zone)) / speed : INFINITY;
    leash->side[axis] = side;
    leash->aim0[axis] = aim;
    leash->enters[axis] = enters;
    leash->leaves[axis] = aim > zone ? 0 : enters + crossing;
}

/* Makes the present position and target the ones that the solution starts from. */
static void leash_restart(settle_leash *leash) {
    target_restart(&leash->target);
    clock_restart(&leash->clock);
    for (int i = 0; i < leash->dimensions; i++) {
        leash->x[i] = leash_drag(leash, i, leash->x[i]);
        leash->x0[i] = leash->x[i];
        leash->lead[i] = leash->look_ahead[i] * leash->target.velocity[i];
        leash_plan(leash, i);
    }
}

static void leash_forget_pace(settle_leash *leash) {
    leash->pace_weight = 0;
    for (int i = 0; i < leash->dimensions; i++) {
        leash->pace[i] = 0;
    }
}

/* Sets the lead for a step of dt. `pace` decays toward the target's velocity, and `pace_weight`
 * toward 1, both from 0. Their ratio is a mean in which the past fades, and behind a steady target
 * it is right from the first frame. Returns whether there is any lead. */
static bool leash_lead_by_pace(settle_leash *leash, double dt) {
    double z = greater(dt, 1 / SETTLE_MAX_VALUE) / LEASH_PACE_TIME;
    double risen = rise(z);
    double in_step = mean_rise(risen, z);
    double weight = leash->pace_weight + (1 - leash->pace_weight) * in_step;
    bool leads = false;
    for (int i = 0; i < leash->dimensions; i++) {
        double change = leash->target.velocity[i] - leash->pace[i];
        leash->lead[i] = leash->look_ahead[i] * (leash->pace[i] + change * in_step) / weight;
        leash->pace[i] += change * risen;
        /* Arithmetic on numbers that have faded to almost nothing is slow. */
        leash->pace[i] = fabs(leash->pace[i]) < 1 / SETTLE_MAX_VALUE ? 0 : leash->pace[i];
        leads = leads || leash->lead[i] != 0;
    }
    leash->pace_weight += (1 - leash->pace_weight) * risen;
    return leads;
}

/* Decays for a time t from x, toward a point that starts at `to` and moves with the target. */
static double leash_decay(const settle_leash *leash, int axis, double x, double to, double t) {
    double z = leash->rate[axis] * t;
    settle_shares shares = shares_at(z);
    return approach(x, to, shares) + leash->target.velocity[axis] * t * mean_rise(shares.risen, z);
}

/* Finds x at a time t after the target left its origin. */
static void leash_solve(settle_leash *leash, double t) {
    for (int i = 0; i < leash->dimensions; i++) {
        double aimed_at = leash->target.origin[i] + leash->lead[i];
        double edge = leash->side[i] * leash->dead_zone[i];
        double x = leash->x0[i];
        if (leash->enters[i] > 0) {
            x = leash_decay(leash, i, x, aimed_at + edge, lesser(t, leash->enters[i]));
        }
        if (t > leash->leaves[i]) {
            /* An aim that has crossed the zone is just on its edge, so it pulls from x itself. */
            double to = leash->leaves[i] > 0 ? x : aimed_at - edge;
            x = leash_decay(leash, i, x, to, t - leash->leaves[i]);
        }
        leash->x[i] = leash_drag(leash, i, x);
    }
}

static void leash_advance(settle_leash *leash) {
    target_move(&leash->target, leash->dimensions, leash->clock.seconds);
    leash_solve(leash, leash->clock.seconds);
}

settle_leash_def settle_leash_defaults(void) {
    settle_leash_def def = {1, {0.15, 0.15, 0.15}, {1, 1, 1}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return def;
}

bool settle_leash_init(settle_leash *leash, const settle_leash_def *def) {
    if (!is_vector(def->from, def->dimensions) || !leash_can_tune(def, def->dimensions)) {
        return false;
    }
    memset(leash, 0, sizeof *leash);
    leash->dimensions = def->dimensions;
    leash_take_parameters(leash, def);
    copy_vector(leash->x, def->from, def->dimensions);
    copy_vector(leash->target.at, def->from, def->dimensions);
    leash_restart(leash);
    return true;
}

bool settle_leash_tune(settle_leash *leash, const settle_leash_def *def) {
    if (!leash_can_tune(def, leash->dimensions)) {
        return false;
    }
    if (leash_take_parameters(leash, def)) {
        leash_restart(leash);
    }
    return true;
}

bool settle_leash_set_target(settle_leash *leash, const double *to) {
    if (!is_vector(to, leash->dimensions)) {
        return false;
    }
    if (update_vector(leash->target.at, to, leash->dimensions)) {
        leash_forget_pace(leash);
        leash_restart(leash);
    }
    return true;
}

bool settle_leash_set_target_velocity(settle_leash *leash, const double *velocity) {
    if (!is_vector(velocity, leash->dimensions)) {
        return false;
    }
    if (update_vector(leash->target.velocity, velocity, leash->dimensions)) {
        leash_restart(leash);
    }
    return true;
}

bool settle_leash_place(settle_leash *leash, const double *x) {
    if (!is_vector(x, leash->dimensions)) {
        return false;
    }
    copy_vector(leash->x, x, leash->dimensions);
    leash_restart(leash);
    return true;
}

bool settle_leash_step(settle_leash *leash, double dt) {
    if (!clock_advance(&leash->clock, dt)) {
        return dt == 0;
    }
    leash_forget_pace(leash);
    leash_advance(leash);
    return true;
}

bool settle_leash_follow(settle_leash *leash, const double *to, double dt) {
    if (!is_vector(to, leash->dimensions) || !is_step(dt)) {
        return false;
    }
    if (dt == 0) {
        const double still[3] = {0, 0, 0};
        return settle_leash_set_target(leash, to) && settle_leash_set_target_velocity(leash, still);
    }
    bool moves = target_glide(&leash->target, leash->dimensions, to, dt);
    if (!leash_lead_by_pace(leash, dt) && !moves) {
        clock_advance(&leash->clock, dt);
        leash_advance(leash);
        return true;
    }
    for (int i = 0; i < leash->dimensions; i++) {
        leash->x0[i] = leash->x[i];
        leash_plan(leash, i);
    }
    leash_solve(leash, dt);
    target_stop(&leash->target);
    leash_restart(leash);
    return true;
}

bool settle_leash_at_rest(const settle_leash *leash, double tolerance) {
    double left[3] = {0, 0, 0};
    for (int i = 0; i < leash->dimensions; i++) {
        double lead =
            leash->pace_weight > 0 ? leash->look_ahead[i] * leash->pace[i] / leash->pace_weight : 0;
        double gap = leash->target.at[i] - leash->x[i];
        left[i] = greater(greater(fabs(gap), fabs(gap + lead)) - leash->dead_zone[i], 0);
    }
    return target_is_still(&leash->target) && length(left, 3) <= tolerance;
}
