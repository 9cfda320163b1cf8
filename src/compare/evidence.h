/* The one place that decides whether a comparison has enough evidence for a verdict. */
#pragma once

#include "compare/divergence.h"

typedef struct {
    double divergence, error; /* NaN for no limit */
} Limits;

/* False if it could not have missed its limits; the error says what is missing and how to get it.
 * What is doubtful but may be meant raises a warning. A miss stands whatever this says, so look
 * for one as well. The order of the runs has no say. */
bool has_evidence(const Comparison *comparison, Limits limits, Error *error);

bool has_limit(Limits limits);

/* Whether recordings leave more to interpolation than the limit allows. With no limit, it is
 * whether they leave more than both the divergence and a thousandth of the motion. */
bool is_too_coarse(const Comparison *comparison, Limits limits);

/* Whether what was taken off for interpolation is small, beside the divergence or the motion. */
bool is_resolved(const Comparison *comparison);
