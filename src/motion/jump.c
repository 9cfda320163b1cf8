/* A flight has up to three parts: a rise to the apex, a fall that gains speed, and a fall at
 * max_fall. When one starts, the instants at which its parts end are solved for, so a frame only
 * reads off where the body is. A landing happens at its own instant, even inside a frame. */
#include "motion/maths.h"

/* A ground that is within this share of the jump's height touches the body. Without the margin,
 * rounding would decide whether a body that is just level with a platform lands on it. */
#define JUMP_CONTACT 1e-9

/* An engine reports a floor only while the body pushes on it. So `move` sends a standing body down
 * at the speed that gravity gives in this many seconds, as a game does at 60 fps. It is a speed and
 * not a distance, so that it drags the body down a slope alike at any frame rate. */
#define JUMP_PRESS_TIME (1. / 60)

/* The apex counts as passed once it is due within an instant. */
static bool jump_is_rising(const settle_jump *jump) {
    return !has_reached(0, jump->velocity / jump->rise_gravity);
}

static double jump_take_off_speed(const settle_jump *jump) {
    double speed = 2 * jump->def.height / jump->def.apex_time;
    /* Height goes with the square of the speed, so a tap keeps the square root of its share. */
    return jump->held ? speed : speed * sqrt(jump->def.tap);
}

/* Plans a flight from the present y and velocity, which starts at `start` on the clock. */
static void jump_plan(settle_jump *jump, double start) {
    double up = greater(jump->velocity, 0);
    double down = greater(-jump->velocity, 0);
    double max_fall = jump->def.max_fall;
    jump->start = start;
    jump->y0 = jump->y;
    jump->velocity0 = jump->velocity;
    jump->rise_span = up / jump->rise_gravity;
    jump->gain_span = (max_fall - down) / jump->fall_gravity;
    double drop = jump->y - jump->ground + up * jump->rise_span / 2;
    double gain_drop = (down + max_fall) * jump->gain_span / 2;
    jump->flight_span = jump->rise_span;
    if (drop > gain_drop) {
        jump->flight_span += jump->gain_span + (drop - gain_drop) / max_fall;
    } else if (drop > 0) {
        /* This root of drop = down t + g t^2 / 2 has no subtraction in which to lose digits. */
        jump->flight_span += 2 * drop / (down + sqrt(down * down + 2 * jump->fall_gravity * drop));
    }
}

/* A jump uses up both the kept press and the coyote time. */
static void jump_take_off(settle_jump *jump, double time) {
    jump->velocity = jump_take_off_speed(jump);
    jump->grounded = false;
    jump->press_kept = false;
    jump->off_ledge = false;
    jump->jumps++;
    jump_plan(jump, time);
}

/* An engine reports a landing up to a frame after it happened, so a press waits that much longer.
 */
static bool jump_press_waits(const settle_jump *jump, double time) {
    return jump->press_kept && has_reached(jump->press_time + jump->def.buffer + jump->frame, time);
}

static void jump_land(settle_jump *jump, double floor_height, double time) {
    jump->y = floor_height;
    if (jump_press_waits(jump, time)) {
        jump_take_off(jump, time);
        return;
    }
    jump->velocity = 0;
    jump->grounded = true;
    jump->press_kept = false;
    jump->off_ledge = false;
    jump->start = 0;
}

/* Reads the flight t seconds after its start. Each part covers its mean velocity times its time. */
static void jump_fly(settle_jump *jump, double t) {
    double y = jump->y0;
    if (t <= jump->rise_span) {
        jump->velocity = jump->velocity0 - jump->rise_gravity * t;
        y += (jump->velocity0 + jump->velocity) * t / 2;
    } else {
        double first = lesser(jump->velocity0, 0);
        double falling = t - jump->rise_span;
        double gaining = lesser(falling, jump->gain_span);
        jump->velocity = greater(first - jump->fall_gravity * falling, -jump->def.max_fall);
        y += jump->velocity0 * jump->rise_span / 2 + (first + jump->velocity) * gaining / 2 +
             jump->velocity * (falling - gaining);
    }
    jump->y = greater(y, jump->ground);
}

/* A landing uses up the kept press, so there are at most two in a step of any length. */
static void jump_update(settle_jump *jump) {
    double now = jump->clock.seconds;
    while (!jump->grounded && has_reached(now, jump->start + jump->flight_span)) {
        jump_land(jump, jump->ground, jump->start + jump->flight_span);
    }
    if (!jump->grounded) {
        jump_fly(jump, greater(now - jump->start, 0));
    }
}

/* Makes the present time 0, before an input acts, and closes the windows that have run out. A
 * take-off that was shown up to an instant early keeps its true time. */
static void jump_restart(settle_jump *jump) {
    double now = jump->clock.seconds;
    jump->press_kept = jump_press_waits(jump, now);
    jump->off_ledge = jump->off_ledge && has_reached(jump->ledge_time + jump->def.coyote, now);
    jump->press_time -= now;
    jump->ledge_time -= now;
    jump->start = greater(jump->start - now, 0);
    clock_restart(&jump->clock);
}

/* Goes on from the y and velocity that an input has left. */
static void jump_resume(settle_jump *jump) {
    jump_plan(jump, jump->start);
    jump_update(jump);
}

/* Puts a body that touches the ground, or is under it, on top. Returns whether it did. */
static bool jump_touch_ground(settle_jump *jump) {
    if (jump->y - jump->ground > JUMP_CONTACT * jump->def.height) {
        return false;
    }
    jump->y = jump->ground;
    if (!jump_is_rising(jump)) {
        jump_land(jump, jump->ground, 0);
    }
    return true;
}

static void jump_leave_ledge(settle_jump *jump) {
    jump->grounded = false;
    jump->off_ledge = true;
    jump->ledge_time = 0;
}

