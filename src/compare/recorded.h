/* The divergence of recordings, whose values between two rows can only be estimated. */
#pragma once

#include "compare/divergence.h"

/* The denser of each pair is interpolated at the rows of the other. What that interpolation may
 * be out by is its resolution, and is taken off the divergence. */
bool compare_recordings(Comparison *comparison, Error *error);

/* Beside an exact curve, a run's error is taken to be straight between its rows. A game that is
 * tuned otherwise has a large error that bends, and would seem to diverge by that bend. So each
 * run's `errors`, in the recipe's columns, are compared as above, and the lesser figure is kept. */
void discount_bends(Comparison *comparison, Recording *errors);
