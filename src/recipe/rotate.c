#include "motion/quaternion.h"
#include "recipe/follower.h"
#include "recipe/spelling.h"
#include "recipe/spring_spellings.h"

enum { FROM = SPRING_FIELD_COUNT, VELOCITY, TO, TO_VELOCITY, KICK };
enum { ANGLE = 4, SPIN, TARGET = SPIN + 3, GAP = TARGET + 4 };

static const Quantity component = {UNIT_PLAIN, "", -1e12, 1e12, 0};

static const Field fields[] = {
    SPRING_FIELDS("0.3"),
    [FROM] = {"from", &component, "0,0,0,1", "the first rotation", ROTATION, START},
    [VELOCITY] = {"velocity", &quantity_spin, "0,0,0",
                  "how it turns at the start, about the world's axes", VECTOR(3), START},
    [TO] = {"to", &component, NULL, "the target; starts at from", LEVEL, ROTATION,
            .velocity = "to-velocity"},
    [TO_VELOCITY] = {"to-velocity", &quantity_spin, "0,0,0", "how the target turns", LEVEL,
                     VECTOR(3)},
    [KICK] = {"kick", &quantity_spin, NULL, "adds to the velocity", IMPULSE, VECTOR(3)},
};

/* The gap is the rotation vector that leads to the target. */
static const Column columns[] = {
    ROTATION_COLUMNS("q", COLUMN_MAIN, "rotation", "from", "to", "q"),
    NUMBER_COLUMN("angle", 0, "angle to go (rad)"),
    VECTOR_COLUMNS("v", COLUMN_VELOCITY, "velocity (rad/s)", .member = "v"),
    ROTATION_COLUMNS("to-q", COLUMN_ON_REQUEST, "rotation", .member = "target"),
    VECTOR_COLUMNS("gap-", COLUMN_ON_REQUEST, "gap (rad)"),
};

LIBRARY_STEPPER(rotate)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    Terms terms = resolved_terms(settings, 0);
    settle_rotate_def *def = &definition->rotate;
    def->omega = terms.omega;
    def->damping_ratio = terms.damping_ratio;
    vector(settings, FROM, def->from);
    vector(settings, VELOCITY, def->velocity);
    return true;
}

static Setting restate(const Definition *definition, unsigned group) {
    return restate_spring(fields, definition->rotate.omega, definition->rotate.damping_ratio,
                          group);
}

static bool take(State *state, size_t input, const double *value) {
    return (input == TO     ? settle_rotate_set_target
            : input == KICK ? settle_rotate_kick
                            : settle_rotate_set_target_velocity)(&state->rotate, value);
}

USUAL_STEP(rotate, slerp)

static const Method methods[] = {
    EXACT_METHOD,
    {"slerp", "a turn of dt / smooth-time of the short way, chosen anew each frame",
     .step = step_slerp, .label = "Slerp each frame"},
    GAME_LOOP_METHODS,
};

static const double *target(const State *state, size_t index UNUSED) {
    return state->rotate.target;
}

static void slide(State *state, size_t input UNUSED, const double *to) {
    settle_rotate_set_target(&state->rotate, to);
}

static bool follow(State *state, const Value *to, double dt) {
    return settle_rotate_follow(&state->rotate, to->at, dt);
}

static const Follower follower = {1, {TO}, {TO_VELOCITY}, target, slide, follow};

static void read(const State *state, double *values) {
    copy_vector(values, state->rotate.q, 4);
    values[ANGLE] = state->rotate.angle;
    copy_vector(values + SPIN, state->rotate.v, 3);
    copy_vector(values + TARGET, state->rotate.target, 4);
    scale_vector(values + GAP, state->rotate.offset, 3, -1);
}

