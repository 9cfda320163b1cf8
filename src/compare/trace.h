/* One compared column of a recording, which can be read at any time with a bound on how far off
 * that reading is. A rotation's four columns are one trace, and its distances are angles. */
#pragma once

#include "compare/comparison.h"
#include "compare/enclosure.h"
#include "compare/precision.h"
#include "sim/rotation.h"

typedef struct {
    const ValueKind *kind;
    const Recording *recording;
    size_t recorded[MAX_COMPONENTS];        /* where the recording keeps each part */
    const double *rounding[MAX_COMPONENTS]; /* for each of the recording's rows */
    const double *drift;                    /* of the clock, for each of those; in seconds */
    double period;                          /* of a wrapped angle, or 0 */
    Samples values[MAX_COMPONENTS];         /* of rows at one time, only the last */

    /* Where a recipe has the column too. A right port's error is smooth even at the motion's
     * corners, so between rows the recipe plus the error is often the better reading. */
    Curve *reference;
    size_t referred; /* where that keeps the first part */
    Samples errors[MAX_COMPONENTS];
} Trace;

/* A value, and the distance from it within which the true one lies. */
typedef struct {
    double value[MAX_COMPONENTS], radius;
    bool at_row; /* no interpolation was needed */
    bool jumps;  /* the radius spans a jump */
} Estimate;

/* `reference` may be null. */
Trace trace_open(const Comparison *comparison, const Run *run, size_t column, ClockDoubt clock,
                 Curve *reference);

/* One of the recording's rows. */
Estimate trace_row(const Trace *trace, size_t row);

/* How much of a difference at this time may be only the drift of the clock. */
double trace_drift(const Trace *trace, double time);

/* Within a frame in which it jumps, the estimate spans the jump. If `toward` is not null, it is
 * the side of the jump that is nearer to that value instead. */
Estimate trace_at(const Trace *trace, double time, const double *toward);

/* One loaded column of any recording, by itself. */
Enclosure enclose_recorded(const Recording *recording, size_t column, double time);

/* Gives `value` the turn of a wrapped angle, or the sign of a rotation, that is nearer `near`. */
void trace_align(const Trace *trace, double *value, const double *near);

/* The reference's value, aligned with `near`. */
void trace_reference(const Trace *trace, double time, const double *near, double *value);

/* The short way, for angles. */
double trace_distance(const Trace *trace, const double *a, const double *b);
