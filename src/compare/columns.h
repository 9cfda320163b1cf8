/* Which columns of several recordings are compared. */
#pragma once

#include "compare/comparison.h"
#include "request/request.h"

/* Sets a comparison's columns from its recordings, loads them, and unwraps their angles. They are
 * those of --columns, or else every one that all of the recordings have and that is motion. Each
 * run is told which it lacks of those that another has, and of the recipe's main ones that move. */
bool select_compared(const Request *request, Comparison *comparison, Error *error);
