/* The units that a tuning file gives its values, in a key beside them or only in a name or a
 * comment. */
#pragma once

#include "formats/tuning/keys.h"

/* What a parameter measures, as far as a file's units matter. */
typedef enum { DIMENSION_OTHER, DIMENSION_TIME, DIMENSION_ANGLE } Dimension;

/* The short spelling of a unit, as "ms" is of "Milliseconds"; null if it is none that is known. */
const char *known_unit(const char *text);

/* Whether it is none, or the one that settle counts in. */
bool is_base_unit(const char *unit);

/* Whether it counts a game's steps, whose length the file does not say. */
bool counts_steps(const char *unit);

/* The suffix that the file gives the key's number, or "". A unit that means nothing to such a
 * parameter, as px does to a position, is left out. */
const char *stated_unit(const Key *key, Dimension dimension);

/* Likewise, of the units that its tables give for all their values. */
const char *shared_unit(const Key *key, Dimension dimension);

/* The unit of this dimension that is suggested by names, a word beside the value, or the comments
 * on and above its line; or "". */
const char *hinted_unit(const Keys *keys, const Key *key, Dimension dimension);
