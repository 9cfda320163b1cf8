/* The eye is usually the slower, so that the view turns before it travels. */
#include "motion/maths.h"

static settle_spring_def camera_spring(double smooth_time, const double *from) {
    double omega = is_positive(smooth_time) ? 2 / smooth_time : 0;
    settle_spring_def def = {3, omega, 1, 0, {from[0], from[1], from[2]}, {0, 0, 0}};
    return def;
}

settle_camera_def settle_camera_defaults(void) {
    settle_camera_def def = {0.5, 0.2, {0, 2, -5}, {0, 0, 0}};
    return def;
}

bool settle_camera_init(settle_camera *camera, const settle_camera_def *def) {
    settle_spring_def eye = camera_spring(def->eye_smooth_time, def->eye_from);
    settle_spring_def look = camera_spring(def->look_smooth_time, def->look_from);
    /* The second spring is checked first, so that a refusal changes neither. */
    return is_positive(look.omega) && is_vector(look.from, 3) &&
           settle_spring_init(&camera->eye, &eye) && settle_spring_init(&camera->look, &look);
}

bool settle_camera_tune(settle_camera *camera, const settle_camera_def *def) {
    settle_spring_def eye = camera_spring(def->eye_smooth_time, camera->eye.x);
    settle_spring_def look = camera_spring(def->look_smooth_time, camera->look.x);
    return is_positive(look.omega) && settle_spring_tune(&camera->eye, &eye) &&
           settle_spring_tune(&camera->look, &look);
}

bool settle_camera_place(settle_camera *camera, const double *eye, const double *look) {
    const double still[3] = {0, 0, 0};
    return is_vector(look, 3) && settle_spring_place(&camera->eye, eye, still) &&
           settle_spring_place(&camera->look, look, still);
}

bool settle_camera_step(settle_camera *camera, double dt) {
    return settle_spring_step(&camera->eye, dt) && settle_spring_step(&camera->look, dt);
}

bool settle_camera_at_rest(const settle_camera *camera, double tolerance) {
    return settle_spring_at_rest(&camera->eye, tolerance) &&
           settle_spring_at_rest(&camera->look, tolerance);
}
