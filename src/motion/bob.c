/* The phase is the ground covered, and the size is a weight that decays toward its goal. Inputs
 * change only how fast those two change, so the head never jumps. */
#include "motion/turn.h"

static void bob_restart(settle_bob *bob) {
    bob->weight0 = bob->weight;
    bob->steps0 = bob->steps;
    clock_restart(&bob->clock);
}

static void bob_set_gait(settle_bob *bob) {
    double cadence = bob->grounded ? bob->speed / bob->stride : 0;
    double goal = bob->grounded ? lesser(1, bob->speed / bob->def.full_speed) : 0;
    if (cadence != bob->cadence || goal != bob->goal) {
        bob->cadence = cadence;
        bob->goal = goal;
        bob_restart(bob);
    }
}

static void bob_show(settle_bob *bob) {
    double side = sine_of_turns(bob->steps / 2);
    bob->x = bob->weight * bob->def.sway * side;
    bob->y = bob->weight * bob->def.height * (2 * side * side - 1); /* -cos(2 pi steps) */
}

static bool bob_can_tune(const settle_bob_def *def) {
    return is_amount(def->height) && is_amount(def->sway) && is_positive(def->full_speed) &&
           is_positive(def->half_life);
}

settle_bob_def settle_bob_defaults(void) {
    settle_bob_def def = {0.04, 0.025, 3, 0.1};
    return def;
}

bool settle_bob_init(settle_bob *bob, const settle_bob_def *def) {
    if (!bob_can_tune(def)) {
        return false;
    }
    memset(bob, 0, sizeof *bob);
    bob->def = *def;
    bob->stride = 1.4;
    bob->grounded = true;
    return true;
}

bool settle_bob_tune(settle_bob *bob, const settle_bob_def *def) {
    if (!bob_can_tune(def)) {
        return false;
    }
    if (def->half_life != bob->def.half_life) {
        bob_restart(bob);
    }
    bool resized = def->height != bob->def.height || def->sway != bob->def.sway;
    bob->def = *def;
    bob_set_gait(bob);
    if (resized) {
        bob_show(bob);
    }
    return true;
}

bool settle_bob_set_speed(settle_bob *bob, double speed) {
    if (!is_amount(speed)) {
        return false;
    }
    bob->speed = speed;
    bob_set_gait(bob);
    return true;
}

bool settle_bob_set_stride(settle_bob *bob, double stride) {
    if (!is_positive(stride)) {
        return false;
    }
    bob->stride = stride;
    bob_set_gait(bob);
    return true;
}

void settle_bob_set_grounded(settle_bob *bob, bool grounded) {
    bob->grounded = grounded;
    bob_set_gait(bob);
}

bool settle_bob_step(settle_bob *bob, double dt) {
    if (!clock_advance(&bob->clock, dt)) {
        return dt == 0;
    }
    double t = bob->clock.seconds;
    bob->weight = approach(bob->weight0, bob->goal, shares_at(SETTLE_LN2 * t / bob->def.half_life));
    bob->steps = bob->steps0 + bob->cadence * t;
    /* A footfall that was counted a moment early stays counted, if the walker stops right there. */
    int64_t due = (int64_t)lesser(bob->steps + bob->cadence * SETTLE_INSTANT, 9e18);
    bob->footfalls = due > bob->footfalls ? due : bob->footfalls;
    bob_show(bob);
    return true;
}
