#include "motion/orbit.h"
#include "recipe/follower.h"

enum {
    PIVOT_TIME,
    TURN_TIME,
    ZOOM_TIME,
    MIN_PITCH,
    MAX_PITCH,
    PIVOT_FROM,
    YAW_FROM,
    PITCH_FROM,
    DISTANCE_FROM,
    PIVOT,
    YAW,
    PITCH,
    DISTANCE,
    PIVOT_VELOCITY,
    YAW_VELOCITY,
    ROOM
};

/* The boom's yaw, pitch and distance are neighbours, like the axes of a vector. */
enum { EYE, LOOK = 3, BOOM = 6, LOOK_TARGET = 9, BOOM_TARGET = 15 };
enum { BOOM_YAW, BOOM_PITCH, BOOM_DISTANCE };

static const Quantity pitch_limit = {UNIT_RADIANS, "rad", -SETTLE_PI, SETTLE_PI, 0};

static const Field fields[] = {
    [PIVOT_TIME] = {"pivot-smooth-time", &quantity_time, "0.2", "how far the pivot lags",
                    FITTED(0.01, 10)},
    [TURN_TIME] = {"turn-smooth-time", &quantity_time, "0.08", "how far the yaw and the pitch lag",
                   FITTED(0.01, 10)},
    [ZOOM_TIME] = {"zoom-smooth-time", &quantity_time, "0.2", "how far the distance lags",
                   FITTED(0.01, 10)},
    [MIN_PITCH] = {"min-pitch", &pitch_limit, "-80deg", "the lowest that the pitch's target can be",
                   TYPICAL(-1.57, 0.3)},
    [MAX_PITCH] = {"max-pitch", &pitch_limit, "80deg", "the highest; above 0 it looks down",
                   TYPICAL(0, 1.57)},
    [PIVOT_FROM] = {"pivot-from", &quantity_position, "0,0,0", "the point that it looks at first",
                    VECTOR(3), START},
    [YAW_FROM] = {"yaw-from", &quantity_angle, "0", "the first yaw; at 0 the eye is toward +z",
                  START, TYPICAL(-3.14, 3.14)},
    [PITCH_FROM] = {"pitch-from", &quantity_angle, "20deg", "the first pitch", START,
                    TYPICAL(-1.57, 1.57)},
    [DISTANCE_FROM] = {"distance-from", &quantity_length, "5", "the first length of the boom",
                       START},
    [PIVOT] = {"pivot", &quantity_position, NULL, "the point to look at; starts at pivot-from",
               LEVEL, VECTOR(3), .velocity = "pivot-velocity"},
    [YAW] = {"yaw", &quantity_angle, NULL,
             "the angle to turn to, the short way; starts at yaw-from", LEVEL,
             .velocity = "yaw-velocity", .period = 2 * SETTLE_PI},
    [PITCH] = {"pitch", &quantity_angle, NULL, "the angle to tilt to; starts at pitch-from", LEVEL},
    [DISTANCE] = {"distance", &quantity_length, NULL,
                  "the wanted length of the boom; starts at distance-from", LEVEL},
    [PIVOT_VELOCITY] = {"pivot-velocity", &quantity_velocity, "0,0,0",
                        "how the pivot's target moves", LEVEL, VECTOR(3)},
    [YAW_VELOCITY] = {"yaw-velocity", &quantity_spin, "0", "how the yaw's target turns", LEVEL},
    [ROOM] = {"room", &quantity_amount, NULL,
              "how long the boom may be, from the game's ray cast; no limit at first", LEVEL},
};

