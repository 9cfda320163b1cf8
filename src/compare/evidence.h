/* Whether a comparison was a fair test: the runs had their rates, and they cover the motion. The
 * bounds say nothing of that, since they are about the rows that are there. */
#pragma once

#include "compare/comparison.h"

/* False if it could not have missed its limits; the error says what is missing and how to get it.
 * What is doubtful but may be meant raises a warning. A miss stands whatever this says, so look
 * for one as well. The order of the runs does not matter. */
bool has_evidence(const Comparison *comparison, Limits limits, Error *error);
