/* Finds the one key that a user means. */
#pragma once

#include "formats/tuning/key_index.h"

typedef struct {
    const Keys *keys;
    KeyIndex index;
    const char *section; /* may be empty */
} Picker;

/* The key whose whole path is the section and then `path`. Failing that, the only key whose path
 * ends so. The last part may be an axis of a vector, or the number of an item. Two keys that fit
 * are an error, as is none, and as is one whose value the file does not settle. */
bool pick_key(const Picker *picker, const char *path, Key *found, Error *error);

/* Whether any key fits. */
bool any_key_fits(const Picker *picker, const char *path);
