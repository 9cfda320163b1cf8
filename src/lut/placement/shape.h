/* A stretch of a column as a chain of cubics, far closer to the curve than any error that is asked
 * for. Whatever a target draws between two keys is a cubic too, so the greatest distance between
 * them has a closed form: an error is computed, not sampled, and holds at every instant. */
#pragma once

#include "sim/curve.h"

/* A cubic is given by the value and slope at each of its ends. */
typedef struct {
    Point start, end;
} Cubic;

typedef struct {
    Curve *curve; /* from its start to its end */
    size_t column;
    double length;       /* the shape's own time runs from 0 to this */
    double origin, unit; /* its value is the curve's, less origin, over unit */
    double tolerance;    /* of the chain */
    double closing;      /* the value at the very end; it may be forced */

    size_t most_pieces;
    Span *pieces;
    size_t count;
    double low, high;
    double jump, jump_time; /* the largest */
} Shape;

typedef struct {
    double size, time;
} Gap;

/* A quick estimate, from a few short traces, of whether shape_trace would give up. */
bool shape_is_too_detailed(const Shape *shape);

/* Fills in `most_pieces` and the members after it. False if the curve has too much detail. */
bool shape_trace(Shape *shape);

/* Reads the curve itself, not the chain of cubics. */
double shape_value(const Shape *shape, double time);

/* These read the chain just before `time`, and just after it. */
Point shape_before(const Shape *shape, double time);
Point shape_after(const Shape *shape, double time);

/* The greatest distance from a cubic, between two times. It may stop once past `enough`. */
Gap shape_gap(const Shape *shape, Cubic other, double from, double to, double enough);

/* The greatest angle between the rotation that four shapes make and the one that four cubics make
 * once normalized, or with `slerps` the short arc between their ends. Each component may be off by
 * `slack` besides. An angle has no closed form, so this searches every piece. */
Gap shape_angle_gap(const Shape *const shapes[4], const Cubic other[4], bool slerps, double slack,
                    double from, double to, double enough);

/* Gives the first of a rotation's shapes the corners of all four, and its jumps as angles. */
void shape_share_corners(Shape *const shapes[4]);

Cubic straight_line(Point start, Point end);
