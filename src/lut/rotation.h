/* Finds the rotations among the columns to bake: four that are named qx, qy, qz and qw, after any
 * one prefix. Fewer than all four are plain numbers. */
#pragma once

#include "lut/options.h"

/* Links each rotation's placements. A recording's rows become unit quaternions, each with the sign
 * nearer to the row before, so that a line between two rows goes the short way. */
bool find_rotations(const BakeOptions *options, const Baked *baked, Error *error);

/* The greatest angle from the first rotation, which stands for a column's range. */
double rotation_range(const BakeOptions *options, const Baked *baked, Placement *const *rotation);

/* Gives the closing values the sign nearer to the curve's end, and returns their angle from it. */
double close_rotation(Placement *const *rotation);
