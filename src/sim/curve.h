/* A curve gives values and slopes at any time, in any order. It is the exact solution of a
 * scenario, or a recording with straight lines between its rows. Readers need not know which. */
#pragma once

#include "formats/table/recording.h"
#include "sim/runner.h"

enum { CHECKPOINTS = 128, TRAIL = 16 };

typedef struct {
    double time, value, slope;
} Point;

/* A stretch of one column with no corner or jump inside it. `end` is the limit from the left. */
typedef struct {
    Point start, end;
    bool corner; /* the next span may start at another value or slope */
} Span;

typedef struct {
    double start, end;
    double last_input; /* where the last response begins */
    const Scenario *scenario;
    const Recording *recording; /* it may go on past `end`, to show where it rests */
    unsigned restless; /* a bit for each of its first columns that is known never to rest */
    double *periods;   /* of each recorded column that is a wrapped angle, or 0; may be null */
    /* An exact curve is read by copying `parked` to `reader`, and stepping that once. */
    Runner parked, reader;
    Trend trend; /* the reader's, once `has_trend` says that it has been worked out */
    bool has_trend;
    Runner *trail;       /* where it was parked lately, for a search that goes back a little */
    Runner *checkpoints; /* the first at or after each of CHECKPOINTS even times */
    size_t trail_count, checkpoint_count;
    double cost;      /* of reading it so far, in the units of scenario.h */
    double most_cost; /* past which it counts as spent */
} Curve;

Curve *curve_of_scenario(const Scenario *scenario);
Curve *curve_of_recording(const Recording *recording);

Words curve_column_names(const Curve *curve);
const char *curve_column_name(const Curve *curve, size_t column);
bool curve_column_is_whole(const Curve *curve, size_t column);
double curve_period(const Curve *curve, size_t column); /* 0 unless it is a wrapped angle */

/* At a jump or a corner, these give what comes after it. An exact curve goes on past its end. */
double curve_value(Curve *curve, size_t column, double time);
Point curve_point(Curve *curve, size_t column, double time);

/* The span that starts at `time` and ends by `until`. It is short enough to turn only once. */
Span curve_span(Curve *curve, size_t column, double time, double until);

/* For exact curves only. */
const State *curve_state(Curve *curve, double time);
const Trend *curve_trend(Curve *curve, double time); /* good until the next read */
Outlook curve_outlook(Curve *curve);

/* Where a span from `time` would end, and whether at a corner. */
double curve_next_stop(Curve *curve, double time, double until, bool *corner);

/* About how many strides it takes to the end, found in far fewer. It stops counting past `most`. */
double curve_count_strides(Curve *curve, double most);

bool curve_has_corner_ahead(Curve *curve, double time);

/* True once reading on has become too much work; the values may then be stale. */
bool curve_is_spent(const Curve *curve);
