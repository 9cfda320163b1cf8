/* Other engines' names for a decay. The formulas are in formulas/decay_terms.c. */
#include "recipe/decay_spellings.h"

#include "recipe/spelling.h"

#define PART(name, quantity, term, low, high, ...)                                                 \
    {                                                                                              \
        name, &(quantity), NULL, "", .groups = GROUP_SPEED, TERM(term), TYPICAL(low, high),        \
                                     __VA_ARGS__                                                   \
    }
#define ONE_NUMBER .shape = SHAPE_SCALAR

/* Cinemachine stores a damping for each axis, so even a recipe with one speed reads that. */
// clang-format off
#define ENGINE_FIELDS(...) \
    PART("holden.halflife", quantity_time, half_life, 0.01, 20, __VA_ARGS__), \
    PART("cinemachine.damping", quantity_wait, cinemachine_damping, 0.01, 20, PER_AXIS), \
    PART("godot.speed", quantity_rate, rate, 0.03, 200, __VA_ARGS__), \
    PART("unreal.interp-speed", quantity_rate, interp_speed, 0.03, 200, __VA_ARGS__)

#define OWN_SPELLINGS \
    OWN_SPELLING("half-life"), \
    OWN_SPELLING("rate"), \
    {OWN_ENGINE, .names = {"factor", "ref-fps"}, .frames = AT_EACH_RATE}, \
    {OWN_ENGINE, .names = {"lerp", "ref-fps"}, .frames = AT_EACH_RATE}
// clang-format on

static const Field engine_fields[] = {ENGINE_FIELDS(ONE_NUMBER)};
static const Field axis_engine_fields[] = {ENGINE_FIELDS(PER_AXIS)};

static const Spelling own_spellings[] = {OWN_SPELLINGS, {0}};

static const Spelling spellings[] = {
    OWN_SPELLINGS,
    {"holden", "Holden", .names = {"holden.halflife"}},
    {"cinemachine", "Cinemachine", .names = {"cinemachine.damping"}},
    {"godot", "Godot", .names = {"godot.speed"}},
    {"unreal", "Unreal FInterpTo", .names = {"unreal.interp-speed", "ref-fps"},
     .frames = AT_TUNED_RATE,
     .caveat = "FInterpTo changes with the frame rate: see --method linear"},
    {0},
};

#define RATE_RESULT                                                                                \
    .results = {{"rate", TERM(rate)}}, .heading = "A decay at a rate of %s a second",              \
    .infinite_heading = "A decay that arrives at once"

const Conversion decay_conversion = {FORMULAS(decay),      spellings,   engine_fields,
                                     COUNT(engine_fields), RATE_RESULT, .members = "rate",
                                     .step = STEP_FACTOR};
const Conversion axis_decay_conversion = {FORMULAS(decay),    spellings,
                                          axis_engine_fields, COUNT(axis_engine_fields),
                                          RATE_RESULT,        .members = "half_life"};
const Conversion friction_conversion = {FORMULAS(decay), own_spellings, RATE_RESULT,
                                        .members = "rate"};

bool define_decay_axis(Definition *definition, const Settings *settings, int axis, Terms *terms,
                       Error *error) {
    size_t share = has(settings, LERP) ? LERP : FACTOR;
    if (was_given(settings, share) && !was_given(settings, REF_FPS)) {
        return FAIL(error,
                    "%s is a share per frame, so it needs the frame rate that it was tuned at; "
                    "add ref-fps=60, say",
                    settings->recipe->fields[share].name);
    }
    *terms = resolved_terms(settings, axis);
    definition->usual.factor[axis] = terms->factor;
    definition->usual.interp_speed[axis] = terms->interp_speed;
    return true;
}