/* The angular velocity after a very short time, over which the acceleration is constant. */
static void spin_after(const settle_rotate *rotate, double moment, double *velocity) {
    const settle_oscillator *o = &rotate->oscillator;
    double offset[3];
    double rate[3];
    for (int i = 0; i < 3; i++) {
        double pull = -o->omega * (o->omega * rotate->offset[i] +
                                   2 * o->zeta * (rotate->rate[i] + rotate->target_velocity[i]));
        offset[i] = rotate->offset[i] + rotate->rate[i] * moment;
        rate[i] = rotate->rate[i] + pull * moment;
    }
    spin_of_rate(velocity, offset, rate);
    turn_vector(rate, offset, rotate->target_velocity);
    for (int i = 0; i < 3; i++) {
        velocity[i] += rate[i];
    }
}

/* A quaternion's slope is half its product with the angular velocity. That velocity's own slope is
 * a central difference, over a moment in which the offset turns by 1e-5 at most. */
static void trend(const State *state, Trend *trend) {
    const settle_rotate *rotate = &state->rotate;
    const double *u = rotate->target_velocity;
    double speed = length(rotate->rate, 3);
    double moment = 1e-5 / (speed + rotate->oscillator.omega * (1 + rotate->oscillator.zeta));
    double before[3];
    double after[3];
    spin_after(rotate, -moment, before);
    spin_after(rotate, moment, after);
    for (int i = 0; i < 3; i++) {
        trend->slope[SPIN + i] = (after[i] - before[i]) / (2 * moment);
    }
    quaternion_multiply(trend->slope, rotate->v[0] / 2, rotate->v[1] / 2, rotate->v[2] / 2, 0,
                        rotate->q);
    quaternion_multiply(trend->slope + TARGET, u[0] / 2, u[1] / 2, u[2] / 2, 0, rotate->target);
    trend->slope[ANGLE] =
        rotate->angle > 0 ? dot(rotate->offset, rotate->rate, 3) / rotate->angle : speed;
    scale_vector(trend->slope + GAP, rotate->rate, 3, -1);
    copy_vector(trend->target, rotate->target, 4);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_rotate *rotate = &state->rotate;
    bool still = length(rotate->target_velocity, 3) == 0;
    bool rings = rotate->oscillator.zeta == 0 && rotate->angle + length(rotate->rate, 3) > 0;
    double settled = rings ? NAN : 1;
    scale_vector(outlook->rest, rotate->target, 4, still ? settled : NAN);
    scale_vector(outlook->rest + SPIN, rotate->target_velocity, 3, settled);
    scale_vector(outlook->rest + TARGET, rotate->target, 4, still ? 1 : NAN);
    scale_vector(outlook->rest + GAP, rotate->target_velocity, 3, settled * rotate->oscillator.lag);
    outlook->rest[ANGLE] = length(outlook->rest + GAP, 3);
    outlook->period = rings && still ? 2 * SETTLE_PI / rotate->oscillator.omega : 0;
}

/* Besides the spring's own stride, it may turn by a quarter of a radian at most. The energy bounds
 * how fast the offset can change. */
static double stride(const State *state) {
    const settle_rotate *rotate = &state->rotate;
    const settle_oscillator *o = &rotate->oscillator;
    double pull = o->omega / fmax(1, 2 * o->zeta) * rotate->angle;
    double turning = length(rotate->rate, 3) + pull + 2 * length(rotate->target_velocity, 3);
    return fmin(oscillator_stride(o, rotate->clock.seconds), 0.25 / turning);
}

const Recipe recipe_rotate = {
    RECIPE_PARTS(rotate),
    .summary = "a spring for a rotation in 3-D",
    .description =
        "Turns toward a target rotation, and keeps its spin when the target changes. The usual "
        "version picks the short way anew each frame, so two frame rates can go different ways "
        "round; this one picks it once.",
    .example = "rotate to=0,90deg,0 bounce=0.3 --at 1:kick=4,0,0",
    .demo = "0.1:to=0,170deg,0 0.1:kick=0,-25,4 1.3:to=40deg,60deg,0",
    .follower = &follower,
    .conversion = &spring_conversion,
    .restate = restate,
    .doubt = spring_doubt,
    .stride = stride,
    .most_strides = 10000, /* about 400 turns */
};