static const Column columns[] = {
    VECTOR_COLUMNS("eye-", COLUMN_MAIN, "eye", .member = "eye"),
    VECTOR_COLUMNS("look-", COLUMN_MAIN, "look-at point", "pivot-from", "pivot", "look"),
    NUMBER_COLUMN("yaw", 0, "angle (rad)", "yaw-from", "yaw"),
    NUMBER_COLUMN("pitch", 0, "angle (rad)", "pitch-from", "pitch"),
    NUMBER_COLUMN("distance", 0, "distance", "distance-from", "distance"),
    TARGET_COLUMNS("look-", "look-at point", "pivot_target"),
    NUMBER_COLUMN("to-yaw", COLUMN_ON_REQUEST, "angle (rad)"),
    NUMBER_COLUMN("to-pitch", COLUMN_ON_REQUEST, "angle (rad)"),
    NUMBER_COLUMN("to-distance", COLUMN_ON_REQUEST, "distance"),
    NUMBER_COLUMN("gap-yaw", COLUMN_ON_REQUEST, "gap (rad)"),
    NUMBER_COLUMN("gap-pitch", COLUMN_ON_REQUEST, "gap (rad)"),
    NUMBER_COLUMN("gap-distance", COLUMN_ON_REQUEST, "gap"),
};

LIBRARY_STEPPER(orbit)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_orbit_def def = {.pivot_smooth_time = number(settings, PIVOT_TIME),
                            .turn_smooth_time = number(settings, TURN_TIME),
                            .zoom_smooth_time = number(settings, ZOOM_TIME),
                            .min_pitch = number(settings, MIN_PITCH),
                            .max_pitch = number(settings, MAX_PITCH),
                            .yaw_from = number(settings, YAW_FROM),
                            .pitch_from = number(settings, PITCH_FROM),
                            .distance_from = number(settings, DISTANCE_FROM)};
    vector(settings, PIVOT_FROM, def.pivot_from);
    definition->orbit = def;
    return check_order(&fields[MIN_PITCH], def.min_pitch, &fields[MAX_PITCH], def.max_pitch, error);
}

static bool take(State *state, size_t input, const double *value) {
    settle_orbit *orbit = &state->orbit;
    switch (input) {
    case PIVOT:
        return settle_orbit_set_pivot(orbit, value);
    case PIVOT_VELOCITY:
        return settle_orbit_set_pivot_velocity(orbit, value);
    case YAW:
        return settle_orbit_set_yaw(orbit, *value);
    case YAW_VELOCITY:
        return settle_orbit_set_yaw_velocity(orbit, *value);
    case PITCH:
        return settle_orbit_set_pitch(orbit, *value);
    case DISTANCE:
        return settle_orbit_set_distance(orbit, *value);
    default:
        return settle_orbit_set_room(orbit, *value);
    }
}

static const Method methods[] = {EXACT_METHOD, GAME_LOOP_METHODS};

static const double *target(const State *state, size_t index) {
    const settle_orbit *orbit = &state->orbit;
    const settle_spring *springs[] = {&orbit->pivot_spring, &orbit->yaw_spring,
                                      &orbit->pitch_spring};
    return springs[index]->target.at;
}

static void slide(State *state, size_t input, const double *to) {
    if (input == YAW) {
        spring_slide(&state->orbit.yaw_spring, to);
    } else {
        take(state, input, to);
    }
}

static bool follow(State *state, const Value *to, double dt) {
    return settle_orbit_follow(&state->orbit, to[0].at, to[1].at[0], to[2].at[0], dt);
}

static const Follower follower = {
    3, {PIVOT, YAW, PITCH}, {PIVOT_VELOCITY, YAW_VELOCITY, NO_VELOCITY}, target, slide, follow};

static void find_boom_target(const settle_orbit *orbit, double *boom) {
    boom[BOOM_YAW] = orbit->yaw_spring.target.at[0];
    boom[BOOM_PITCH] = orbit->pitch_spring.target.at[0];
    boom[BOOM_DISTANCE] = fmin(orbit->wanted_distance, orbit->room);
}

static void find_eye(const double *look, const double *boom, double *eye) {
    double level = boom[BOOM_DISTANCE] * cos(boom[BOOM_PITCH]);
    eye[0] = look[0] + level * sin(boom[BOOM_YAW]);
    eye[1] = look[1] + boom[BOOM_DISTANCE] * sin(boom[BOOM_PITCH]);
    eye[2] = look[2] + level * cos(boom[BOOM_YAW]);
}

