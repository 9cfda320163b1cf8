/* The list of recipes, and room for any one's stepper or definition. Only that recipe's descriptor
 * looks inside. */
#pragma once

#include "recipe/formulas/usual.h"
#include "settle.h"

// clang-format off
#define EACH_RECIPE_NAME(X) \
    X(decay, FOLLOWING) X(spring, FOLLOWING) X(chase, FOLLOWING) X(rotate, FOLLOWING) \
    X(camera, CAMERAS) X(orbit, CAMERAS) X(leash, CAMERAS) X(zoom, CAMERAS) \
    X(shake, CAMERAS) X(bob, CAMERAS) \
    X(move, CHARACTERS) X(jump, CHARACTERS) X(glide, CHARACTERS) X(swap, CHARACTERS) \
    X(hitstop, IMPACTS) X(wobble, IMPACTS) X(pendulum, IMPACTS) \
    X(ease, INTERFACE) X(counter, INTERFACE) X(healthbar, INTERFACE) X(heartbeat, INTERFACE) \
    X(hold, INTERFACE) X(magnet, INTERFACE) X(fling, INTERFACE)
// clang-format on

#define STEPPER_MEMBER(name, use) settle_##name name;
#define DEFINITION_MEMBER(name, use) settle_##name##_def name;

/* For a recipe that is made at run time, as a game's own rule is. */
typedef struct {
    const void *program;
    double numbers[168];
} MadeState;

/* In both, `usual` is for the inexact methods. */
typedef struct {
    union {
        EACH_RECIPE_NAME(STEPPER_MEMBER)
        MadeState made;
    };
    UsualTuning usual;
} State;

typedef struct {
    union {
        EACH_RECIPE_NAME(DEFINITION_MEMBER)
        MadeState made;
    };
    UsualTuning usual;
} Definition;
