/* The usual steps of the recipes that follow a target. Like a follower that a game updates after
 * its target, each sees the target where it is at the end of the frame. */
#include "motion/quaternion.h"
#include "motion/spring.h"
#include "recipe/formulas/usual.h"

static double kept_by_interp(double interp_speed, double dt) {
    return 1 - lesser(1, interp_speed * dt);
}

static bool decay_keep(settle_decay *decay, double kept, double dt) {
    double x[3];
    if (dt == 0) {
        return true;
    }
    copy_vector(x, decay->x, 3);
    settle_decay_step(decay, dt); /* This moves the target. */
    for (int i = 0; i < 3; i++) {
        decay->x[i] = decay->target.at[i] + (x[i] - decay->target.at[i]) * kept;
    }
    return is_vector(decay->x, 3);
}

bool decay_per_frame(settle_decay *decay, double dt, const UsualTuning *tuning) {
    return decay_keep(decay, tuning->factor[0], dt);
}

bool decay_linear(settle_decay *decay, double dt, const UsualTuning *tuning) {
    return decay_keep(decay, kept_by_interp(tuning->interp_speed[0], dt), dt);
}

/* Keeps a share of the part of the gap that is beyond the dead zone. `place` applies max_gap. */
static bool leash_keep(settle_leash *leash, const double *kept, double dt) {
    double x[3];
    if (dt == 0) {
        return true;
    }
    copy_vector(x, leash->x, 3);
    settle_leash_step(leash, dt); /* This moves the target. */
    for (int i = 0; i < 3; i++) {
        double gap = leash->target.at[i] + leash->look_ahead[i] * leash->target.velocity[i] - x[i];
        x[i] += (gap - clamp(gap, -leash->dead_zone[i], leash->dead_zone[i])) * (1 - kept[i]);
    }
    return settle_leash_place(leash, x);
}

bool leash_per_frame(settle_leash *leash, double dt, const UsualTuning *tuning) {
    return leash_keep(leash, tuning->factor, dt);
}

bool leash_linear(settle_leash *leash, double dt, const UsualTuning *tuning) {
    double kept[3];
    for (int i = 0; i < 3; i++) {
        kept[i] = kept_by_interp(tuning->interp_speed[i], dt);
    }
    return leash_keep(leash, kept, dt);
}

/* A mass on a spring, and its target. */
typedef struct SprungMass {
    double omega, zeta;
    double x[3], v[3], to[3];
} SprungMass;

static void mass_euler(SprungMass *mass, double dt) {
    double omega = mass->omega;
    for (int i = 0; i < 3; i++) {
        double pull = omega * omega * (mass->to[i] - mass->x[i]);
        mass->v[i] += (pull - 2 * mass->zeta * omega * mass->v[i]) * dt;
        mass->x[i] += mass->v[i] * dt;
    }
}

/* The critically damped solution, with a cubic in place of e^r. Unity limits the speed by
 * shortening the gap that this sees. */
static void mass_gems(SprungMass *mass, double max_speed, double dt) {
    double gap[3];
    double r = mass->omega * dt;
    double kept = 1 / (1 + r + 0.48 * r * r + 0.235 * r * r * r);
    for (int i = 0; i < 3; i++) {
        gap[i] = mass->x[i] - mass->to[i];
    }
    shorten(gap, 3, max_speed * 2 / mass->omega);
    for (int i = 0; i < 3; i++) {
        double drift = (mass->v[i] + mass->omega * gap[i]) * dt;
        mass->v[i] = (mass->v[i] - mass->omega * drift) * kept;
        mass->x[i] = mass->x[i] - gap[i] + (gap[i] + drift) * kept;
    }
}

/* A Gems step that stops on the target if it has passed it. */
static void mass_smoothdamp(SprungMass *mass, double max_speed, double dt) {
    double before[3];
    double same_side = 0;
    copy_vector(before, mass->x, 3);
    mass_gems(mass, max_speed, dt);
    for (int i = 0; i < 3; i++) {
        same_side += (before[i] - mass->to[i]) * (mass->x[i] - mass->to[i]);
    }
    if (same_side < 0) {
        for (int i = 0; i < 3; i++) {
            mass->x[i] = mass->to[i];
            mass->v[i] = 0;
        }
    }
}

