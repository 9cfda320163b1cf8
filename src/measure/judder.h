/* Judder: how much the gap between a target and its follower shakes from frame to frame.
 *
 * A frame's jolt is how much more the gap moves in it than the two frames on each side would
 * predict. Smooth motion has next to none, even where the target starts or turns, while a target
 * that moves in steps jolts the gap by one step. The judder is the third largest jolt, so that one
 * or two camera cuts do not count as shaking. */
#pragma once

#include "measure/metrics.h"
#include "sim/frames.h"
#include "sim/rotation.h"

enum { JOLT_FRAMES = 5, JOLT_RANK = 3 };

/* A Judder starts as all zeros. It takes rows as they come, in constant memory. */
typedef struct {
    size_t rows;
    double time, gap;                                 /* of the last row */
    double slopes[JOLT_FRAMES], lengths[JOLT_FRAMES]; /* of the last frames */
    double largest[JOLT_RANK];
} Judder;

void judder_add(Judder *judder, double time, double gap);

/* NaN if there were too few frames to tell. */
double judder_size(const Judder *judder);

/* Among these columns, the one that holds the gap for the named one, which may be itself; or -1. */
int find_gap_column(Words columns, const char *name);
const char *gap_column_name(const char *name);

/* The judder about one axis of the turn from a recorded rotation to its recorded target. */
Finding rotation_judder(const Curve *curve, RotationColumns own, RotationColumns target, int axis);

/* The judder of `column` minus the column `less`, or of `column` alone if `less` is negative. An
 * exact curve is read at the frames of `timing`, and a recording at its rows. */
Finding measure_judder(Curve *curve, size_t column, int less, const Timing *timing);