static bool jump_can_tune(const settle_jump_def *def) {
    return is_positive(def->height) && is_positive(def->apex_time) &&
           (def->fall_time == 0 || is_positive(def->fall_time)) && def->tap > 0 && def->tap <= 1 &&
           (def->max_fall == 0 || is_positive(def->max_fall)) && is_amount(def->coyote) &&
           is_amount(def->buffer) && is_amount(def->step_down);
}

static double jump_fall_time(const settle_jump_def *def) {
    return def->fall_time > 0 ? def->fall_time : def->apex_time;
}

static double jump_max_fall(const settle_jump_def *def) {
    return def->max_fall > 0 ? def->max_fall : 4 * def->height / jump_fall_time(def);
}

static void jump_adopt(settle_jump *jump, const settle_jump_def *def) {
    jump->def = *def;
    jump->def.fall_time = jump_fall_time(def);
    jump->def.max_fall = jump_max_fall(def);
    jump->rise_gravity = 2 * def->height / (def->apex_time * def->apex_time);
    jump->fall_gravity = 2 * def->height / (jump->def.fall_time * jump->def.fall_time);
}

settle_jump_def settle_jump_defaults(void) {
    settle_jump_def def = {2, 0.4, 0, 0.25, 0, 0.1, 0.1, 0};
    return def;
}

bool settle_jump_init(settle_jump *jump, const settle_jump_def *def) {
    if (!jump_can_tune(def)) {
        return false;
    }
    memset(jump, 0, sizeof *jump);
    jump_adopt(jump, def);
    jump->grounded = true;
    return true;
}

bool settle_jump_tune(settle_jump *jump, const settle_jump_def *def) {
    if (!jump_can_tune(def)) {
        return false;
    }
    if (def->height != jump->def.height || def->apex_time != jump->def.apex_time ||
        jump_fall_time(def) != jump->def.fall_time || def->tap != jump->def.tap ||
        jump_max_fall(def) != jump->def.max_fall || def->coyote != jump->def.coyote ||
        def->buffer != jump->def.buffer || def->step_down != jump->def.step_down) {
        jump_restart(jump);
        jump_adopt(jump, def);
        jump->velocity = greater(jump->velocity, -jump->def.max_fall);
        jump_resume(jump);
    }
    return true;
}

void settle_jump_set_held(settle_jump *jump, bool held) {
    if (held == jump->held) {
        return;
    }
    jump_restart(jump);
    jump->held = held;
    if (!held) {
        jump->velocity = lesser(jump->velocity, jump_take_off_speed(jump));
    } else if (jump->grounded || jump->off_ledge) {
        jump_take_off(jump, 0);
    } else {
        jump->press_kept = true;
        jump->press_time = 0;
    }
    jump_resume(jump);
}

bool settle_jump_set_ground(settle_jump *jump, double ground) {
    if (!is_value(ground)) {
        return false;
    }
    if (ground == jump->ground) {
        return true;
    }
    jump_restart(jump);
    jump->ground = ground;
    if (!jump_touch_ground(jump) && jump->grounded) {
        /* The margin lets a step of exactly step_down carry the body, however it was rounded. */
        if (jump->y - ground <= jump->def.step_down + JUMP_CONTACT * jump->def.height) {
            jump->y = ground;
        } else {
            jump_leave_ledge(jump);
        }
    }
    jump_resume(jump);
    return true;
}

bool settle_jump_place(settle_jump *jump, double y, double velocity) {
    if (!is_value(y) || !is_value(velocity)) {
        return false;
    }
    jump_restart(jump);
    jump->y = y;
    jump->velocity = greater(velocity, -jump->def.max_fall);
    jump->grounded = false;
    jump->start = 0;
    jump_touch_ground(jump);
    jump_resume(jump);
    return true;
}

bool settle_jump_step(settle_jump *jump, double dt) {
    if (!clock_advance(&jump->clock, dt)) {
        return dt == 0;
    }
    jump_update(jump);
    return true;
}

/* Takes what the engine says that the body touched. From then on the flight has no ground of its
 * own to land on. */
static void jump_take_contacts(settle_jump *jump, bool on_floor, bool on_ceiling) {
    jump_restart(jump);
    jump->ground = -SETTLE_MAX_VALUE;
    if (on_ceiling) {
        jump->velocity = lesser(jump->velocity, 0);
    }
    if (on_floor) {
        jump->sunk = 0;
        /* A body that has just taken off is still on the floor, but that is no landing. */
        if (!jump_is_rising(jump) || jump->press_kept) {
            jump_land(jump, 0, 0);
        }
    } else if (jump->grounded) {
        /* Nothing held it up in the last frame, so that was the start of a fall. */
        jump_leave_ledge(jump);
        jump_plan(jump, 0);
        jump_fly(jump, jump->frame);
        jump->sunk += jump->y;
    }
    jump_resume(jump);
}

double settle_jump_move(settle_jump *jump, bool on_floor, bool on_ceiling, double dt) {
    if (!is_step(dt) || dt == 0) {
        return 0;
    }
    jump_take_contacts(jump, on_floor, on_ceiling);
    jump->frame = dt;
    double body = jump->y - jump->sunk;
    bool rises = jump->velocity > 0;
    settle_jump_step(jump, dt);
    if (jump->grounded) {
        double speed = jump->fall_gravity * greater(JUMP_PRESS_TIME, dt / 2);
        jump->sunk = lesser(speed, jump->def.max_fall) * dt;
        return -jump->sunk;
    }
    /* A body that was pressed down past a ledge waits for its fall to catch up. */
    jump->sunk = rises ? 0 : greater(jump->y - body, 0);
    return jump->y - jump->sunk - body;
}
