/* Telling a term that was given from one that was not. */
#pragma once

#include "motion/maths.h"

/* NaN is the only number that is within no range. */
static inline bool is_stated(double term) {
    return is_within(term, -INFINITY, INFINITY);
}

static inline double or_else(double term, double otherwise) {
    return is_stated(term) ? term : otherwise;
}
