/* Thins a stream of points for drawing, in constant memory and without losing a peak: from each
 * slice of time it keeps the first, the last, and the extremes along both axes. */
#pragma once

#include <stddef.h>

typedef struct {
    double x, y;
} Dot;

enum { KEPT_PER_SLICE = 6 };

typedef struct {
    Dot *dots;
    size_t count;
    double start, slice_length, slice_end;
    size_t seen; /* in this slice */
    struct {
        Dot dot;
        size_t order;
    } kept[KEPT_PER_SLICE];
} Thinner;

Thinner thinner_start(double start, double end);
void thinner_add(Thinner *thinner, double time, Dot dot);

/* Completes `dots`. */
void thinner_finish(Thinner *thinner);
