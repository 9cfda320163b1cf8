#include "sim/path.h"

#include "motion/quaternion.h"

/* A target is tracked if it is set this many times in a row, each within this time of the last. */
enum { TRACK_ROWS = 4 };
#define TRACK_INTERVAL 0.11 /* s */

static size_t target_count(const Recipe *recipe) {
    return recipe->follower ? recipe->follower->target_count : 0;
}

Path path_start(const Scenario *scenario) {
    int dimensions = scenario->settings.dimensions;
    Path path = {0};
    for (size_t i = 0; i < target_count(scenario->recipe); i++) {
        const Follower *follower = scenario->recipe->follower;
        const Field *position = &scenario->recipe->fields[follower->positions[i]];
        int size = position->shape == SHAPE_SCALAR ? 1 : position->size;
        path.origin[i].count = size ? size : dimensions;
        copy_vector(path.origin[i].at, follower->target(&scenario->start, i), path.origin[i].count);
        path.velocity[i].count = dimensions;
    }
    return path;
}

/* The target that an input steers, or MAX_TARGETS if there is none. */
static size_t target_of(const Recipe *recipe, const Input *input) {
    for (size_t i = 0; i < target_count(recipe); i++) {
        size_t velocity = recipe->follower->velocities[i];
        if (input->field == &recipe->fields[recipe->follower->positions[i]] ||
            (velocity != NO_VELOCITY && input->field == &recipe->fields[velocity])) {
            return i;
        }
    }
    return MAX_TARGETS;
}

bool steers_target(const Recipe *recipe, const Input *input) {
    return target_of(recipe, input) < MAX_TARGETS;
}

bool sets_position(const Recipe *recipe, const Input *input) {
    size_t target = target_of(recipe, input);
    return target < MAX_TARGETS &&
           input->field == &recipe->fields[recipe->follower->positions[target]];
}

void path_catch_up(Path *path, const Recipe *recipe, const State *state) {
    for (size_t i = 0; i < target_count(recipe); i++) {
        if (recipe->follower->velocities[i] == NO_VELOCITY) {
            copy_vector(path->origin[i].at, recipe->follower->target(state, i),
                        path->origin[i].count);
        }
    }
}

Value path_position(const Path *path, size_t target, double time) {
    Value position = path->origin[target];
    if (is_rotation(position)) {
        quaternion_turn(position.at, position.at, path->velocity[target].at,
                        fmax(0, time - path->since[target]));
        return position;
    }
    for (int i = 0; i < position.count; i++) {
        position.at[i] += path->velocity[target].at[i] * fmax(0, time - path->since[target]);
    }
    return position;
}

void path_take(Path *path, const Recipe *recipe, const Input *input, double time) {
    size_t target = target_of(recipe, input);
    if (target < MAX_TARGETS) {
        path->origin[target] = path_position(path, target, time);
        path->since[target] = time;
        *(sets_position(recipe, input) ? &path->origin[target] : &path->velocity[target]) =
            input->value;
    }
}

Value velocity_between(Value from, Value to, double time, double period) {
    Value velocity = {is_rotation(to) ? 3 : to.count, {0}};
    if (is_rotation(to)) {
        double turn[4];
        quaternion_between(turn, from.at, to.at);
        quaternion_shorten(turn);
        quaternion_log(velocity.at, turn);
        scale_vector(velocity.at, velocity.at, 3, 1 / time);
        return velocity;
    }
    for (int i = 0; i < to.count; i++) {
        double change = to.at[i] - from.at[i];
        change -= period > 0 ? period * ceil(change / period - 0.5) : 0;
        velocity.at[i] = change / time;
    }
    return velocity;
}

TargetMotion target_motion(const Scenario *scenario) {
    const Recipe *recipe = scenario->recipe;
    const Timeline *timeline = &scenario->played;
    TargetMotion motion = TARGET_JUMPS;
    double last_jump = -INFINITY;
    int in_a_row = 0;
    for (Cursor cursor = timeline_begin(timeline); recipe->follower && isfinite(cursor.time);) {
        double time = cursor.time;
        const Input *input = timeline_next(timeline, &cursor);
        if (!input || !steers_target(recipe, input)) {
            continue;
        }
        const double *value = input->value.at;
        if (!sets_position(recipe, input)) {
            motion = value[0] != 0 || value[1] != 0 || value[2] != 0 ? TARGET_GLIDES : motion;
        } else if (input->slides) {
            motion = TARGET_GLIDES;
        } else if (time > last_jump) {
            in_a_row = time - last_jump <= TRACK_INTERVAL ? in_a_row + 1 : 1;
            last_jump = time;
        }
        if (in_a_row == TRACK_ROWS) {
            return TARGET_TRACKED;
        }
    }
    return motion;
}
