/* The pivot, the yaw, the pitch and the logarithm of the distance are each on a critically damped
 * spring, and the eye is worked out from them:
 *
 *     eye = pivot + distance (cos pitch sin yaw, sin pitch, cos pitch cos yaw)
 *
 * So the boom keeps its length in a turn, where an eye on its own spring would cut the corner. */
#include "motion/orbit.h"

static bool orbit_can_tune(const settle_orbit_def *def) {
    return is_within(def->pivot_smooth_time, 2 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE) &&
           is_within(def->turn_smooth_time, 2 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE) &&
           is_within(def->zoom_smooth_time, 2 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE) &&
           is_value(def->min_pitch) && is_value(def->max_pitch) && def->min_pitch <= def->max_pitch;
}

static settle_spring_def orbit_spring(double smooth_time, double wrap, double from) {
    settle_spring_def def = {1, 2 / smooth_time, 1, wrap, {from, 0, 0}, {0, 0, 0}};
    return def;
}

static bool orbit_aim(settle_spring *spring, double to) {
    double target[1] = {to};
    return settle_spring_set_target(spring, target);
}

static void orbit_read(settle_orbit *orbit) {
    orbit->yaw = orbit->yaw_spring.x[0];
    orbit->pitch = orbit->pitch_spring.x[0];
    orbit->distance = lesser(exp(orbit->boom.x[0]), orbit->room);
    double level = orbit->distance * cos(orbit->pitch);
    copy_vector(orbit->look, orbit->pivot_spring.x, 3);
    copy_vector(orbit->pivot_target, orbit->pivot_spring.target.at, 3);
    orbit->eye[0] = orbit->look[0] + level * sin(orbit->yaw);
    orbit->eye[1] = orbit->look[1] + orbit->distance * sin(orbit->pitch);
    orbit->eye[2] = orbit->look[2] + level * cos(orbit->yaw);
}

static void orbit_stop_at_wall(settle_orbit *orbit) {
    double wall[1] = {log(orbit->room)};
    double still[1] = {0};
    settle_spring_place(&orbit->boom, wall, still);
}

static void orbit_step_boom(settle_orbit *orbit, double dt) {
    double until_wall = orbit_time_to_wall(orbit, dt);
    if (until_wall <= dt) {
        orbit_stop_at_wall(orbit);
        settle_spring_step(&orbit->boom, dt - until_wall);
    } else {
        settle_spring_step(&orbit->boom, dt);
    }
}

settle_orbit_def settle_orbit_defaults(void) {
    settle_orbit_def def = {0.2,
                            0.08,
                            0.2,
                            -80 * SETTLE_PI / 180,
                            80 * SETTLE_PI / 180,
                            {0, 0, 0},
                            0,
                            20 * SETTLE_PI / 180,
                            5};
    return def;
}

bool settle_orbit_init(settle_orbit *orbit, const settle_orbit_def *def) {
    if (!orbit_can_tune(def) || !is_vector(def->pivot_from, 3) || !is_value(def->yaw_from) ||
        !is_value(def->pitch_from) || !is_positive(def->distance_from)) {
        return false;
    }
    settle_spring_def pivot = orbit_spring(def->pivot_smooth_time, 0, 0);
    settle_spring_def yaw = orbit_spring(def->turn_smooth_time, 2 * SETTLE_PI, def->yaw_from);
    settle_spring_def pitch = orbit_spring(def->turn_smooth_time, 0, def->pitch_from);
    settle_spring_def boom = orbit_spring(def->zoom_smooth_time, 0, log(def->distance_from));
    pivot.dimensions = 3;
    copy_vector(pivot.from, def->pivot_from, 3);
    memset(orbit, 0, sizeof *orbit);
    settle_spring_init(&orbit->pivot_spring, &pivot);
    settle_spring_init(&orbit->yaw_spring, &yaw);
    settle_spring_init(&orbit->pitch_spring, &pitch);
    settle_spring_init(&orbit->boom, &boom);
    orbit->wanted_distance = def->distance_from;
    orbit->room = SETTLE_MAX_VALUE;
    orbit_read(orbit);
    return settle_orbit_tune(orbit, def);
}

