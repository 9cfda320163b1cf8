#include "recipe/follower.h"
#include "recipe/spelling.h"
#include "recipe/spring_spellings.h"

enum { FROM = SPRING_FIELD_COUNT, VELOCITY, WRAP, TO, TO_VELOCITY, KICK };

static const Field fields[] = {
    SPRING_FIELDS("0.3"),
    [FROM] = FIELD_FROM,
    [VELOCITY] = {"velocity", &quantity_velocity, "0", "how it moves at the start", VECTOR(0),
                  START},
    [WRAP] = FIELD_WRAP,
    [TO] = FIELD_TO,
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
    [KICK] = {"kick", &quantity_velocity, NULL, "adds to the velocity", IMPULSE, VECTOR(0)},
};

static const Column columns[] = {POSITION_COLUMNS, VELOCITY_COLUMNS,
                                 TARGET_COLUMNS("", "position", "target.at")};

LIBRARY_STEPPER(spring)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    Terms terms = resolved_terms(settings, 0);
    settle_spring_def *def = &definition->spring;
    *def = (settle_spring_def){settings->dimensions, terms.omega, terms.damping_ratio,
                               .wrap = number(settings, WRAP)};
    definition->usual =
        (UsualTuning){.omega = {terms.omega}, .damping_ratio = {terms.damping_ratio}};
    vector(settings, FROM, def->from);
    vector(settings, VELOCITY, def->velocity);
    return true;
}

static Setting restate(const Definition *definition, unsigned group) {
    return restate_spring(fields, definition->spring.omega, definition->spring.damping_ratio,
                          group);
}

static bool take(State *state, size_t input, const double *value) {
    return (input == TO     ? settle_spring_set_target
            : input == KICK ? settle_spring_kick
                            : settle_spring_set_target_velocity)(&state->spring, value);
}

TUNED_USUAL_STEP(spring, gems)
TUNED_USUAL_STEP(spring, euler)

static bool step_smoothdamp(State *state, double dt) {
    settle_spring *spring = &state->spring;
    warn_of_scalar_smoothdamp(&spring->target, spring->dimensions, spring->x, spring->v, dt);
    return spring_smoothdamp(spring, dt, &state->usual);
}

static const char *unless_critical(const Definition *definition) {
    double zeta = definition->spring.damping_ratio;
    return fabs(zeta - 1) <= 1e-9
               ? NULL
               : format("it needs damping-ratio=1, and this spring has %.10g", zeta);
}

static const Method methods[] = {
    EXACT_METHOD,
    {"gems", GEMS_HELP, .step = step_gems, unless_critical},
    {"smoothdamp", SMOOTHDAMP_HELP, .step = step_smoothdamp, unless_critical},
    EULER_METHOD,
    GAME_LOOP_METHODS,
};

static void slide(State *state, size_t input UNUSED, const double *to) {
    spring_slide(&state->spring, to);
}

ONE_TARGET(spring)

static void read(const State *state, double *values) {
    copy_vector(values, state->spring.x, 3);
    copy_vector(values + 3, state->spring.v, 3);
    read_target(values + 6, state->spring.target.at, state->spring.x);
}

static void trend(const State *state, Trend *trend) {
    for (int i = 0; i < 3; i++) {
        trend->slope[i] = state->spring.v[i];
        trend->slope[3 + i] = spring_acceleration(&state->spring, i);
        trend->target[i] = state->spring.target.at[i];
    }
    read_target(trend->slope + 6, state->spring.target.velocity, state->spring.v);
}

static void outlook(const State *state, Outlook *outlook) {
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] = spring_rest(&state->spring, i);
        outlook->rest[3 + i] = spring_final_velocity(&state->spring, i);
    }
    spring_target_outlook(outlook->rest + 6, &state->spring);
    outlook->period = spring_period(&state->spring);
}

static double stride(const State *state) {
    return spring_stride(&state->spring);
}

const Recipe recipe_spring = {
    RECIPE_PARTS(spring),
    .summary = "a damped spring, critically damped by default",
    .description = "Pulls a value toward a target, and keeps its velocity when the target changes. "
                   "It is exact at every damping ratio and behind a moving target, and a stalled "
                   "frame cannot fling it.",
    .example = "spring frequency=2 damping-ratio=0.4 to=10 --at 1.5:kick=-40",
    .dimensions = 1,
    .follower = &follower,
    .conversion = &spring_conversion,
    .restate = restate,
    .doubt = spring_doubt,
    .settles = true,
    .stride = stride,
};
