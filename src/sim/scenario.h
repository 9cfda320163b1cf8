/* A spec is what the user said about a run. A scenario is the run itself, checked and complete:
 * one spec gives many, by way of overrides, which is all that sweeps and fitting need. */
#pragma once

#include "recipe/settings.h"
#include "sim/timeline.h"

#include <math.h>

#define MAX_DURATION 1e6 /* s */

/* Cost is counted in reads of a closed form, so that it does not depend on the machine. A step
 * of the integrator is worth about this many. The limits on measuring, drawing, baking and fitting
 * are multiples of SETTLE_MAX_WORK, so that one number scales them all. */
#define INTEGRATOR_COST 3

/* A target that moves only at a fixed rate of its own. */
typedef struct {
    double fps;  /* 0: it moves all the time */
    bool blends; /* it runs in straight lines through its places, one step late */
} Physics;

typedef struct {
    Settings settings;
    Timeline timeline;
    Physics physics;
    double duration; /* NaN: until the motion is at rest, */
    double at_least; /* but no less than this */
} Spec;

typedef struct {
    const Recipe *recipe;
    Settings settings;
    Timeline timeline; /* as it was given */
    Physics physics;
    Timeline played; /* the same, with the target's inputs as its physics steps show them */
    /* A target that never stops has its physics steps only so far. Until then the curve is known,
     * and on these axes, a bit for each, it never rests. */
    double known_until;
    unsigned endless_axes;
    Definition *definitions; /* at the start, and then after each retune */
    size_t definition_count;
    State start; /* before the inputs of time 0 */
    double duration;
    double end; /* the duration, or without one given, the instant at which it ends, if it does */
    bool open_ended;        /* no duration was given */
    bool leaves_out_inputs; /* some came after the duration that was */
    double cost;            /* spent on building it, even if that failed */
} Scenario;

static inline Spec spec_new(const Recipe *recipe) {
    return (Spec){settings_new(recipe), timeline_new(), .duration = NAN};
}

static inline bool scenario_has_column(const Scenario *scenario, size_t column) {
    return column_axis(&scenario->recipe->columns[column]) < scenario->settings.dimensions;
}