bool settle_orbit_tune(settle_orbit *orbit, const settle_orbit_def *def) {
    if (!orbit_can_tune(def)) {
        return false;
    }
    settle_spring_def pivot = orbit_spring(def->pivot_smooth_time, 0, 0);
    settle_spring_def yaw = orbit_spring(def->turn_smooth_time, 2 * SETTLE_PI, 0);
    settle_spring_def pitch = orbit_spring(def->turn_smooth_time, 0, 0);
    settle_spring_def boom = orbit_spring(def->zoom_smooth_time, 0, 0);
    settle_spring_tune(&orbit->pivot_spring, &pivot);
    settle_spring_tune(&orbit->yaw_spring, &yaw);
    settle_spring_tune(&orbit->pitch_spring, &pitch);
    settle_spring_tune(&orbit->boom, &boom);
    orbit->zoom_omega = boom.omega;
    orbit->min_pitch = def->min_pitch;
    orbit->max_pitch = def->max_pitch;
    return settle_orbit_set_pitch(orbit, orbit->pitch_spring.target.at[0]);
}

bool settle_orbit_set_pivot(settle_orbit *orbit, const double *to) {
    if (!settle_spring_set_target(&orbit->pivot_spring, to)) {
        return false;
    }
    copy_vector(orbit->pivot_target, to, 3);
    return true;
}

bool settle_orbit_set_pivot_velocity(settle_orbit *orbit, const double *velocity) {
    return settle_spring_set_target_velocity(&orbit->pivot_spring, velocity);
}

bool settle_orbit_set_yaw(settle_orbit *orbit, double to) {
    return orbit_aim(&orbit->yaw_spring, to);
}

bool settle_orbit_set_yaw_velocity(settle_orbit *orbit, double velocity) {
    double turning[1] = {velocity};
    return settle_spring_set_target_velocity(&orbit->yaw_spring, turning);
}

bool settle_orbit_set_pitch(settle_orbit *orbit, double to) {
    return is_value(to) &&
           orbit_aim(&orbit->pitch_spring, clamp(to, orbit->min_pitch, orbit->max_pitch));
}

bool settle_orbit_set_distance(settle_orbit *orbit, double to) {
    if (!is_positive(to)) {
        return false;
    }
    orbit->wanted_distance = to;
    return orbit_aim(&orbit->boom, log(lesser(to, orbit->room)));
}

bool settle_orbit_set_room(settle_orbit *orbit, double room) {
    if (!(room >= 0)) {
        return false;
    }
    orbit->room = clamp(room, 1 / SETTLE_MAX_VALUE, SETTLE_MAX_VALUE);
    if (orbit->boom.x[0] > log(orbit->room)) {
        orbit_stop_at_wall(orbit);
    }
    orbit_read(orbit);
    return settle_orbit_set_distance(orbit, orbit->wanted_distance);
}

static void orbit_cut_spring(settle_spring *spring) {
    double still[3] = {0, 0, 0};
    settle_spring_place(spring, spring->target.at, still);
}

void settle_orbit_cut(settle_orbit *orbit) {
    orbit_cut_spring(&orbit->pivot_spring);
    orbit_cut_spring(&orbit->yaw_spring);
    orbit_cut_spring(&orbit->pitch_spring);
    orbit_cut_spring(&orbit->boom);
    orbit_read(orbit);
}

bool settle_orbit_step(settle_orbit *orbit, double dt) {
    if (!is_step(dt)) {
        return false;
    }
    settle_spring_step(&orbit->pivot_spring, dt);
    settle_spring_step(&orbit->yaw_spring, dt);
    settle_spring_step(&orbit->pitch_spring, dt);
    orbit_step_boom(orbit, dt);
    orbit_read(orbit);
    return true;
}

bool settle_orbit_follow(settle_orbit *orbit, const double *pivot, double yaw, double pitch,
                         double dt) {
    if (!is_vector(pivot, 3) || !is_value(yaw) || !is_value(pitch) || !is_step(dt)) {
        return false;
    }
    double to_yaw[1] = {yaw};
    double to_pitch[1] = {clamp(pitch, orbit->min_pitch, orbit->max_pitch)};
    settle_spring_follow(&orbit->pivot_spring, pivot, dt);
    settle_spring_follow(&orbit->yaw_spring, to_yaw, dt);
    settle_spring_follow(&orbit->pitch_spring, to_pitch, dt);
    orbit_step_boom(orbit, dt);
    orbit_read(orbit);
    return true;
}

/* An angle or a share of the boom moves the eye by about the distance times as much. */
bool settle_orbit_at_rest(const settle_orbit *orbit, double tolerance) {
    double share = tolerance / greater(orbit->distance, 1 / SETTLE_MAX_VALUE);
    return settle_spring_at_rest(&orbit->pivot_spring, tolerance) &&
           settle_spring_at_rest(&orbit->yaw_spring, share) &&
           settle_spring_at_rest(&orbit->pitch_spring, share) &&
           settle_spring_at_rest(&orbit->boom, share);
}
