/* Frees more of a recipe's parameters, where its usual ones do not explain a recording. */
#pragma once

#include "fit/match/match.h"

/* Adds one parameter at a time, always the one that helps most, until only noise is left or none
 * helps. Failing that it frees all at once, since some do nothing until another has changed.
 * With `starts_only`, it tries nothing but start values, such as a throw's velocity. */
void match_widen(Match *match, bool starts_only);
