/* The shorthand in which descriptors are written. */
#pragma once

#include "motion/maths.h"
#include "recipe/formulas/given.h"
#include "recipe/settings.h"

/* Marks a parameter that this recipe has no need of. */
#ifdef __GNUC__
#define UNUSED __attribute__((unused))
#else
#define UNUSED
#endif

/* For the end of a field's row. `fit` solves for a FITTED one unless it is told otherwise. */
#define TYPICAL(low, high) .typical = {low, high}
#define FITTED(low, high) .flags = FIELD_FITTED, TYPICAL(low, high)
#define LEVEL .role = ROLE_LEVEL
#define IMPULSE .role = ROLE_IMPULSE
#define START .flags = FIELD_START
#define VECTOR(count) .shape = SHAPE_VECTOR, .size = (count)
#define PER_AXIS VECTOR(0), .flags = FIELD_PER_AXIS
#define TERM(member) .term = {#member, offsetof(Terms, member)}
#define ROTATION .shape = SHAPE_ROTATION, .size = 4
#define CHOICE(names) .shape = SHAPE_CHOICE, .choices = {names, COUNT(names)}

/* For a Conversion. */
#define FORMULAS(name)                                                                             \
    {resolve_##name, "resolve_" #name}, {                                                          \
        spell_##name, "spell_" #name                                                               \
    }
#define OWN_SPELLING(...)                                                                          \
    {                                                                                              \
        OWN_ENGINE, .names = { __VA_ARGS__ }                                                       \
    }

/* NUMBER_COLUMN, VECTOR_COLUMNS and ROTATION_COLUMNS give a group's columns. After the flags come
 * its label, and then any start and target. */
// clang-format off
#define COLUMN(name, flags, index, of, ...) {name, flags, index, {.kind = &(of), __VA_ARGS__}}
// clang-format on
#define NUMBER_COLUMN(name, flags, ...) COLUMN(name, flags, 0, kind_number, __VA_ARGS__)
#define XYZ(prefix, flags, ...)                                                                    \
    COLUMN(prefix "x", flags, 0, __VA_ARGS__), COLUMN(prefix "y", flags, 1, __VA_ARGS__),          \
        COLUMN(prefix "z", flags, 2, __VA_ARGS__)
#define VECTOR_COLUMNS(prefix, flags, ...) XYZ(prefix, flags, kind_number, __VA_ARGS__)
#define ROTATION_COLUMNS(prefix, flags, ...)                                                       \
    XYZ(prefix, flags, kind_rotation, __VA_ARGS__),                                                \
        COLUMN(prefix "w", flags, 3, kind_rotation, __VA_ARGS__)

/* Defines `define` from the members of the library's definition, where any values go together. */
#define PARAMETERS(name, ...)                                                                      \
    static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {    \
        definition->name = (settle_##name##_def){__VA_ARGS__};                                     \
        return true;                                                                               \
    }

/* Defines `take` for a recipe whose only input is one number. */
#define ONE_INPUT(name, function)                                                                  \
    static bool take(State *state, size_t input UNUSED, const double *value) {                     \
        return function(&state->name, *value);                                                     \
    }

/* Defines `read` from a value for each column, in which `name` is the recipe's stepper. */
#define COLUMN_VALUES(name, ...)                                                                   \
    static void read(const State *state, double *values) {                                         \
        const settle_##name *(name) = &state->name;                                                \
        const double row[] = {__VA_ARGS__};                                                        \
        _Static_assert(COUNT(row) == COUNT(columns), "each column needs a value");                 \
        copy_vector(values, row, COUNT(row));                                                      \
    }

/* Defines a descriptor's `start`, `tune` and `step` as the library's own. */
#define LIBRARY_STEPPER(name)                                                                      \
    static bool start(State *state, const Definition *definition) {                                \
        state->usual = definition->usual;                                                          \
        return settle_##name##_init(&state->name, &definition->name);                              \
    }                                                                                              \
    static bool tune(State *state, const Definition *definition) {                                 \
        state->usual = definition->usual;                                                          \
        return settle_##name##_tune(&state->name, &definition->name);                              \
    }                                                                                              \
    static bool step(State *state, double dt) {                                                    \
        return settle_##name##_step(&state->name, dt);                                             \
    }

/* These define a method's step_METHOD from a function of formulas/usual.h. */
#define USUAL_STEP(name, method)                                                                   \
    static bool step_##method(State *state, double dt) {                                           \
        return name##_##method(&state->name, dt);                                                  \
    }
#define TUNED_USUAL_STEP(name, method)                                                             \
    static bool step_##method(State *state, double dt) {                                           \
        return name##_##method(&state->name, dt, &state->usual);                                   \
    }

/* The members that every descriptor has, from the tables and functions of those names. */
#define RECIPE_PARTS(recipe)                                                                       \
    .name = #recipe, .stepper_size = sizeof(settle_##recipe), .fields = fields,                    \
    .field_count = COUNT(fields), .columns = columns, .column_count = COUNT(columns),              \
    .methods = methods, .method_count = COUNT(methods), .define = define, .start = start,          \
    .tune = tune, .take = take, .read = read, .trend = trend, .outlook = outlook

#define EXACT_METHOD                                                                               \
    { "exact", "solves the equation: the same curve at any frame rate", step, .kind = METHOD_EXACT }

#define EULER_HELP "semi-implicit Euler: the velocity first, then the position"
#define EULER_METHOD                                                                               \
    { "euler", EULER_HELP, .step = step_euler, .label = "Euler" }

/* LIBRARY_STEPPER, and `methods`, for a recipe that has no inexact method. */
#define EXACT_STEPPER(name) LIBRARY_STEPPER(name) static const Method methods[] = {EXACT_METHOD};
