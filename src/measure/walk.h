/* Walks along a column in spans that only rise or only fall, and finds times within them. It can
 * also walk along a vector's length, or along its part in one direction. */
#pragma once

#include "sim/curve.h"

typedef struct {
    Curve *curve;
    size_t column;
    double time, until;
    Span pending; /* the rest of a span that was split where it turns */
    bool has_pending, ended;
    size_t spans, most_spans;
    bool gave_up;
    bool is_vector;          /* of three columns, from `column` on */
    const double *direction; /* of length 1; null for the vector's own length */
} Walk;

Walk walk_start(Curve *curve, size_t column, double from, double until);
Walk walk_vector(Walk walk, const double *direction);

/* What the walk follows, at any time. */
Point walk_point(const Walk *walk, double time);

/* The last span has no length: it is the value at the very end, after any jump there. */
bool walk_next(Walk *walk, Span *span);

/* The first time in a span at which the value is at `level` or past it, going in the direction of
 * `sign`. The span must end there or beyond. */
double walk_reach(const Walk *walk, Span span, double level, double sign);
