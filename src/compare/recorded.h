/* Bounds on the divergence and the error of recordings. */
#pragma once

#include "compare/comparison.h"

/* Fills in the results of a comparison whose columns are chosen. `reference` is the curve that
 * errors count from, with the scenario's columns; it is null for recordings alone. */
bool compare_recordings(Comparison *comparison, Curve *reference, Error *error);
