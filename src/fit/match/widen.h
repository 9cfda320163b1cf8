/* Frees more of a recipe's parameters, where its usual ones do not explain a recording. */
#pragma once

#include "fit/match/match.h"

typedef enum {
    WIDEN_ALL,
    WIDEN_STARTS,  /* only start values, such as a throw's velocity */
    WIDEN_CHOICES, /* only choices, such as an ease's curve */
} Widening;

/* Adds one parameter at a time, always the one that helps most, until only noise is left or none
 * helps. Failing that it frees all at once, since some do nothing until another has changed. */
void match_widen(Match *match, Widening widening);
