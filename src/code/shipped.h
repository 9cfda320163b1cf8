/* Whether the code that a game ships still has the tuning that a check file has. */
#pragma once

#include "sim/scenario.h"

/* Reads the defaults in a file that `settle code` wrote, which may have been edited since.
 * `difference` is null if they are the spec's tuning. Otherwise it names the first that differs,
 * and says how to go on. Fails if the file cannot be read, or does not hold this recipe. */
bool compare_shipped_tuning(const char *path, const Spec *spec, const char **difference,
                            Error *error);
