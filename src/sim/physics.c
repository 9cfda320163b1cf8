#include "sim/physics.h"

#include "motion/maths.h"
#include "sim/path.h"

typedef struct {
    Scenario *scenario;
    Path path;
    Cursor next;                                  /* in the timeline as it was given */
    Value place[MAX_TARGETS], speed[MAX_TARGETS]; /* at the last step, and as blended from it */
} Steps;

/* Physics steps replace a target's inputs, except those at time 0 that give its first place. */
static bool is_played(const Recipe *recipe, const Input *input) {
    return !steers_target(recipe, input) || (input->time == 0 && sets_position(recipe, input));
}

/* Returns how many inputs the timeline had, since new ones are ordered after all of those. */
static size_t keep_other_inputs(Scenario *scenario) {
    const Timeline *given = &scenario->timeline;
    Timeline *played = &scenario->played;
    size_t count = 0;
    const Input *input = NULL;
    *played = timeline_new();
    for (size_t i = 0; (input = timeline_entry(given, i)); i++) {
        count = input->order < count ? count : input->order + 1;
        if (i >= given->single_count && !steers_target(scenario->recipe, input)) {
            APPEND(played->repeats, played->repeat_count) = given->repeats[i - given->single_count];
        } else if (is_played(scenario->recipe, input)) {
            APPEND(played->singles, played->single_count) = *input;
        }
    }
    return count;
}

/* Returns whether a target jumped. */
static bool take_inputs(Steps *steps, double until) {
    bool jumped = false;
    const Recipe *recipe = steps->scenario->recipe;
    while (steps->next.time <= until + SETTLE_INSTANT) {
        double time = steps->next.time;
        const Input *input = timeline_next(&steps->scenario->timeline, &steps->next);
        if (input) {
            path_take(&steps->path, recipe, input, time);
            jumped = jumped || (sets_position(recipe, input) && !input->slides);
        }
    }
    return jumped;
}

/* Adds the inputs that show one target's step. Returns whether there were any. */
static bool show_step(Steps *steps, size_t target, double time, bool jumped) {
    Scenario *scenario = steps->scenario;
    const Recipe *recipe = scenario->recipe;
    const Field *position = &recipe->fields[recipe->follower->positions[target]];
    Value before = steps->place[target];
    Value now = steps->place[target] = path_position(&steps->path, target, time);
    if (same_vector(before.at, now.at, now.count) && length(steps->speed[target].at, 3) == 0) {
        return false;
    }
    if (scenario->physics.blends && position->velocity) {
        const Field *velocity = &recipe->fields[recipe->follower->velocities[target]];
        steps->speed[target] = velocity_between(before, now, 1 / scenario->physics.fps,
                                                input_period(&scenario->settings, position));
        timeline_slide(&scenario->played, time, position, before);
        timeline_add(&scenario->played, time, velocity, steps->speed[target]);
    } else {
        (jumped ? timeline_add : timeline_slide)(&scenario->played, time, position, now);
    }
    return true;
}

/* A bit for each axis on which some target's path moves. A turn moves all of them. */
static unsigned moving_axes(const Path *path, int dimensions) {
    unsigned axes = 0;
    for (size_t target = 0; target < MAX_TARGETS; target++) {
        for (int axis = 0; axis < 3; axis++) {
            unsigned moved = path->origin[target].count != dimensions ? 7 : 1U << axis;
            axes |= path->velocity[target].at[axis] != 0 ? moved : 0;
        }
    }
    return axes;
}

static bool show_steps(Steps *steps, double until, Error *error) {
    Scenario *scenario = steps->scenario;
    double fps = scenario->physics.fps;
    int64_t index = 0;
    for (size_t count = 0; count <= MAX_PHYSICS_STEPS; count++) {
        double time = (double)++index / fps;
        bool shown = false;
        bool jumped = take_inputs(steps, time);
        for (size_t i = 0; i < scenario->recipe->follower->target_count; i++) {
            shown = show_step(steps, i, time, jumped) || shown;
        }
        unsigned moving = moving_axes(&steps->path, scenario->settings.dimensions);
        if (moving && time > until && isinf(steps->next.time)) {
            scenario->endless_axes = moving;
            scenario->known_until = time;
            return true;
        }
        if (!moving && !shown) { /* nothing happens until the next input */
            if (isinf(steps->next.time)) {
                return true;
            }
            index = (int64_t)fmax((double)index, floor(steps->next.time * fps) - 1);
        }
    }
    return FAIL(error, "the target moves in over the limit of a million physics steps; lower "
                       "--physics-fps or shorten --duration");
}

bool play_physics(Scenario *scenario, double until, Error *error) {
    const Recipe *recipe = scenario->recipe;
    if (!recipe->follower) {
        return FAIL(error, "--physics-fps: %s has no target that moves; leave it out",
                    recipe->name);
    }
    if (scenario->physics.blends && recipe->follower->velocities[0] == NO_VELOCITY) {
        return FAIL(error, "--physics-blend: the target of %s can only jump; leave it out",
                    recipe->name);
    }
    Steps steps = {scenario, path_start(scenario), .next = timeline_begin(&scenario->timeline)};
    size_t order = keep_other_inputs(scenario);
    size_t first = scenario->played.single_count;
    take_inputs(&steps, 0);
    for (size_t i = 0; i < recipe->follower->target_count; i++) {
        steps.place[i] = path_position(&steps.path, i, 0);
    }
    if (!show_steps(&steps, until, error)) {
        return false;
    }
    for (size_t i = first; i < scenario->played.single_count; i++) {
        scenario->played.singles[i].order += order;
    }
    timeline_prepare(&scenario->played, SETTLE_MAX_DT);
    return true;
}
