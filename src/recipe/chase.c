#include "motion/target.h"
#include "recipe/follower.h"

enum { SMOOTH_TIME, MAX_SPEED, FROM, VELOCITY, WRAP, TO, TO_VELOCITY };
enum { SPEED = 6, TARGET };

static const Field fields[] = {
    [SMOOTH_TIME] = {"smooth-time", &quantity_time, "0.3", "the lag, while it is below the limit",
                     FITTED(0.01, 10)},
    [MAX_SPEED] = {"max-speed", &quantity_speed, "10", "the limit, in any direction",
                   FITTED(0.1, 10000)},
    [FROM] = FIELD_FROM,
    [VELOCITY] = {"velocity", &quantity_velocity, "0",
                  "how it moves at the start; within max-speed", VECTOR(0), START},
    [WRAP] = FIELD_WRAP,
    [TO] = {"to", &quantity_position, NULL, "the target; starts at from", LEVEL, VECTOR(0),
            .velocity = "to-velocity"},
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
};

static const Column columns[] = {
    POSITION_COLUMNS,
    VELOCITY_COLUMNS,
    NUMBER_COLUMN("speed", COLUMN_VELOCITY, "velocity (1/s)", .member = "v"),
    TARGET_COLUMNS("", "position", "target.at"),
};

LIBRARY_STEPPER(chase)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_chase_def def = {.dimensions = settings->dimensions,
                            .smooth_time = number(settings, SMOOTH_TIME),
                            .max_speed = number(settings, MAX_SPEED),
                            .wrap = number(settings, WRAP)};
    vector(settings, FROM, def.from);
    vector(settings, VELOCITY, def.velocity);
    definition->chase = def;
    definition->usual = (UsualTuning){.smooth_time = def.smooth_time, .max_speed = def.max_speed};
    return length(def.velocity, 3) <= def.max_speed * (1 + 1e-12) ||
           FAIL(error, "velocity: its length is %g, expected at most max-speed, which is %g",
                length(def.velocity, 3), def.max_speed);
}

static bool take(State *state, size_t input, const double *value) {
    return (input == TO ? settle_chase_set_target : settle_chase_set_target_velocity)(&state->chase,
                                                                                      value);
}

/* Brakes at once, so that the row at the instant of an input already shows it. */
static void brake(State *state) {
    settle_chase_aim(&state->chase, state->chase.target.at, state->chase.target.velocity);
}

static bool step_smoothdamp(State *state, double dt) {
    settle_chase *chase = &state->chase;
    warn_of_scalar_smoothdamp(&chase->target, chase->dimensions, chase->x, chase->v, dt);
    return chase_smoothdamp(chase, dt, &state->usual);
}

static const Method methods[] = {
    EXACT_METHOD,
    {"smoothdamp", "Unity's SmoothDamp with maxSpeed, which limits the gap, not the speed",
     .step = step_smoothdamp, .label = "SmoothDamp"},
    GAME_LOOP_METHODS,
};

static void slide(State *state, size_t input UNUSED, const double *to) {
    settle_chase *chase = &state->chase;
    if (target_set(&chase->target, chase->dimensions, to, chase->target.at, chase->wrap)) {
        chase->aimed = false;
    }
}

ONE_TARGET(chase)

static void read(const State *state, double *values) {
    double speed = length(state->chase.v, 3);
    double limit = state->chase.max_speed;
    copy_vector(values, state->chase.x, 3);
    copy_vector(values + 3, state->chase.v, 3);
    values[SPEED] = speed > limit && speed < limit * (1 + 1e-15) ? limit : speed;
    read_target(values + TARGET, state->chase.target.at, state->chase.x);
}

/* The velocity that it would settle at, if the target stood where it is. */
static void wanted_velocity(const settle_chase *chase, double *wanted) {
    for (int i = 0; i < 3; i++) {
        wanted[i] = chase->oscillator.omega * (chase->target.at[i] - chase->x[i]) - chase->v[i];
    }
}

static void trend(const State *state, Trend *trend) {
    const settle_chase *chase = &state->chase;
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
    read_target(trend->slope + TARGET, chase->target.velocity, chase->v);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_chase *chase = &state->chase;
    double speed = length(chase->target.velocity, 3);
    bool catches_up = speed < chase->max_speed;
    target_outlook(outlook->rest + TARGET, &chase->target,
                   catches_up ? chase->oscillator.lag : NAN);
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] = catches_up ? outlook->rest[TARGET + i] : NAN;
        outlook->rest[3 + i] = catches_up ? chase->target.velocity[i] : NAN;
    }
    outlook->rest[SPEED] = fmin(speed, chase->max_speed);
}

/* Long strides must not run past the moment at which it meets or leaves the limit. */
static double stride(const State *state) {
    const settle_chase *chase = &state->chase;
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
    return state->chase.flow.work;
}

const Recipe recipe_chase = {
    RECIPE_PARTS(chase),
    .summary = "follow with a speed limit and no overshoot",
    .description = "Follows a target in 1 to 3 dimensions, never faster than a limit in any "
                   "direction, and never past a target that is at rest. Below the limit it is the "
                   "critically damped spring.",
    .example = "chase to=30,40 max-speed=20 --at 1:to=-5,5",
    .demo = "0:to=20,15 1.2:to=2,12 2.2:to-velocity=4,-3 3.6:to-velocity=0,0",
    .dimensions = 2,
    .follower = &follower,
    .close = brake,
    .settles = true,
    .stride = stride,
    .work = work,
};
