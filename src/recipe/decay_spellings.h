/* The names that give an exponential decay's speed, for the recipes that have one. */
#pragma once

#include "recipe/descriptor.h"

/* Such a recipe's fields begin with these, in this order. */
enum { HALF_LIFE, RATE, FACTOR, LERP, REF_FPS, DECAY_SPEED_FIELDS };

// clang-format off
#define FIELD_REF_FPS(fallback) {"ref-fps", &quantity_frequency, fallback, \
    "the frame rate at which factor or lerp was tuned", .beside = "factor", TERM(ref_fps)}

#define LERP_METHODS \
    {"per-frame", "x += (to - x) * lerp each frame, whatever its length", .step = step_per_frame, \
     .label = "Lerp each frame"}, \
    {"linear", "x += (to - x) * min(1, k * dt), as Unreal's FInterpTo; k is lerp * ref-fps, or " \
     "else the rate", .step = step_linear}
// clang-format on

/* For one speed, for a speed on each axis, and for a friction, which no engine has a name for. */
extern const Conversion decay_conversion, axis_decay_conversion, friction_conversion;

/* Finds one axis's terms, and notes in the definition what the per-frame methods need of them. The
 * rate may be 0 or infinite. */
bool define_decay_axis(Definition *definition, const Settings *settings, int axis, Terms *terms,
                       Error *error);
