/* Brings a curve and a target together: scales it, rounds it as the target will, places its keys or
 * samples, and has the result verified. */
#pragma once

#include "lut/options.h"

/* Fills in `seconds`, both errors and `curves`. With `loops`, it crops the curve to one period.
 * With `fps` or `open_ended`, it may move the curve's end. */
BakeResult bake(const BakeOptions *asked, Baked *baked, Error *message);
