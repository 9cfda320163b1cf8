#include "sim/runner.h"

#include <math.h>

static bool is_due(const Runner *runner, double time) {
    return runner->next.time <= time + SETTLE_INSTANT;
}

static void take_inputs(Runner *runner, double until) {
    const Scenario *scenario = runner->scenario;
    const Recipe *recipe = scenario->recipe;
    while (!runner->failed && is_due(runner, until)) {
        const Input *input = NULL;
        while (!runner->failed && (input = timeline_next(&scenario->timeline, &runner->next))) {
            if (!recipe->take(&runner->state, (size_t)(input->field - recipe->fields),
                              input->value.at)) {
                runner->failed = true;
                runner->refused = input;
            }
        }
    }
    if (recipe->close && runner->method == recipe->methods) {
        recipe->close(&runner->state);
    }
}

/* The difference of two times is exact unless the later is over twice the earlier. An exact method
 * then gets the rounded-off part as a second step, so that its clock reads the same, to the last
 * bit, at every frame rate. A pendulum balanced at the top would magnify even that bit. */
static bool leap(Runner *runner, double from, double to) {
    const Method *method = runner->method;
    double dt = to - from;
    if (method != runner->scenario->recipe->methods) {
        return method->step(&runner->state, dt);
    }
    dt = to - dt < from ? nextafter(dt, 0) : dt;
    return method->step(&runner->state, dt) && method->step(&runner->state, (to - dt) - from);
}

static inline void step_to(Runner *runner, double time) {
    double from = runner->time;
    if (runner->failed || time <= from) {
        return;
    }
    runner->time = time;
    bool stepped = time <= 2 * from ? runner->method->step(&runner->state, time - from)
                                    : leap(runner, from, time);
    runner->failed = !stepped || runner_work(runner) > SETTLE_MAX_WORK;
}

Runner runner_start(const Scenario *scenario, const Method *method, bool polls) {
    Runner runner = {.scenario = scenario,
                     .method = method,
                     .polls = polls || method != scenario->recipe->methods,
                     .state = scenario->start,
                     .next = timeline_begin(&scenario->timeline)};
    take_inputs(&runner, 0);
    return runner;
}

bool runner_advance(Runner *runner, double time) {
    while (!runner->failed && is_due(runner, time)) {
        double instant = runner->polls ? time : runner->next.time;
        step_to(runner, instant);
        take_inputs(runner, instant);
    }
    step_to(runner, time);
    return !runner->failed;
}
