/* Finds the one key that a user means. */
#pragma once

#include "formats/tuning/key_index.h"

/* The key whose whole path is `section`, which may be empty, and then `path`. Failing that, the
 * only key whose path ends with `path`, and has the section's parts somewhere before. The last part
 * may be an axis of a vector. Two keys that fit are an error, as is none. */
bool pick_key(const Keys *keys, KeyIndex index, const char *section, const char *path, Key *found,
              Error *error);
