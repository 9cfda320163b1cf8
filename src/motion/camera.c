/* A slow eye and a quick gaze: two critically damped springs, stepped together. */
#include "motion/spring.h"

static bool camera_spring_init(settle_spring *spring, double smooth_time, const double *from) {
    settle_spring_def def = settle_spring_defaults();
    def.dimensions = 3;
    def.omega = is_positive(smooth_time) ? 2 / smooth_time : 0;
    copy_vector(def.from, from, 3);
    return settle_spring_init(spring, &def);
}

settle_camera_def settle_camera_defaults(void) {
    settle_camera_def def = {0.5, 0.2, {0, 2, -5}, {0, 0, 0}};
    return def;
}

bool settle_camera_init(settle_camera *camera, const settle_camera_def *def) {
    settle_camera fresh;
    if (!camera_spring_init(&fresh.eye, def->eye_smooth_time, def->eye_from) ||
        !camera_spring_init(&fresh.look, def->look_smooth_time, def->look_from)) {
        return false;
    }
    *camera = fresh;
    return true;
}

/* Side by side, a processor works on both exponentials at once. */
bool settle_camera_step(settle_camera *camera, double dt) {
    settle_spring *eye = &camera->eye;
    settle_spring *look = &camera->look;
    if (!clock_advance(&eye->clock, dt) || !clock_advance(&look->clock, dt)) {
        return dt == 0;
    }
    settle_response of_eye = settle_oscillator_response(&eye->oscillator, eye->clock.seconds);
    settle_response of_look = settle_oscillator_response(&look->oscillator, look->clock.seconds);
    spring_respond(eye, &of_eye);
    spring_respond(look, &of_look);
    return true;
}
