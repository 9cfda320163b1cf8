#include "recipe/follower.h"

enum { EYE_TIME, LOOK_TIME, EYE_FROM, LOOK_FROM, EYE, LOOK, EYE_VELOCITY, LOOK_VELOCITY };

static const Field fields[] = {
    [EYE_TIME] = {"eye-smooth-time", &quantity_time, "0.5", "how far the eye lags",
                  FITTED(0.01, 10)},
    [LOOK_TIME] = {"look-smooth-time", &quantity_time, "0.2", "how far the gaze lags",
                   FITTED(0.01, 10)},
    [EYE_FROM] = {"eye-from", &quantity_position, "0,2,-5", "where the eye starts", VECTOR(3),
                  START},
    [LOOK_FROM] = {"look-from", &quantity_position, "0,0,0", "what it looks at first", VECTOR(3),
                   START},
    [EYE] = {"eye", &quantity_position, NULL, "where the eye should be; starts at eye-from", LEVEL,
             VECTOR(3), .velocity = "eye-velocity", .member = "eye.set_target"},
    [LOOK] = {"look", &quantity_position, NULL, "what it should look at; starts at look-from",
              LEVEL, VECTOR(3), .velocity = "look-velocity", .member = "look.set_target"},
    [EYE_VELOCITY] = {"eye-velocity", &quantity_velocity, "0,0,0", "how the eye's target moves",
                      LEVEL, VECTOR(3), .member = "eye.set_target_velocity"},
    [LOOK_VELOCITY] = {"look-velocity", &quantity_velocity, "0,0,0", "how the gaze's target moves",
                       LEVEL, VECTOR(3), .member = "look.set_target_velocity"},
};

static const Column columns[] = {
    VECTOR_COLUMNS("eye-", COLUMN_MAIN, "eye", "eye-from", "eye", "eye.x"),
    VECTOR_COLUMNS("look-", COLUMN_MAIN, "look-at point", "look-from", "look", "look.x"),
    TARGET_COLUMNS("eye-", "eye", "eye.target.at"),
    TARGET_COLUMNS("look-", "look-at point", "look.target.at"),
};

LIBRARY_STEPPER(camera)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    settle_camera_def def = {.eye_smooth_time = number(settings, EYE_TIME),
                             .look_smooth_time = number(settings, LOOK_TIME)};
    vector(settings, EYE_FROM, def.eye_from);
    vector(settings, LOOK_FROM, def.look_from);
    definition->camera = def;
    definition->usual = (UsualTuning){.eye_smooth_time = def.eye_smooth_time,
                                      .look_smooth_time = def.look_smooth_time};
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    bool eye = input == EYE || input == EYE_VELOCITY;
    settle_spring *spring = eye ? &state->camera.eye : &state->camera.look;
    return input == EYE || input == LOOK ? settle_spring_set_target(spring, value)
                                         : settle_spring_set_target_velocity(spring, value);
}

TUNED_USUAL_STEP(camera, gems)
TUNED_USUAL_STEP(camera, smoothdamp)
TUNED_USUAL_STEP(camera, euler)

static const Method methods[] = {
    EXACT_METHOD,
    {"gems", GEMS_HELP, .step = step_gems},
    {"smoothdamp", SMOOTHDAMP_HELP, .step = step_smoothdamp, .label = "SmoothDamp"},
    {"euler", EULER_HELP, .step = step_euler},
    GAME_LOOP_METHODS,
};

static const double *target(const State *state, size_t index) {
    return index == 0 ? state->camera.eye.target.at : state->camera.look.target.at;
}

static void slide(State *state, size_t input, const double *to) {
    spring_slide(input == EYE ? &state->camera.eye : &state->camera.look, to);
}

static bool follow(State *state, const Value *to, double dt) {
    return settle_spring_follow(&state->camera.eye, to[0].at, dt) &&
           settle_spring_follow(&state->camera.look, to[1].at, dt);
}

static const Follower follower = {2,      {EYE, LOOK}, {EYE_VELOCITY, LOOK_VELOCITY},
                                  target, slide,       follow};

static void read(const State *state, double *values) {
    copy_vector(values, state->camera.eye.x, 3);
    copy_vector(values + 3, state->camera.look.x, 3);
    read_target(values + 6, state->camera.eye.target.at, state->camera.eye.x);
    read_target(values + 12, state->camera.look.target.at, state->camera.look.x);
}

static void trend(const State *state, Trend *trend) {
    copy_vector(trend->slope, state->camera.eye.v, 3);
    copy_vector(trend->slope + 3, state->camera.look.v, 3);
    read_target(trend->slope + 6, state->camera.eye.target.velocity, state->camera.eye.v);
    read_target(trend->slope + 12, state->camera.look.target.velocity, state->camera.look.v);
    copy_vector(trend->target, state->camera.eye.target.at, 3);
    copy_vector(trend->target + 3, state->camera.look.target.at, 3);
}

static void outlook(const State *state, Outlook *outlook) {
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] = spring_rest(&state->camera.eye, i);
        outlook->rest[3 + i] = spring_rest(&state->camera.look, i);
    }
    spring_target_outlook(outlook->rest + 6, &state->camera.eye);
    spring_target_outlook(outlook->rest + 12, &state->camera.look);
}

static double stride(const State *state) {
    return fmin(spring_stride(&state->camera.eye), spring_stride(&state->camera.look));
}

const Recipe recipe_camera = {
    RECIPE_PARTS(camera),
    .summary = "an eye and a look-at point, each on its own spring",
    .description = "Follows with a slow eye and a quick gaze, so that the subject stays in frame "
                   "while the camera swings round. In a game, call settle_spring_follow on each "
                   "of the two, and it does not shake behind them when frames are uneven.",
    .example = "camera eye=4,3,-6 look-velocity=2,0,0 --at 1:look-velocity=0,0,0",
    .demo = "0.2:eye=4,3,-6 0.2:look-velocity=3,0,1 1.2:look=0,1,-1 1.2:look-velocity=0,0,0",
    .follower = &follower,
    .settles = true,
    .stride = stride,
};
