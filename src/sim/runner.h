/* The one loop that steps: it takes a scenario's state forward, a frame at a time. */
#ifndef SETTLE_SIM_RUNNER_H
#define SETTLE_SIM_RUNNER_H

#include "sim/scenario.h"

/* Plain data: a copy is a checkpoint. */
typedef struct {
    const Scenario *scenario;
    const Method *method;
    bool polls; /* inputs wait for the end of the frame, as in a game loop */
    State state;
    double time;
    Cursor next;
    bool failed;
    const Input *refused; /* the cause of the failure, if it was an input */
} Runner;

/* Stands at time 0, after its inputs. An inexact method always polls. */
Runner runner_start(const Scenario *scenario, const Method *method, bool polls);

/* One frame, ending at `time`. False from the moment that the method blows up. */
bool runner_advance(Runner *runner, double time);

/* The integrator's steps so far. */
static inline double runner_work(const Runner *runner) {
    const Recipe *recipe = runner->scenario->recipe;
    return recipe->work ? recipe->work(&runner->state) : 0;
}

#endif
