/* --exec: the user's own program, run once for each frame rate. */
#pragma once

#include "compare/comparison.h"
#include "request/request.h"

/* Fills in the comparison's runs, but for their columns. Its scenario, if any, gives {duration}
 * and {inputs}. */
bool record_game(const Request *request, Comparison *comparison, Error *error);
