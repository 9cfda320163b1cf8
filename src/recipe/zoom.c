#include "recipe/follower.h"
#include "recipe/spelling.h"
#include "recipe/spring_spellings.h"

enum { FROM = SPRING_FIELD_COUNT, MIN, MAX, STEP, TO, NOTCH };
enum { X, TARGET, GAP };

static const Quantity notches = {UNIT_PLAIN, "", -1e6, 1e6, 0};

static const Field fields[] = {
    SPRING_FIELDS("0.2"),
    [FROM] = {"from", &quantity_positive, "1", "the scale at the start", START},
    [MIN] = {"min", &quantity_positive, NULL, "the least that the target can be", TYPICAL(0.05, 2)},
    [MAX] = {"max", &quantity_positive, NULL, "the most that the target can be", TYPICAL(1, 50)},
    [STEP] = {"step", &quantity_positive, "1.2", "one notch multiplies the target by this",
              TYPICAL(1.02, 4), .member = "notch_factor"},
    [TO] = {"to", &quantity_positive, NULL, "the target; starts at from", LEVEL},
    [NOTCH] = {"notch", &notches, NULL, "turns the wheel by this many notches; may be negative",
               IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("x", COLUMN_MAIN | COLUMN_SCALE, "scale", "from", "to"),
    NUMBER_COLUMN("to-x", COLUMN_ON_REQUEST, "scale", .member = "target"),
    NUMBER_COLUMN("gap-x", COLUMN_ON_REQUEST, "gap"),
};

LIBRARY_STEPPER(zoom)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    Terms terms = resolved_terms(settings, 0);
    settle_zoom_def def = {terms.omega,
                           terms.damping_ratio,
                           number(settings, MIN),
                           has(settings, MAX) ? number(settings, MAX) : INFINITY,
                           number(settings, STEP),
                           number(settings, FROM)};
    definition->zoom = def;
    return check_order(&fields[MIN], def.min, &fields[MAX], def.max, error);
}

static Setting restate(const Definition *definition, unsigned group) {
    return restate_spring(fields, definition->zoom.omega, definition->zoom.damping_ratio, group);
}

static bool take(State *state, size_t input, const double *value) {
    return (input == TO ? settle_zoom_set_target : settle_zoom_notch)(&state->zoom, *value);
}

static const Method methods[] = {EXACT_METHOD, GAME_LOOP_METHODS};

static const double *target(const State *state, size_t index UNUSED) {
    return &state->zoom.target;
}

static void slide(State *state, size_t input, const double *to) {
    take(state, input, to);
}

static bool follow(State *state, const Value *to, double dt) {
    return settle_zoom_follow(&state->zoom, to->at[0], dt);
}

static const Follower follower = {1, {TO}, {NO_VELOCITY}, target, slide, follow};

COLUMN_VALUES(zoom, zoom->x, zoom->target, zoom->target - zoom->x)

static void trend(const State *state, Trend *trend) {
    const settle_zoom *zoom = &state->zoom;
    trend->target[X] = zoom->target;
    trend->slope[X] = zoom->x * zoom->spring.v[0];
    trend->slope[GAP] = -trend->slope[X];
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_zoom *zoom = &state->zoom;
    outlook->rest[TARGET] = zoom->target;
    outlook->rest[X] = isnan(spring_rest(&zoom->spring, 0)) ? NAN : zoom->target;
    outlook->rest[GAP] = zoom->target - outlook->rest[X];
    outlook->period = spring_period(&zoom->spring);
}

/* x turns only where its logarithm does. Shorter strides would let a bounce's long, flat trough
 * pass for rest. */
static double stride(const State *state) {
    return spring_stride(&state->zoom.spring);
}

const Recipe recipe_zoom = {
    RECIPE_PARTS(zoom),
    .summary = "a scale that changes at an even pace",
    .description =
        "Zooms a camera or a map. A spring on the scale itself rushes in and crawls out, "
        "and a bounce can take it below 0. This one acts on the logarithm, so doubling "
        "takes as long as halving.",
    .example = "zoom min=0.5 max=8 --at 0.1:notch=3 --at 1:to=0.5",
    .demo = "0.1:to=16 1:to=1 1.9..2.1/0.05:notch=1",
    .follower = &follower,
    .conversion = &log_spring_conversion,
    .restate = restate,
    .doubt = spring_doubt,
    .settles = true,
    .stride = stride,
};
