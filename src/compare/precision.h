/* What a log has lost by printing its numbers with only so many digits. */
#pragma once

#include "compare/comparison.h"

/* Returns, for each row, how far its true time may be from the printed one. Where the times are an
 * even rate that was rounded in print, it puts the true ones back. */
const double *restore_clock(const Comparison *comparison, const Run *run);

/* For each row, how far the true value of a loaded column at that row's time may be from the
 * recorded one. `clock` is from restore_clock(). */
const double *value_rounding(const Recording *recording, size_t column, const double *clock);
