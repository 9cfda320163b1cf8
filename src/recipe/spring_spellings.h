/* The names that give a spring's speed and damping, for the recipes that are springs. */
#pragma once

#include "recipe/descriptor.h"

/* These come first among such a recipe's fields. */
enum {
    SMOOTH_TIME,
    FREQUENCY,
    RESPONSE,
    STIFFNESS,
    MASS,
    DAMPING_RATIO,
    DAMPING,
    BOUNCE,
    SPRING_FIELD_COUNT
};

// clang-format off
#define SPRING_FIELDS(default_smooth_time) \
    [SMOOTH_TIME] = {"smooth-time", &quantity_time, default_smooth_time, \
                     "the lag behind a moving target, as in Unity: omega = 2 / smooth-time", \
                     .groups = GROUP_SPEED, TERM(smooth_time), TYPICAL(0.01, 10)}, \
    [FREQUENCY] = {"frequency", &quantity_frequency, NULL, "swings a second, if it were undamped", \
                   .groups = GROUP_SPEED, TERM(frequency), FITTED(0.05, 30)}, \
    [RESPONSE] = {"response", &quantity_time, NULL, "the time of one swing, if it were undamped", \
                  .groups = GROUP_SPEED, TERM(response), TYPICAL(0.03, 20)}, \
    [STIFFNESS] = {"stiffness", &quantity_stiffness, NULL, "force for each unit of stretch", \
                   .groups = GROUP_SPEED, TERM(stiffness), TYPICAL(0.1, 40000)}, \
    [MASS] = {"mass", &quantity_positive, "1", "the mass that stiffness and damping act on", \
              .flags = FIELD_DEPENDS, .beside = "stiffness", TERM(mass)}, \
    [DAMPING_RATIO] = {"damping-ratio", &quantity_damping_ratio, "1", \
                       "0 oscillates for ever; 1 is the quickest with no overshoot; more is slower", \
                       .groups = GROUP_DAMPING, TERM(damping_ratio), FITTED(0.03, 4)}, \
    [DAMPING] = {"damping", &quantity_damping, NULL, "force for each unit of speed; needs stiffness", \
                 .groups = GROUP_DAMPING, .flags = FIELD_DEPENDS, .beside = "stiffness", \
                 TERM(damping), TYPICAL(0.2, 400)}, \
    [BOUNCE] = {"bounce", &quantity_bounce, NULL, \
                "0 has no overshoot; 1 oscillates for ever; below 0 is overdamped", \
                .groups = GROUP_DAMPING, TERM(bounce), TYPICAL(-0.75, 0.97)}
// clang-format on

/* The second is for a spring that acts on a logarithm, whose step is not linear. */
extern const Conversion spring_conversion, log_spring_conversion;

/* As a recipe's `restate`. */
Setting restate_spring(const Field *fields, double omega, double zeta, unsigned group);

/* As a recipe's `doubt`: warns where an engine would not play what its names seem to say. */
const char *spring_doubt(const Settings *settings);
