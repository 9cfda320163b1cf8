#include "motion/portable/goal.h"
#include "motion/portable/response.h"

typedef struct settle_spring {
    double x[3]; /* The current position. */
    double v[3]; /* The velocity, in units/s. */
    settle_goal target;
    /* private */
    int dimensions;
    int axes_used; /* The axes after these have only ever been 0, so a step skips them. */
    double omega;  /* The undamped frequency, in rad/s. */
    double zeta;   /* The damping ratio. */
    double wrap;   /* An angle's period, or 0. */
} settle_spring;

/* Checks a vector, and from now on steps every axis that it uses. */
static bool spring_admit(settle_spring *spring, const double *vector) {
    for (int i = 0; i < spring->dimensions; i++) {
        if (!is_value(vector[i])) {
            return false;
        }
        if (i >= spring->axes_used && vector[i] != 0) {
            spring->axes_used = i + 1;
        }
    }
    return true;
}

/* Moves one axis through a step, in which its target goes to `to` at the velocity u. */
static void spring_move(settle_spring *spring, int i, double to, double u,
                        const settle_response *r) {
    double *at = spring->target.at;
    double gap = at[i] - spring->x[i];
    double v = spring->v[i];
    double acceleration = spring->omega * (spring->omega * gap - 2 * spring->zeta * v);
    spring->x[i] += gap * r->step + v * r->impulse + u * r->ramp;
    spring->v[i] = v + acceleration * r->impulse + (u - v) * r->step;
    at[i] = to;
}

bool settle_spring_init(settle_spring *spring, const settle_spring_def *def) {
    memset(spring, 0, sizeof *spring);
    spring->dimensions = def->dimensions;
    spring->axes_used = 1;
    return settle_spring_tune(spring, def) &&
           settle_spring_place(spring, def->from, def->velocity) &&
           settle_spring_set_target(spring, def->from);
}

bool settle_spring_tune(settle_spring *spring, const settle_spring_def *def) {
    if (!spring_can_tune(def)) {
        return false;
    }
    spring->omega = def->omega;
    spring->zeta = def->damping_ratio;
    spring->wrap = def->wrap;
    return true;
}

bool settle_spring_set_target(settle_spring *spring, const double *to) {
    if (!spring_admit(spring, to)) {
        return false;
    }
    double *at = spring->target.at;
    for (int i = 0; i < spring->dimensions; i++) {
        at[i] = retarget(to[i], at[i], spring->x[i], spring->wrap);
    }
    return true;
}

bool settle_spring_set_target_velocity(settle_spring *spring, const double *velocity) {
    if (!spring_admit(spring, velocity)) {
        return false;
    }
    copy_vector(spring->target.velocity, velocity, spring->axes_used);
    return true;
}

bool settle_spring_kick(settle_spring *spring, const double *added_velocity) {
    if (!spring_admit(spring, added_velocity)) {
        return false;
    }
    for (int i = 0; i < spring->axes_used; i++) {
        spring->v[i] += added_velocity[i];
    }
    return true;
}

bool settle_spring_place(settle_spring *spring, const double *x, const double *v) {
    if (!spring_admit(spring, x) || !spring_admit(spring, v)) {
        return false;
    }
    for (int i = 0; i < spring->axes_used; i++) {
        spring->x[i] = x[i];
        spring->v[i] = v[i];
        spring->target.at[i] = unwrap(spring->target.at[i], x[i], spring->wrap);
    }
    return true;
}

/* It is solved exactly, so the frame rate shows only as rounding. */
bool settle_spring_step(settle_spring *spring, double dt) {
    if (!is_step(dt)) {
        return false;
    }
    settle_response r;
    response_solve(&r, spring->omega, spring->zeta, dt);
    for (int i = 0; i < spring->axes_used; i++) {
        double u = spring->target.velocity[i];
        spring_move(spring, i, spring->target.at[i] + u * dt, u, &r);
    }
    return true;
}

bool settle_spring_follow(settle_spring *spring, const double *to, double dt) {
    if (!spring_admit(spring, to) || !is_step(dt)) {
        return false;
    }
    settle_response r;
    response_solve(&r, spring->omega, spring->zeta, dt);
    for (int i = 0; i < spring->axes_used; i++) {
        double from = spring->target.at[i];
        double nearby = dt > 0 ? from : spring->x[i];
        double end = spring->wrap > 0 ? retarget(to[i], from, nearby, spring->wrap) : to[i];
        spring_move(spring, i, end, dt > MIN_DT ? (end - from) / dt : 0, &r);
        spring->target.velocity[i] = 0;
    }
    return true;
}

/* A shortcut for the usual frame of a single number. It returns false for any other. */
bool spring_follow_number(settle_spring *spring, double to, double dt) {
    bool is_usual = dt > MIN_DT && dt <= SETTLE_MAX_DT && fabs(to) <= SETTLE_MAX_VALUE;
    if (!is_usual || spring->axes_used > 1 || spring->wrap > 0) {
        return false;
    }
    settle_response r;
    response_solve(&r, spring->omega, spring->zeta, dt);
    spring_move(spring, 0, to, (to - spring->target.at[0]) / dt, &r);
    spring->target.velocity[0] = 0;
    return true;
}

bool settle_spring_at_rest(const settle_spring *spring, double tolerance) {
    double energy = 0; /* It never grows, so its root bounds the gap from now on. */
    for (int i = 0; i < spring->axes_used; i++) {
        if (spring->target.velocity[i] != 0) {
            return false;
        }
        energy +=
            pow(spring->target.at[i] - spring->x[i], 2) + pow(spring->v[i] / spring->omega, 2);
    }
    return sqrt(energy) <= tolerance;
}

void spring_overwrite(settle_spring *spring, const double *x, const double *v) {
    copy_vector(spring->x, x, 3);
    copy_vector(spring->v, v, 3);
    spring->axes_used = spring->dimensions;
}
