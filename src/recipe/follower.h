/* What the recipes that follow a target share: their fields and columns, and for those that are
 * built on a spring, its analysis. */
#pragma once

#include "recipe/descriptor.h"

// clang-format off
#define FIELD_FROM {"from", &quantity_position, "0", "where it starts", VECTOR(0), START}
#define FIELD_WRAP {"wrap", &quantity_length, NULL, \
    "the period of an angle, such as 360: turn the short way", .flags = FIELD_PERIOD}
#define FIELD_TO {"to", &quantity_position, "1", "the target", LEVEL, VECTOR(0), \
    .flags = FIELD_PRESET, .velocity = "to-velocity"}
#define FIELD_TO_VELOCITY {"to-velocity", &quantity_velocity, "0", "how the target moves", \
    LEVEL, VECTOR(0)}
// clang-format on

#define POSITION_COLUMNS VECTOR_COLUMNS("", COLUMN_MAIN, "position", "from", "to", "x")
#define VELOCITY_COLUMNS VECTOR_COLUMNS("v", COLUMN_VELOCITY, "velocity (1/s)", .member = "v")

/* Six columns: where a target is, and the gap from the follower to it. */
#define TARGET_COLUMNS(prefix, label, target)                                                      \
    VECTOR_COLUMNS("to-" prefix, COLUMN_ON_REQUEST, label, .member = (target)),                    \
        VECTOR_COLUMNS("gap-" prefix, COLUMN_ON_REQUEST, "gap")

/* Defines `follower` for a recipe with the inputs TO and TO_VELOCITY, from its own `slide`. */
#define ONE_TARGET(name)                                                                           \
    static const double *target(const State *state, size_t index UNUSED) {                         \
        return state->name.target.at;                                                              \
    }                                                                                              \
    static bool follow(State *state, const Value *to, double dt) {                                 \
        return settle_##name##_follow(&state->name, to->at, dt);                                   \
    }                                                                                              \
    static const Follower follower = {1, {TO}, {TO_VELOCITY}, target, slide, follow};

/* Fills those six from a target's position and the follower's; their slopes come likewise from the
 * two velocities. */
static inline void read_target(double *values, const double *target, const double *follower) {
    for (int i = 0; i < 3; i++) {
        values[i] = target[i];
        values[3 + i] = target[i] - follower[i];
    }
}

/* Where those six come to rest, for a follower that ends up `lag` seconds behind its target. */
void target_outlook(double *rest, const settle_target *target, double lag);

/* The two ways in which a game, which sees its target once a frame, can use an exact stepper. */
#define GAME_LOOP_METHODS                                                                          \
    {"sampled", "set_target to where the target is at the frame's end, then an exact step", step,  \
     .kind = METHOD_SAMPLED},                                                                      \
    {                                                                                              \
        "follow", "an exact step behind a straight line to there: what a game should call", step,  \
            .kind = METHOD_FOLLOW                                                                  \
    }

enum { HALF_LIVES_TO_VANISH = 54 }; /* after which less is left than a double can show */

/* A stride for a motion that fades at `rate`. As its quick parts die, the stride can grow. */
double fading_stride(double rate, double elapsed);

double oscillator_stride(const settle_oscillator *oscillator, double elapsed);
double spring_stride(const settle_spring *spring);
/* For a spring that is seen through a sine or an exponential: it also moves by a quarter at most.
 */
double curved_spring_stride(const settle_spring *spring);
double spring_acceleration(const settle_spring *spring, int axis);

/* Where an axis comes to rest, and at what velocity; NaN if it does not. */
double spring_rest(const settle_spring *spring, int axis);
double spring_final_velocity(const settle_spring *spring, int axis);

/* Where its six target columns come to rest. */
void spring_target_outlook(double *rest, const settle_spring *spring);

/* Moves the spring's target as Follower's `slide` describes. */
void spring_slide(settle_spring *spring, const double *to);

/* The period in seconds of a spring that rings for ever, and otherwise 0. */
double spring_period(const settle_spring *spring);

/* Unity's scalar SmoothDamp differs from its vector one in a single case. This warns of it before
 * a step. */
void warn_of_scalar_smoothdamp(const settle_target *target, int dimensions, const double *x,
                               const double *v, double dt);

#define GEMS_HELP "Game Programming Gems 4, which approximates the exponential by a cubic"
#define SMOOTHDAMP_HELP "Unity's SmoothDamp: a gems step that stops on the target if it passes it"
