/* Which columns of several recordings are compared. */
#pragma once

#include "compare/divergence.h"
#include "request/request.h"

/* Sets a comparison's columns from its recordings, and loads them. They are those of --columns, or
 * else those that all of the recordings have and that are not velocities. Each run is told which
 * it lacks of those that another has, and of the recipe's main columns that move. */
bool select_compared(const Request *request, Comparison *comparison, Error *error);
