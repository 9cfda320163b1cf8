/* Where a column rests, on its way and in the end. */
#pragma once

#include "lut/options.h"

/* How a column's table ends. */
typedef struct {
    double rest;     /* in the curve's units: the value to end on, or NaN for the curve's own */
    double tail;     /* in the file's units: how far from that the motion still goes afterward */
    double forced;   /* how far the last value was moved, to rest, to close a loop or to end on 1 */
    double reserved; /* the part of the error that is kept for a look-up in whole numbers */
    double
        allowed; /* the error that the whole motion's range gives, kept if the table ends early */
    bool still;  /* the column never moves */
} Ending;

/* Has each column that rests end on its resting value. If they all do, the curve ends when what
 * is left of the motion fits in the error. Returns whether anything changed. */
bool end_at_rest(const BakeOptions *options, const Baked *baked, Ending *endings);

/* The level farthest from the start at which a column rests on its way, or NaN if there is none.
 * `low` and `high` are its extremes. All are in the curve's units. */
double farthest_hold(Curve *curve, size_t column, double low, double high);
