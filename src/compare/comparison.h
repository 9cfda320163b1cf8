/* A comparison: some runs of one motion, and how far they are from each other (the divergence)
 * and from a recipe's exact curve (the error). The files of this folder, as the data flows:
 *
 *   gather      a request becomes runs: rates that we step, files, or a game's output (game)
 *   lockstep    steps our own runs, and bounds their differences; or, for recordings,
 *     columns     chooses the columns that count, by their roles,
 *     precision   finds what the printing of numbers has rounded away,
 *     trace       reads a column at any time, with an enclosure of it between two rows,
 *     recorded    and bounds the differences
 *   causes      says why stepped runs differ
 *   evidence    checks that the runs had their rates and, with coverage, show the motion
 *   verdict     turns bounds, evidence and limits into one verdict
 *   report      writes it, with advice */
#pragma once

#include "sim/curve.h"
#include "sim/frames.h"

#include <stdint.h>

#define NOT_IN_RECIPE SIZE_MAX

#define SAME_RATE 0.02  /* rates this share apart are one: 59.94 is 60 */
#define EDGE_FRAMES 2.0 /* a game may log after its first step, and stop before its last */

/* The share of a motion's range that is too small to see: a pixel in a thousand. */
#define UNSEEN_SHARE 1e-3

/* The largest of something, and where it was. */
typedef struct {
    double size, time;
    size_t column;  /* an index into the comparison's columns */
    size_t runs[2]; /* an error has only the first */
} Worst;

/* Why an upper bound is above the difference that was found. */
typedef enum {
    SLACK_ROUNDING,      /* the digits that a log leaves out */
    SLACK_INTERPOLATION, /* one run has no row at an instant of the other */
    SLACK_JUMP,          /* and it jumps in that frame */
    SLACK_DRIFT,         /* a clock in single precision may be all that differs */
    SLACK_UNSEEN,        /* one run starts later than the other, or ends sooner */
} Slack;

/* The true largest difference is from `lower` to `upper`, and `found` is the best estimate. */
typedef struct {
    Worst found, lower, upper;
    Slack slack;
} Bounds;

/* What a difference in a column is judged against. */
typedef struct {
    double range;    /* of its motion */
    double size;     /* of its largest value */
    double noise;    /* a difference up to this is the rounding of arithmetic */
    double rounding; /* the most that printing has changed a value */
} Scale;

typedef struct {
    const char *label;
    double fps;
    const Timing *timing;  /* a run that we step, */
    Recording *recording;  /* or one that we were given, */
    const size_t *columns; /* and where it keeps the compared columns */
    double asked_fps;      /* the rate that a recording is meant to have; 0 if none is known */
    double asked_end;      /* the time that it is meant to reach; 0 if none is known */
    bool is_played;        /* it is the output of a command that we ran */
    bool is_baseline;      /* it was recorded before a change, and the others after it */
    Words absent;          /* the columns that it ought to have and does not */

    Bounds *errors;  /* for each column */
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
    double wrap;      /* the period given for angles with no recipe; 0 for none, NaN to detect it */
    double lead_in;   /* what has been taken off the recordings' clocks */
    bool has_lead_in; /* it was given */
    Words names;
    const size_t *columns; /* the scenario's, or NOT_IN_RECIPE */
    Run runs[MAX_RUNS];
    size_t run_count;

    /* Beside a recipe, a game may log more than the recipe's own motion. Such extra columns come
     * last, and have a divergence but no error. */
    bool takes_extras;
    size_t extra_count;
    const double *periods; /* for each column of recordings: a full turn if it wraps, or 0 */
    Words left_out;        /* recorded columns that do not count, each with its reason */

    Bounds *divergences; /* for each column */
    Scale *scales;       /* likewise */
} Comparison;

typedef struct {
    double size;   /* NaN for no limit */
    bool is_share; /* of each column's range */
} Limit;

typedef struct {
    Limit divergence, error;
} Limits;

#define NO_LIMIT ((Limit){NAN, false})

bool has_limit(Limits limits);

/* A limit in the units of one column. */
double limit_in(const Comparison *comparison, Limit limit, size_t column);

/* How many columns have an error. They come first. */
size_t exact_column_count(const Comparison *comparison);

bool has_baseline(const Comparison *comparison);

/* Whether the runs and the exact curve are the same code, so that an error of 0 shows only that
 * its steps agree with each other. */
bool is_own_reference(const Comparison *comparison);

/* What errors count from: "the exact curve", or for a rule "today's curve at 60 fps". */
const char *reference_name(const Comparison *comparison);

/* Whether one of the comparison's columns is part of a rotation, whose results all four share; and
 * what a sentence calls the column. */
bool compares_rotation(const Comparison *comparison, size_t column);
const char *compared_name(const Comparison *comparison, size_t column);

/* Whether the recipe has the column as a flag or a count. */
bool compares_whole(const Comparison *comparison, size_t column);

/* Allocates empty results. Each way of comparing calls it first. */
void comparison_reset(Comparison *comparison);

/* It is inline since a comparison calls it for every column of every frame. */
static inline void worst_update(Worst *worst, Worst candidate) {
    if (candidate.size > worst->size) {
        *worst = candidate;
    }
}

/* Makes `all` cover one more difference, or the bounds of another column or run. */
static inline void bounds_merge(Bounds *all, const Bounds *more) {
    all->slack = more->upper.size > all->upper.size ? more->slack : all->slack;
    worst_update(&all->found, more->found);
    worst_update(&all->lower, more->lower);
    worst_update(&all->upper, more->upper);
}

/* The bounds of a single difference. */
static inline Bounds bounds_of(Worst found, double lower, double upper, Slack slack) {
    Bounds bounds = {found, found, found, slack};
    bounds.lower.size = lower;
    bounds.upper.size = upper;
    return bounds;
}

/* The error of one column in any run, and of one run in any column. */
Bounds column_error(const Comparison *comparison, size_t column);
Bounds run_error(const Comparison *comparison, const Run *run);

/* Over all columns and runs. */
Bounds comparison_divergence(const Comparison *comparison);
Bounds comparison_error(const Comparison *comparison);
double widest_range(const Comparison *comparison);

/* The largest judder in one run, in one column, or in all. Its size is NaN if a run has none. */
Worst run_judder(const Comparison *comparison, const Run *run);
Worst column_judder(const Comparison *comparison, size_t column);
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