static void read(const State *state, double *values) {
    const settle_orbit *orbit = &state->orbit;
    double wanted[3];
    copy_vector(values + EYE, orbit->eye, 3);
    copy_vector(values + LOOK, orbit->look, 3);
    copy_vector(values + BOOM, (double[]){orbit->yaw, orbit->pitch, orbit->distance}, 3);
    find_boom_target(orbit, wanted);
    read_target(values + LOOK_TARGET, orbit->pivot_spring.target.at, orbit->look);
    read_target(values + BOOM_TARGET, wanted, values + BOOM);
}

static void trend(const State *state, Trend *trend) {
    const settle_orbit *orbit = &state->orbit;
    const double *look = orbit->pivot_spring.v;
    double turning = orbit->yaw_spring.v[0];
    double tilting = orbit->pitch_spring.v[0];
    double growing = orbit->distance * orbit->boom.v[0];
    double level = orbit->distance * cos(orbit->pitch);
    double outward = growing * cos(orbit->pitch) - orbit->distance * sin(orbit->pitch) * tilting;
    trend->slope[EYE] = look[0] + outward * sin(orbit->yaw) + level * cos(orbit->yaw) * turning;
    trend->slope[EYE + 1] = look[1] + growing * sin(orbit->pitch) + level * tilting;
    trend->slope[EYE + 2] = look[2] + outward * cos(orbit->yaw) - level * sin(orbit->yaw) * turning;
    copy_vector(trend->slope + LOOK, look, 3);
    copy_vector(trend->slope + BOOM, (double[]){turning, tilting, growing}, 3);
    read_target(trend->slope + LOOK_TARGET, orbit->pivot_spring.target.velocity, look);
    read_target(trend->slope + BOOM_TARGET, (double[]){orbit->yaw_spring.target.velocity[0], 0, 0},
                trend->slope + BOOM);
    copy_vector(trend->target + LOOK, orbit->pivot_spring.target.at, 3);
    find_boom_target(orbit, trend->target + BOOM);
    find_eye(trend->target + LOOK, trend->target + BOOM, trend->target + EYE);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_orbit *orbit = &state->orbit;
    const settle_spring *yaw = &orbit->yaw_spring;
    double *rest = outlook->rest;
    for (int i = 0; i < 3; i++) {
        rest[LOOK + i] = spring_rest(&orbit->pivot_spring, i);
    }
    spring_target_outlook(rest + LOOK_TARGET, &orbit->pivot_spring);
    find_boom_target(orbit, rest + BOOM);
    rest[BOOM + BOOM_YAW] = spring_rest(yaw, 0);
    copy_vector(rest + BOOM_TARGET, rest + BOOM, 3);
    copy_vector(rest + BOOM_TARGET + 3,
                (double[]){yaw->target.velocity[0] * yaw->oscillator.lag, 0, 0}, 3);
    find_eye(rest + LOOK, rest + BOOM, rest + EYE);
}

static double stride(const State *state) {
    const settle_orbit *orbit = &state->orbit;
    return fmin(
        fmin(spring_stride(&orbit->pivot_spring), curved_spring_stride(&orbit->boom)),
        fmin(curved_spring_stride(&orbit->yaw_spring), curved_spring_stride(&orbit->pitch_spring)));
}

static double next_corner(const State *state, double horizon) {
    return orbit_time_to_wall(&state->orbit, horizon);
}

const Recipe recipe_orbit = {
    RECIPE_PARTS(orbit),
    .summary = "a third-person camera on a boom",
    .description =
        "Circles a pivot at a set distance. It smooths the angles and not the eye's position, "
        "so a quick turn does not cut the corner. At a wall it snaps in, and it eases out "
        "when there is room again.",
    .example = "orbit yaw=90deg pivot-velocity=2,0,0 --at 1:room=2 --at 1.5:room=20",
    .demo = "0.1:yaw-velocity=180deg 0.1:pivot-velocity=2,0,0 1.1:yaw-velocity=0 1.1:pitch=45deg "
            "1.5:room=2 2.1:room=20 2.1:pivot-velocity=0,0,0",
    .follower = &follower,
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
    .most_strides = 30000,
};
