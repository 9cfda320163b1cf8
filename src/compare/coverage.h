/* What the rows of a run show: their spacing, and how much of the motion they leave out. */
#pragma once

#include "compare/comparison.h"

typedef struct {
    double frame;      /* s: the median time between rows */
    double fps;        /* their rate, with hitches and holes left out */
    double unevenness; /* how far a frame is from the median, on average, as a share of it */
} Spacing;

Spacing spacing_of(const Run *run);

/* The motion that the runs ought to show: the exact curve, or else all that any of them shows. */
typedef struct {
    const Comparison *comparison;
    Curve *exact; /* null for recordings alone */
    double start, end;
    double *ranges; /* for each column; null until it is needed, and 0 for one that has no say */
} FullMotion;

FullMotion full_motion_of(const Comparison *comparison);

/* How far a column goes between two times, as a share of its whole range; the largest of any. */
double share_of_motion(FullMotion *motion, double from, double to);

/* How far one of the recipe's columns goes between two times. */
double exact_travel(Curve *exact, size_t column, double from, double to);
