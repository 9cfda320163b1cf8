/* What a log has lost by printing its numbers with only so many digits. */
#pragma once

#include "compare/comparison.h"

/* For each row, how far its true time may be from the recorded one, in seconds. */
typedef struct {
    const double *rounding; /* in print */
    const double *drift;    /* and beyond that, if the clock may add up its frames in a float */
} ClockDoubt;

/* Where the times are an even rate that was rounded in print, it puts the true ones back. */
ClockDoubt restore_clock(const Comparison *comparison, const Run *run);

/* The steeper of a loaded column's slopes on either side of a row. */
double slope_near(const Recording *recording, size_t column, size_t row);

/* For each row, how far the true value of a loaded column at that row's time may be from the
 * recorded one. `clock` is the rounding from restore_clock(). */
const double *value_rounding(const Recording *recording, size_t column, const double *clock);
