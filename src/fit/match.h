/* Fits a model to a recording. Where it starts and ends, and when, are found too. */
#pragma once

#include "fit/residuals.h"

/* Makes an unknown of each start and target that the spec lacks. Returns whether there was any. */
bool match_free_ends(Match *match);

bool match_solve(Match *match, Error *error);
