/* Turns what was found in a tuning file into a parameter's value, in that parameter's unit. */
#pragma once

#include "formats/tuning/formula.h"
#include "recipe/field.h"

/* For a key that has the parameter's own name. */
bool value_of_key(const Keys *keys, const Key *key, const Field *field, Value *value, Error *error);

/* `typed` is the text that the formulas came from. */
bool value_of_picks(const Keys *keys, PickFormulas formulas, const char *typed, const Field *field,
                    Value *value, Error *error);
