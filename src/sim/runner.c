#include "sim/runner.h"

#include <math.h>

static bool is_due(const Cursor *cursor, double time) {
    return cursor->time <= time + SETTLE_INSTANT;
}

/* Whether the loop splits a frame for this input. */
static bool is_timed(const Runner *runner, const Input *input) {
    const Recipe *recipe = runner->scenario->recipe;
    return runner->loop.splits &&
           (!steers_target(recipe, input) ||
            (runner->loop.splits_at_jumps && sets_position(recipe, input) && !input->slides));
}

static bool take_input(Runner *runner, const Input *input) {
    const Recipe *recipe = runner->scenario->recipe;
    size_t index = (size_t)(input->field - recipe->fields);
    /* A target that can only jump is set again here, to keep its order among the other inputs. */
    if (runner->loop.samples && steers_target(recipe, input) &&
        (input->field->velocity || !sets_position(recipe, input))) {
        /* The path has taken this input. The stepper needs only a first place or a timed jump. */
        if (runner->time > 0 && !is_timed(runner, input)) {
            return true;
        }
        path_take(&runner->path, recipe, input, runner->time);
        /* `follow` drops the velocity in its first step; until then it shows whether to brake. */
        if (!sets_position(recipe, input) && runner->loop.method->kind != METHOD_FOLLOW) {
            return true;
        }
    }
    if (input->slides && recipe->follower) {
        recipe->follower->slide(&runner->state, index, input->value.at);
        return true;
    }
    return recipe->take(&runner->state, index, input->value.at);
}

static void take_inputs(Runner *runner, double until) {
    const Scenario *scenario = runner->scenario;
    const Recipe *recipe = scenario->recipe;
    const Input *retune = NULL; /* the last parameter of one that is not yet made */
    while (!runner->failed && is_due(&runner->next, until)) {
        const Input *input = timeline_next(&scenario->played, &runner->next);
        if (input && input->field->role == ROLE_PARAMETER) {
            retune = input;
            continue;
        }
        if (retune && !recipe->tune(&runner->state, &scenario->definitions[++runner->definition])) {
            runner->refused = retune;
        } else if (input && !take_input(runner, input)) {
            runner->refused = input;
        } else if (runner->loop.samples) {
            path_catch_up(&runner->path, recipe, &runner->state);
        }
        runner->failed = runner->refused != NULL;
        retune = NULL;
    }
    /* After a step of `follow`, only the next one shows whether the target has stopped. */
    MethodKind kind = runner->loop.method->kind;
    if (recipe->close && kind != METHOD_APPROXIMATE && (kind != METHOD_FOLLOW || until == 0)) {
        recipe->close(&runner->state);
    }
}

/* The difference of two times is exact unless the later is over twice the earlier. An exact method
 * then gets the rounded-off part as a second step, so that its clock reads the same, to the last
 * bit, at every frame rate. A pendulum balanced at the top would magnify even that bit. */
static bool leap(Runner *runner, double from, double to) {
    const Method *method = runner->loop.method;
    double dt = to - from;
    if (method->kind != METHOD_EXACT) {
        return method->step(&runner->state, dt);
    }
    dt = to - dt < from ? nextafter(dt, 0) : dt;
    return method->step(&runner->state, dt) && method->step(&runner->state, (to - dt) - from);
}

/* Reads where the targets are at `time`, and takes one step to there. */
static bool sample(Runner *runner, double time, double dt) {
    const Recipe *recipe = runner->scenario->recipe;
    const Follower *follower = recipe->follower;
    for (Cursor ahead = runner->next; is_due(&ahead, time);) {
        double instant = ahead.time;
        const Input *input = timeline_next(&runner->scenario->played, &ahead);
        if (input && !is_timed(runner, input)) {
            path_take(&runner->path, recipe, input, instant);
        }
    }
    bool follows = runner->loop.method->kind == METHOD_FOLLOW;
    Value to[MAX_TARGETS];
    for (size_t i = 0; i < follower->target_count; i++) {
        to[i] = path_position(&runner->path, i, time);
        if (!follows && !recipe->take(&runner->state, follower->positions[i], to[i].at)) {
            return false;
        }
    }
    return follows ? follower->follow(&runner->state, to, dt)
                   : runner->loop.method->step(&runner->state, dt);
}

static inline void step_to(Runner *runner, double time) {
    double from = runner->time;
    if (runner->failed || time <= from) {
        return;
    }
    runner->time = time;
    if (runner->loop.samples) { /* each frame starts afresh, so its work is not limited in all */
        runner->failed = !sample(runner, time, time - from);
        return;
    }
    bool stepped = time <= 2 * from ? runner->loop.method->step(&runner->state, time - from)
                                    : leap(runner, from, time);
    runner->failed = !stepped || runner_work(runner) > SETTLE_MAX_WORK;
}

Loop loop_of(const Scenario *scenario, const Method *method, bool polls) {
    bool exact = method->kind == METHOD_EXACT;
    /* An approximate method sees a target move by its velocity, and physics steps have none. */
    bool samples = method->kind == METHOD_APPROXIMATE ? scenario->physics.fps > 0 : !exact;
    return (Loop){method, .polls = polls || !exact, .samples = samples};
}

Runner runner_start_loop(const Scenario *scenario, Loop loop) {
    Runner runner = {.scenario = scenario,
                     .loop = loop,
                     .state = scenario->start,
                     .next = timeline_begin(&scenario->played),
                     .path = path_start(scenario)};
    take_inputs(&runner, 0);
    return runner;
}

Runner runner_start(const Scenario *scenario, const Method *method, bool polls) {
    return runner_start_loop(scenario, loop_of(scenario, method, polls));
}

/* When the loop next takes inputs, in a frame that ends at `time` and has some that are due. */
static double next_stop(const Runner *runner, double time) {
    for (Cursor ahead = runner->next; runner->loop.splits && is_due(&ahead, time);) {
        double instant = ahead.time;
        const Input *input = timeline_next(&runner->scenario->played, &ahead);
        if (input && is_timed(runner, input)) {
            return instant;
        }
    }
    return runner->loop.polls ? time : runner->next.time;
}

bool runner_advance(Runner *runner, double time) {
    while (!runner->failed && is_due(&runner->next, time)) {
        double instant = next_stop(runner, time);
        step_to(runner, instant);
        take_inputs(runner, instant);
    }
    step_to(runner, time);
    return !runner->failed;
}
