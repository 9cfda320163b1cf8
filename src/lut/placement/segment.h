/* What both ways of placing share: keys as the target stores them, and the error between two. */
#pragma once

#include "lut/placement/placement.h"

/* A point, or a cubic, for each column that is placed together: one, or a rotation's four. */
typedef struct {
    Point at[MAX_COMPONENTS];
} Pose;

typedef struct {
    Cubic parts[MAX_COMPONENTS];
} Segment;

static inline int part_count(const Placement *placement) {
    return placement->rotation ? 4 : 1;
}

static inline const Placement *part(const Placement *placement, int index) {
    return placement->rotation ? placement->rotation[index] : placement;
}

static inline Placement *part_to_fill(Placement *placement, int index) {
    return placement->rotation ? placement->rotation[index] : placement;
}

double rounded(Rounding rounding, double value);

/* The greatest error of a segment between two times. It may stop once past `enough`. */
Gap segment_error(const Placement *placement, const Segment *segment, double from, double to,
                  double enough);
/* Keeps the gap as the placement's error, if it is the greatest so far. */
void note_error(Placement *placement, Gap gap);

/* Rounds a pose to the numbers that the target can hold. */
Pose as_stored(const Placement *placement, Pose pose);
Segment segment_between(const Placement *placement, const Pose *start, const Pose *end, bool cubic);
