/* How far runs are from each other, and from the exact curve. */
#pragma once

#include "sim/curve.h"
#include "sim/frames.h"

/* The largest difference seen, and where. */
typedef struct {
    double size, time;
    size_t column;  /* an index into the comparison's columns */
    size_t runs[2]; /* for a divergence */
} Worst;

typedef struct {
    const char *label;
    double fps;
    const Timing *timing;  /* a run that we step, */
    Recording *recording;  /* or one that we were given, */
    const size_t *columns; /* and where it keeps the compared columns */
    double asked_fps;      /* the rate that a recording is meant to have; 0 if none is known */
    Words absent;          /* the columns that it ought to have and does not */

    Worst *errors;   /* for each column */
    double *judders; /* likewise; NaN where there is no gap, or too few frames */
    double end;      /* the time of its last row */
    bool unstable;
    double unstable_time;
} Run;

typedef struct {
    const Scenario *scenario; /* null for recordings alone */
    const Method *method;
    bool polls;
    double time_tolerance;
    double lead_in; /* what has been taken off the recordings' clocks */
    Words names;
    const size_t *columns; /* the scenario's */
    Run runs[MAX_RUNS];
    size_t run_count;

    Worst *divergences; /* for each column */
    double *ranges;
    Worst *resolutions; /* of recordings: the most that was taken off each column's divergence */
} Comparison;

/* Steps every run frame by frame; our own take constant memory. This and the next are in
 * lockstep.c. */
void compare_to_exact(Comparison *comparison);

/* The nearest to `value` that a curve comes within `tolerance` of `time`. */
double nearest_within(Curve *exact, size_t column, double time, double tolerance, double value);

/* Whether one of the comparison's columns is part of a rotation, whose figures all four share; and
 * what a sentence calls the column. */
bool compares_rotation(const Comparison *comparison, size_t column);
const char *compared_name(const Comparison *comparison, size_t column);

/* Allocates empty results. Each way of comparing calls it first. */
void comparison_reset(Comparison *comparison);

/* It is inline since a comparison calls it for every column of every frame. */
static inline void worst_update(Worst *worst, Worst candidate) {
    if (candidate.size > worst->size) {
        *worst = candidate;
    }
}

Worst worst_of(const Worst *each_column, size_t count);

/* The headline figures, over all columns. The error's `runs[0]` is its run. */
Worst comparison_divergence(const Comparison *comparison);
Worst comparison_error(const Comparison *comparison);
Worst comparison_resolution(const Comparison *comparison);

/* The largest judder in one run, or in all of them. Its size is NaN if a run has none. */
Worst run_judder(const Comparison *comparison, const Run *run);
Worst comparison_judder(const Comparison *comparison);

/* The first run that blew up, or null. */
const Run *comparison_unstable(const Comparison *comparison);

/* The first run that we stepped and that got no further than time 0, or null. */
const Run *comparison_empty(const Comparison *comparison);

/* A run's place from the slowest, at 0, to the fastest. Equal rates go by their labels. */
size_t run_rank(const Comparison *comparison, size_t run);
const Run *ranked_run(const Comparison *comparison, size_t rank);

/* Whether run a is the one at whose frames it is compared with run b. */
bool is_slower(const Comparison *comparison, size_t a, size_t b);
