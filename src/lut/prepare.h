/* Readies each column for its keys: its units, its last value, its rounding and its error. */
#pragma once

#include "lut/rest.h"

/* It reads each ending's `rest`, and can be called again once those or the curve's end change. */
BakeResult prepare_table(BakeOptions *options, Baked *baked, Ending *endings, Error *message);

/* Whether several curves must have their keys at the same times. */
bool shares_times(const BakeOptions *options, const Baked *baked);
