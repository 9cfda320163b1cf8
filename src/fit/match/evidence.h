/* What the rows show of each parameter that was found. */
#pragma once

#include "fit/match/match.h"

typedef enum {
    SHOWN_ROUGHLY, /* a value 10% away fits as well */
    SHOWN_AT_LEAST,
    SHOWN_AT_MOST, /* any value past a bound fits as well, so it is given that bound */
    SHOWN_NOT,     /* its default fits as well, so it is left out */
} Shown;

typedef struct {
    const Field *field;
    Shown shown;
} Doubt;

/* Lists the parameters that the rows do not determine, in `doubts`, and returns how many. It takes
 * what the rows cannot show out of the match. So it does with whatever match_widen added to `usual`
 * that is not needed after all. */
size_t weigh_evidence(Match *match, const Model *usual, Doubt *doubts);
