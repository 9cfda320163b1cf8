/* Gives several curves of straight lines the same key times, for a table with one row of times. */
#pragma once

#include "lut/placement/placement.h"

/* Each curve gets a key wherever another has one. The new keys lie on its own lines, so it changes
 * only by their rounding to floats. False if that makes too many keys. */
bool merge_key_times(Placement *curves, size_t count);
