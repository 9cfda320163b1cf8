/* The inexact steps that games commonly ship, with their flaws. Each takes one frame in place of
 * the library's `step`, and returns false if the motion has blown up. A function is named for its
 * recipe and its method, which is how the page of `settle play` finds it. */
#pragma once

#include "settle.h"

/* What some of the steps need to know besides the state. Each member is the term (terms.h) or the
 * parameter of that name, and a term has a value for each axis. */
typedef struct UsualTuning {
    double factor[3], interp_speed[3], omega[3], damping_ratio[3];
    double smooth_time, max_speed, eye_smooth_time, look_smooth_time;
} UsualTuning;

/* These two only write x. The library's own decay must then be restarted from there. */
bool decay_per_frame(settle_decay *decay, double dt, const UsualTuning *tuning);
bool decay_linear(settle_decay *decay, double dt, const UsualTuning *tuning);

bool leash_per_frame(settle_leash *leash, double dt, const UsualTuning *tuning);
bool leash_linear(settle_leash *leash, double dt, const UsualTuning *tuning);
bool chase_smoothdamp(settle_chase *chase, double dt, const UsualTuning *tuning);
bool fling_per_frame(settle_fling *fling, double dt, const UsualTuning *tuning);

bool spring_euler(settle_spring *spring, double dt, const UsualTuning *tuning);
bool spring_gems(settle_spring *spring, double dt, const UsualTuning *tuning);
bool spring_smoothdamp(settle_spring *spring, double dt, const UsualTuning *tuning);
bool camera_euler(settle_camera *camera, double dt, const UsualTuning *tuning);
bool camera_gems(settle_camera *camera, double dt, const UsualTuning *tuning);
bool camera_smoothdamp(settle_camera *camera, double dt, const UsualTuning *tuning);
bool rotate_slerp(settle_rotate *rotate, double dt);

bool glide_euler(settle_glide *glide, double dt);
bool jump_euler(settle_jump *jump, double dt);
bool move_euler(settle_move *move, double dt);
bool pendulum_euler(settle_pendulum *pendulum, double dt);

/* The accelerations that Euler steps use, which are also the slopes of the exact velocities. */
double fling_spring_pull(const settle_fling *fling);
double glide_acceleration(const settle_glide *glide);
double pendulum_acceleration(const settle_pendulum *pendulum);
