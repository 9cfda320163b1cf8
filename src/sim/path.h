/* The path of a follower's targets. It comes from their inputs alone, each at its own instant, so
 * it depends neither on the frames nor on the follower. */
#pragma once

#include "sim/scenario.h"

/* For each target, the straight line that it is on: it was at `origin` at the time `since`. */
typedef struct {
    Value origin[MAX_TARGETS], velocity[MAX_TARGETS];
    double since[MAX_TARGETS];
} Path;

/* A target of four numbers is a rotation, and its velocity is an angular one. */
static inline bool is_rotation(Value position) {
    return position.count == 4;
}

/* Before the inputs of time 0. */
Path path_start(const Scenario *scenario);

/* Whether an input is the position of one of the recipe's targets, or its velocity. */
bool sets_position(const Recipe *recipe, const Input *input);
bool steers_target(const Recipe *recipe, const Input *input);

/* An input that does not steer a target changes nothing. */
void path_take(Path *path, const Recipe *recipe, const Input *input, double time);

/* A target with no velocity may also be moved by other inputs, as a zoom's is by a notch. This
 * takes those targets from the stepper, once it has had the inputs. */
void path_catch_up(Path *path, const Recipe *recipe, const State *state);

Value path_position(const Path *path, size_t target, double time);

/* What takes a target from one place to another in this time; with a period, or for a rotation, the
 * short way. */
Value velocity_between(Value from, Value to, double time, double period);

typedef enum {
    TARGET_JUMPS,   /* it stands still but for cuts, if there is a target at all */
    TARGET_GLIDES,  /* it has a velocity, or physics steps, and perhaps cuts too */
    TARGET_TRACKED, /* it is set so often that its jumps are its motion */
} TargetMotion;

TargetMotion target_motion(const Scenario *scenario);
