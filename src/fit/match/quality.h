/* How well a match fits: exactly, to within noise, with a small error that has a shape, or poorly.
 */
#pragma once

#include "fit/match/match.h"

/* Measures the present values of the unknowns on every row, and fills in the match's quality. */
void match_judge(Match *match);

/* How much a sum of squares may grow before the rows can tell. The first allows for nine printed
 * digits, and the second for three standard deviations of noise as well. An error with a shape
 * averages out over no number of rows, so the third lets it double. */
double rounding_allowance(const Quality *quality);
double noise_allowance(const Quality *quality);
double error_allowance(const Quality *quality);