typedef enum SpringMethod { BY_EULER, BY_GEMS, BY_SMOOTHDAMP } SpringMethod;

static bool spring_step_by(settle_spring *spring, SpringMethod method, double omega, double zeta,
                           double dt) {
    SprungMass mass;
    if (dt == 0) {
        return true;
    }
    mass.omega = omega;
    mass.zeta = zeta;
    copy_vector(mass.x, spring->x, 3);
    copy_vector(mass.v, spring->v, 3);
    settle_spring_step(spring, dt); /* This moves the target. */
    copy_vector(mass.to, spring->target.at, 3);
    if (method == BY_EULER) {
        mass_euler(&mass, dt);
    } else if (method == BY_GEMS) {
        mass_gems(&mass, INFINITY, dt);
    } else {
        mass_smoothdamp(&mass, INFINITY, dt);
    }
    spring_overwrite(spring, mass.x, mass.v);
    return is_vector(mass.x, 3) && is_vector(mass.v, 3);
}

bool spring_euler(settle_spring *spring, double dt, const UsualTuning *tuning) {
    return spring_step_by(spring, BY_EULER, tuning->omega[0], tuning->damping_ratio[0], dt);
}

bool spring_gems(settle_spring *spring, double dt, const UsualTuning *tuning) {
    return spring_step_by(spring, BY_GEMS, tuning->omega[0], tuning->damping_ratio[0], dt);
}

bool spring_smoothdamp(settle_spring *spring, double dt, const UsualTuning *tuning) {
    return spring_step_by(spring, BY_SMOOTHDAMP, tuning->omega[0], tuning->damping_ratio[0], dt);
}

static bool camera_step_by(settle_camera *camera, SpringMethod method, double dt,
                           const UsualTuning *tuning) {
    return spring_step_by(&camera->eye, method, 2 / tuning->eye_smooth_time, 1, dt) &&
           spring_step_by(&camera->look, method, 2 / tuning->look_smooth_time, 1, dt);
}

bool camera_euler(settle_camera *camera, double dt, const UsualTuning *tuning) {
    return camera_step_by(camera, BY_EULER, dt, tuning);
}

bool camera_gems(settle_camera *camera, double dt, const UsualTuning *tuning) {
    return camera_step_by(camera, BY_GEMS, dt, tuning);
}

bool camera_smoothdamp(settle_camera *camera, double dt, const UsualTuning *tuning) {
    return camera_step_by(camera, BY_SMOOTHDAMP, dt, tuning);
}

/* It can pass the speed limit, which `place` would refuse, so it writes the members itself. */
bool chase_smoothdamp(settle_chase *chase, double dt, const UsualTuning *tuning) {
    SprungMass mass;
    if (dt == 0) {
        return true;
    }
    for (int i = 0; i < 3; i++) {
        chase->target.at[i] += chase->target.velocity[i] * dt;
    }
    mass.omega = 2 / tuning->smooth_time;
    copy_vector(mass.x, chase->x, 3);
    copy_vector(mass.v, chase->v, 3);
    copy_vector(mass.to, chase->target.at, 3);
    mass_smoothdamp(&mass, tuning->max_speed, dt);
    copy_vector(chase->x, mass.x, 3);
    copy_vector(chase->v, mass.v, 3);
    return is_vector(mass.x, 3) && is_vector(mass.v, 3);
}

bool rotate_slerp(settle_rotate *rotate, double dt) {
    double turn[4];
    double velocity[3];
    if (dt == 0) {
        return true;
    }
    quaternion_turn(rotate->target, rotate->target0, rotate->target_velocity, dt);
    quaternion_between(turn, rotate->q, rotate->target);
    quaternion_shorten(turn);
    quaternion_log(velocity, turn);
    scale_vector(velocity, velocity, 3, lesser(1 / dt, rotate->oscillator.omega / 2));
    quaternion_turn(turn, rotate->q, velocity, dt);
    return settle_rotate_place(rotate, turn, velocity);
}
