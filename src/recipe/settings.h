/* The parameters of one run: those that were given, checked against each other, and defaults. */
#pragma once

#include "recipe/recipe.h"

struct Setting {
    const Field *field;
    Value value;
    bool is_default;
};

struct Settings {
    const Recipe *recipe;
    Setting *items;
    size_t count;
    int dimensions;
    bool is_retune; /* the start values are then only defaults, and are not used */
};

/* Settings start from here. A copy shares its items, so only one of the two may grow. */
Settings settings_new(const Recipe *recipe);
void settings_add(Settings *settings, const Field *field, Value value);

/* As NAME=VALUE words. */
Words settings_words(const Settings *settings);

/* The period after which targets repeat, such as 360 for an angle; 0 if there is none. */
double settings_period(const Settings *settings);

/* The same for one input, which may be an angle of its own accord. */
double input_period(const Settings *settings, const Field *input);

/* Whether two fields set the same thing, so that only one of them may be given. */
bool fields_conflict(const Recipe *recipe, const Field *a, const Field *b);
bool settings_conflict_with(const Settings *settings, const Field *field);

/* Refuses parameters that conflict, and adds the defaults. */
bool settings_complete(Settings *settings, Error *error);

/* A default, repeated to fill the run's dimensions. A list has an item for each `index`. */
bool default_value(const Field *field, int dimensions, size_t index, Value *value);

/* Null if it is neither given nor defaulted. */
const Setting *settings_find(const Settings *settings, const Field *field);

/* For descriptors: `index` is into the recipe's fields. What is absent reads as 0. */
bool has(const Settings *settings, size_t index);
bool was_given(const Settings *settings, size_t index);
double number(const Settings *settings, size_t index);
void vector(const Settings *settings, size_t index, double *numbers);
