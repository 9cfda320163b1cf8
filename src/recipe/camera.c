#include "motion/maths.h"
#include "recipe/follower.h"
#include "recipe/registry.h"
#include "recipe/settings.h"

enum { EYE_TIME, LOOK_TIME, EYE_FROM, LOOK_FROM, EYE, LOOK, EYE_VELOCITY, LOOK_VELOCITY };

static const Field fields[] = {
    [EYE_TIME] = {"eye-smooth-time", &quantity_time, "0.5", "how far the eye lags",
                  .flags = FIELD_FITTED, .usual = {0.01, 10}},
    [LOOK_TIME] = {"look-smooth-time", &quantity_time, "0.2", "how far the gaze lags",
                   .flags = FIELD_FITTED, .usual = {0.01, 10}},
    [EYE_FROM] = {"eye-from", &quantity_position, "0,2,-5", "where the eye starts",
                  .shape = SHAPE_VECTOR, .size = 3, .flags = FIELD_START},
    [LOOK_FROM] = {"look-from", &quantity_position, "0,0,0", "what it looks at first",
                   .shape = SHAPE_VECTOR, .size = 3, .flags = FIELD_START},
    [EYE] = {"eye", &quantity_position, NULL, "where the eye should be; starts at eye-from",
             .role = ROLE_LEVEL, SHAPE_VECTOR, 3, .velocity = "eye-velocity"},
    [LOOK] = {"look", &quantity_position, NULL, "what it should look at; starts at look-from",
              .role = ROLE_LEVEL, SHAPE_VECTOR, 3, .velocity = "look-velocity"},
    [EYE_VELOCITY] = {"eye-velocity", &quantity_velocity, "0,0,0", "how the eye's target moves",
                      .role = ROLE_LEVEL, SHAPE_VECTOR, 3},
    [LOOK_VELOCITY] = {"look-velocity", &quantity_velocity, "0,0,0", "how the gaze's target moves",
                       .role = ROLE_LEVEL, SHAPE_VECTOR, 3},
};

static const Column columns[] = {
    {"eye-x", "eye", COLUMN_MAIN, 0, "eye-from", "eye"},
    {"eye-y", "eye", COLUMN_MAIN, 1, "eye-from", "eye"},
    {"eye-z", "eye", COLUMN_MAIN, 2, "eye-from", "eye"},
    {"look-x", "look-at point", COLUMN_MAIN, 0, "look-from", "look"},
    {"look-y", "look-at point", COLUMN_MAIN, 1, "look-from", "look"},
    {"look-z", "look-at point", COLUMN_MAIN, 2, "look-from", "look"},
};

static bool start(State *state, const Settings *settings, Error *error) {
    settle_camera_def def = {.eye_smooth_time = number(settings, EYE_TIME),
                             .look_smooth_time = number(settings, LOOK_TIME)};
    vector(settings, EYE_FROM, def.eye_from);
    vector(settings, LOOK_FROM, def.look_from);
    return STARTED(settle_camera_init(&state->camera, &def), error);
}

static bool take(State *state, size_t input, const double *value) {
    bool eye = input == EYE || input == EYE_VELOCITY;
    settle_spring *spring = eye ? &state->camera.eye : &state->camera.look;
    return input == EYE || input == LOOK ? settle_spring_set_target(spring, value)
                                         : settle_spring_set_target_velocity(spring, value);
}

static bool step_exact(State *state, double dt) {
    return settle_camera_step(&state->camera, dt);
}

static bool step_both(State *state, BodyStep *step, double dt) {
    return spring_step_by(&state->camera.eye, step, dt) &&
           spring_step_by(&state->camera.look, step, dt);
}

static bool step_gems(State *state, double dt) {
    return step_both(state, body_gems, dt);
}

static bool step_smoothdamp(State *state, double dt) {
    return step_both(state, body_smoothdamp, dt);
}

static bool step_euler(State *state, double dt) {
    return step_both(state, body_euler, dt);
}

static const Method methods[] = {
    EXACT_METHOD(step_exact),
    {"gems", GEMS_HELP, step_gems, NULL},
    {"smoothdamp", SMOOTHDAMP_HELP, step_smoothdamp, NULL},
    {"euler", EULER_HELP, step_euler, NULL},
};

static void read(const State *state, double *values) {
    copy_vector(values, state->camera.eye.x, 3);
    copy_vector(values + 3, state->camera.look.x, 3);
}

static void trend(const State *state, Trend *trend) {
    copy_vector(trend->slope, state->camera.eye.v, 3);
    copy_vector(trend->slope + 3, state->camera.look.v, 3);
    copy_vector(trend->target, state->camera.eye.target.at, 3);
    copy_vector(trend->target + 3, state->camera.look.target.at, 3);
}

static void outlook(const State *state, Outlook *outlook) {
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] = spring_rest(&state->camera.eye, i);
        outlook->rest[3 + i] = spring_rest(&state->camera.look, i);
    }
}

static double stride(const State *state) {
    return fmin(spring_stride(&state->camera.eye), spring_stride(&state->camera.look));
}

const Recipe recipe_camera = {
    .name = "camera",
    .summary = "an eye and a look-at point, each on its own spring",
    .description = "Follows with a slow eye and a quick gaze, so that the subject stays in frame "
                   "while the camera swings round. Tell it how its targets move, and it does not "
                   "shake behind them when frames are uneven.",
    .example = "camera eye=4,3,-6 look-velocity=2,0,0 --at 1:look-velocity=0,0,0",
    .demo = "0.2:eye=4,3,-6 0.2:look-velocity=3,0,1 1.2:look=0,1,-1 1.2:look-velocity=0,0,0",
    RECIPE_TABLES(fields, columns, methods),
    .start = start,
    .take = take,
    .read = read,
    .trend = trend,
    .outlook = outlook,
    .stride = stride,
};
