#include "motion/maths.h"
#include "recipe/follower.h"
#include "recipe/registry.h"
#include "recipe/settings.h"

enum { SMOOTH_TIME, MAX_SPEED, FROM, VELOCITY, TO, TO_VELOCITY };
enum { SPEED = 6 };

static const Field fields[] = {
    [SMOOTH_TIME] = {"smooth-time", &quantity_time, "0.3", "the lag, while it is below the limit",
                     .flags = FIELD_FITTED, .usual = {0.01, 10}},
    [MAX_SPEED] = {"max-speed", &quantity_speed, "10", "the limit, in any direction",
                   .flags = FIELD_FITTED, .usual = {0.1, 10000}},
    [FROM] = FIELD_FROM("0"),
    [VELOCITY] = {"velocity", &quantity_velocity, "0",
                  "how it moves at the start; within max-speed", .shape = SHAPE_VECTOR,
                  .flags = FIELD_START},
    [TO] = {"to", &quantity_position, NULL, "the target; starts at from", .role = ROLE_LEVEL,
            SHAPE_VECTOR, .velocity = "to-velocity"},
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
};

static const Column columns[] = {
    COLUMN_POSITION("x", 0), COLUMN_POSITION("y", 1), COLUMN_POSITION("z", 2), COLUMN_RATE("vx", 0),
    COLUMN_RATE("vy", 1),    COLUMN_RATE("vz", 2),    COLUMN_RATE("speed", 0),
};

static void show_exact(State *state) {
    copy_vector(state->chase.x, state->chase.motion.x, 3);
    copy_vector(state->chase.v, state->chase.motion.v, 3);
    copy_vector(state->chase.to, state->chase.motion.target.at, 3);
}

static bool start(State *state, const Settings *settings, Error *error) {
    settle_chase_def def = {.dimensions = settings->dimensions,
                            .smooth_time = number(settings, SMOOTH_TIME),
                            .max_speed = number(settings, MAX_SPEED)};
    vector(settings, FROM, def.from);
    vector(settings, VELOCITY, def.velocity);
    if (!settle_chase_init(&state->chase.motion, &def)) {
        return FAIL(error, "velocity: its length is %g, expected at most max-speed, which is %g",
                    length(def.velocity, 3), def.max_speed);
    }
    show_exact(state);
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    copy_vector(input == TO ? state->chase.to : state->chase.to_velocity, value,
                state->chase.motion.dimensions);
    return true;
}

static void aim(State *state) {
    settle_chase_aim(&state->chase.motion, state->chase.to, state->chase.to_velocity);
    show_exact(state);
}

static bool step_exact(State *state, double dt) {
    bool accepted = settle_chase_step(&state->chase.motion, dt);
    show_exact(state);
    return accepted;
}

static bool step_smoothdamp(State *state, double dt) {
    if (dt == 0) {
        return true;
    }
    Body body = {.dimensions = 3, .omega = state->chase.motion.oscillator.omega};
    for (int i = 0; i < 3; i++) {
        body.to[i] = state->chase.to[i] += state->chase.to_velocity[i] * dt;
    }
    copy_vector(body.x, state->chase.x, 3);
    copy_vector(body.v, state->chase.v, 3);
    body_smoothdamp_limited(&body, state->chase.motion.max_speed, dt);
    copy_vector(state->chase.x, body.x, 3);
    copy_vector(state->chase.v, body.v, 3);
    return is_vector(body.x, 3) && is_vector(body.v, 3);
}

static const Method methods[] = {
    EXACT_METHOD(step_exact),
    {"smoothdamp", "Unity's SmoothDamp with maxSpeed, which limits the gap, not the speed",
     step_smoothdamp, NULL},
};

static void read(const State *state, double *values) {
    double speed = length(state->chase.v, 3);
    double limit = state->chase.motion.max_speed;
    copy_vector(values, state->chase.x, 3);
    copy_vector(values + 3, state->chase.v, 3);
    values[SPEED] = speed > limit && speed < limit * (1 + 1e-15) ? limit : speed;
}

/* The velocity that it would settle at, if the target stood where it is. */
static void wanted_velocity(const settle_chase *chase, double *wanted) {
    for (int i = 0; i < 3; i++) {
        wanted[i] = chase->oscillator.omega * (chase->target.at[i] - chase->x[i]) - chase->v[i];
    }
}

static void trend(const State *state, Trend *trend) {
    const settle_chase *chase = &state->chase.motion;
    double *acceleration = trend->slope + 3;
    double wanted[3];
    wanted_velocity(chase, wanted);
    shorten(wanted, 3, chase->max_speed);
    for (int i = 0; i < 3; i++) {
        trend->slope[i] = chase->v[i];
        acceleration[i] = chase->oscillator.omega * (wanted[i] - chase->v[i]);
        trend->target[i] = chase->target.at[i];
    }
    double speed = length(chase->v, 3);
    trend->slope[SPEED] =
        speed > 0 ? dot(chase->v, acceleration, 3) / speed : length(acceleration, 3);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_target *target = &state->chase.motion.target;
    double speed = length(target->velocity, 3);
    bool catches_up = speed < state->chase.motion.max_speed;
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] = catches_up && target->velocity[i] == 0 ? target->at[i] : NAN;
        outlook->rest[3 + i] = catches_up ? target->velocity[i] : NAN;
    }
    outlook->rest[SPEED] = fmin(speed, state->chase.motion.max_speed);
}

/* Long strides must not run past the moment at which it meets or leaves the limit. */
static double stride(const State *state) {
    const settle_chase *chase = &state->chase.motion;
    double omega = chase->oscillator.omega;
    double wanted[3];
    wanted_velocity(chase, wanted);
    double closing = chase->max_speed + length(chase->target.velocity, 3);
    double to_change = length(wanted, 3) > chase->max_speed
                           ? length(wanted, 3) / omega / closing / 4
                           : chase->phase_end - chase->clock.seconds + 0.125 / omega;
    return fmin(fading_stride(omega, chase->clock.seconds - chase->phase_start), to_change);
}

static double work(const State *state) {
    return state->chase.motion.flow.work;
}

const Recipe recipe_chase = {
    .name = "chase",
    .summary = "follow with a speed limit and no overshoot",
    .description = "Follows a target in 1 to 3 dimensions, never faster than a limit in any "
                   "direction, and never past a target that is at rest. Below the limit it is the "
                   "critically damped spring.",
    .example = "chase to=30,40 max-speed=20 --at 1:to=-5,5",
    .demo = "0:to=20,15 1.2:to=2,12 2.2:to-velocity=4,-3 3.6:to-velocity=0,0",
    .dimensions = 2,
    RECIPE_TABLES(fields, columns, methods),
    .start = start,
    .take = take,
    .close = aim,
    .read = read,
    .trend = trend,
    .outlook = outlook,
    .stride = stride,
    .work = work,
};
