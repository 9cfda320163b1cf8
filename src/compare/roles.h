/* Tells the columns of a log that are no motion of their own from those that are. */
#pragma once

#include "compare/comparison.h"

/* What the named column of every run is instead, as in "the frame's length"; or null if it counts
 * as motion. `others` are the columns of which it may be the velocity. */
const char *other_role(const Comparison *comparison, const char *name, Words others);
