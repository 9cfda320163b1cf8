/* Each step is solved exactly, so how time is cut into frames shows only as rounding. */
#include "motion/portable/rename.h"

typedef struct settle_goal {
    double at[3], velocity[3]; /* Where the target is now, and its velocity in units/s. */
} settle_goal;

typedef struct settle_spring {
    double x[3], v[3]; /* The current position, and the velocity in units/s. */
    settle_goal target;
    /* private */
    int dimensions;
    double omega, zeta, wrap, turns[3];
} settle_spring;

static bool spring_can_tune(const settle_spring_def *def) {
    return def->omega >= 1 / SETTLE_MAX_VALUE && is_value(def->omega) && def->damping_ratio >= 0 &&
           is_value(def->damping_ratio) && (def->wrap == 0 || def->wrap >= 1 / SETTLE_MAX_VALUE) &&
           is_value(def->wrap);
}

/* Moves one axis of the target to `to`, or with a wrap to its equivalent nearest to `near`. */
static void spring_aim(settle_spring *spring, int i, double to, double near) {
    double at = spring->target.at[i];
    if (to != at && spring->wrap > 0 &&
        fabs(to + spring->turns[i] * spring->wrap - at) > 1e-9 * spring->wrap) {
        spring->turns[i] = turns_toward(to, near, spring->wrap);
    }
    spring->target.at[i] = to == at ? at : to + spring->turns[i] * spring->wrap;
}

/* Solves the dt seconds in which the target came to where it is. */
static void spring_advance(settle_spring *spring, double dt) {
    double pull = spring->omega * spring->omega;
    double drag = 2 * spring->zeta * spring->omega;
    double h = dt; /* The responses are series over a short time h, which is doubled up to dt. */
    while ((drag + spring->omega) * h > 0.5) {
        h /= 2;
    }
    double impulse = 0; /* This is the response to a velocity, */
    double step = 0;    /* this to a gap, */
    double ramp = 0;    /* and this to a moving target. */
    for (int i = 0; i < 15; i++) {
        double share = h / (15 - i);
        ramp = share * step;
        double rate = 1 - step - drag * impulse;
        step = share * pull * impulse;
        impulse = share * rate;
    }
    while (h < dt) {
        double doubled = impulse * (2 - 2 * step - drag * impulse);
        ramp = 2 * ramp + (h - ramp + impulse) * step;
        step = step * (2 - step) + pull * impulse * impulse;
        impulse = doubled;
        h *= 2;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        double u = spring->target.velocity[i];
        double gap = spring->target.at[i] - u * dt - spring->x[i];
        spring->x[i] += gap * step + spring->v[i] * impulse + u * ramp;
        spring->v[i] += (gap * pull - spring->v[i] * drag) * impulse + (u - spring->v[i]) * step;
    }
}

bool settle_spring_init(settle_spring *spring, const settle_spring_def *def) {
    if (!is_vector(def->from, def->dimensions) || !is_vector(def->velocity, def->dimensions) ||
        !spring_can_tune(def)) {
        return false;
    }
    memset(spring, 0, sizeof *spring);
    spring->dimensions = def->dimensions;
    settle_spring_set_target(spring, def->from);
    return settle_spring_tune(spring, def) && settle_spring_place(spring, def->from, def->velocity);
}

bool settle_spring_tune(settle_spring *spring, const settle_spring_def *def) {
    if (!spring_can_tune(def)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        spring->turns[i] = def->wrap == spring->wrap ? spring->turns[i] : 0;
    }
    spring->omega = def->omega;
    spring->zeta = def->damping_ratio;
    spring->wrap = def->wrap;
    return true;
}

bool settle_spring_set_target(settle_spring *spring, const double *to) {
    if (!is_vector(to, spring->dimensions)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        spring_aim(spring, i, to[i], spring->x[i]);
    }
    return true;
}

bool settle_spring_set_target_velocity(settle_spring *spring, const double *velocity) {
    if (!is_vector(velocity, spring->dimensions)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        spring->target.velocity[i] = velocity[i];
    }
    return true;
}

bool settle_spring_kick(settle_spring *spring, const double *added_velocity) {
    for (int i = 0; i < spring->dimensions; i++) {
        if (!is_value(spring->v[i] + added_velocity[i])) {
            return false;
        }
    }
    for (int i = 0; i < spring->dimensions; i++) {
        spring->v[i] += added_velocity[i];
    }
    return true;
}

bool settle_spring_place(settle_spring *spring, const double *x, const double *v) {
    if (!is_vector(x, spring->dimensions) || !is_vector(v, spring->dimensions)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        double turns =
            spring->wrap > 0 ? turns_toward(spring->target.at[i], x[i], spring->wrap) : 0;
        spring->turns[i] += turns;
        spring->target.at[i] += turns * spring->wrap;
        spring->x[i] = x[i];
        spring->v[i] = v[i];
    }
    return true;
}

bool settle_spring_step(settle_spring *spring, double dt) {
    if (!(dt >= 0 && dt <= SETTLE_MAX_DT)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        spring->target.at[i] += spring->target.velocity[i] * dt;
    }
    spring_advance(spring, dt);
    return true;
}

bool settle_spring_follow(settle_spring *spring, const double *to, double dt) {
    if (!is_vector(to, spring->dimensions) || !(dt >= 0 && dt <= SETTLE_MAX_DT)) {
        return false;
    }
    for (int i = 0; i < spring->dimensions; i++) {
        double stood = spring->target.at[i];
        spring_aim(spring, i, to[i], dt > 0 ? stood : spring->x[i]);
        spring->target.velocity[i] =
            dt < 1 / SETTLE_MAX_VALUE ? 0 : (spring->target.at[i] - stood) / dt;
    }
    spring_advance(spring, dt);
    for (int i = 0; i < spring->dimensions; i++) {
        spring->target.velocity[i] = 0;
    }
    return true;
}

bool settle_spring_at_rest(const settle_spring *spring, double tolerance) {
    double energy = 0; /* It never grows, so its root bounds the gap from now on. */
    for (int i = 0; i < spring->dimensions; i++) {
        if (spring->target.velocity[i] != 0) {
            return false;
        }
        energy +=
            pow(spring->target.at[i] - spring->x[i], 2) + pow(spring->v[i] / spring->omega, 2);
    }
    return sqrt(energy) <= tolerance;
}

double spring_omega(const settle_spring *spring) {
    return spring->omega;
}

double spring_zeta(const settle_spring *spring) {
    return spring->zeta;
}

void spring_overwrite(settle_spring *spring, const double *x, const double *v) {
    copy_vector(spring->x, x, 3);
    copy_vector(spring->v, v, 3);
}
