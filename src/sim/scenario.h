/* A spec is what the user said about a run. A scenario is the run itself, checked and complete:
 * one spec gives many, by way of overrides, which is all that sweeps and fitting need. */
#ifndef SETTLE_SIM_SCENARIO_H
#define SETTLE_SIM_SCENARIO_H

#include "recipe/settings.h"
#include "sim/timeline.h"

#define MAX_DURATION 1e6 /* s */

typedef struct {
    Settings settings;
    Timeline timeline;
    double duration; /* NaN: until the motion is at rest */
} Spec;

typedef struct {
    const Recipe *recipe;
    Settings settings;
    Timeline timeline;
    State start; /* before the inputs of time 0 */
    double duration;
    double end; /* the duration, or without one given, the instant at which it ends, if it does */
} Scenario;

/* An override replaces a parameter of the same name, or an input at time 0. */
bool scenario_build(Scenario *scenario, const Spec *spec, const Setting *overrides, size_t count,
                    Error *error);

bool scenario_has_column(const Scenario *scenario, size_t column);

#endif
