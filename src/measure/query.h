/* A metric that is asked for, and what is expected of it: the language of --metric, of --goal and
 * of a check file's lines. */
#pragma once

#include "measure/metrics.h"

typedef enum {
    QUERY_METRIC,     /* overshoot, x.overshoot */
    QUERY_SWITCH,     /* first(fired=1) */
    QUERY_VALUE,      /* x(0.25) */
    QUERY_JUDDER,     /* it needs frames, so a source answers it */
    QUERY_DIVERGENCE, /* these two need several runs, so only `check` answers them */
    QUERY_ERROR,
} QueryKind;

typedef struct {
    const char *text;
    QueryKind kind;
    const char *column; /* null: the command's choice */
    Metric metric;
    SwitchMetric how;
    double number; /* the time, or the switch's value */
} Query;

/* It holds from low to high. */
typedef struct {
    Query query;
    const char *wanted; /* as typed: "<= 600ms" */
    const char *number; /* where its number starts in that, */
    size_t number_length;
    const char *unit;   /* the unit after it, with any blank before; "" for none, */
    const char *margin; /* and what follows the +-; null for none */
    double value, low, high;
} Expectation;

bool parse_query(const char *text, Query *query, Error *error);
bool parse_expectation(const char *text, Expectation *expectation, Error *error);

static inline bool expectation_holds(const Expectation *expectation, double value) {
    return value >= expectation->low && value <= expectation->high;
}

/* The column that answers a query that names none, where `column` would. For a rotation that is
 * its angle, since no one component means anything alone. */
size_t unnamed_column(const Query *query, const Curve *curve, size_t column);

/* Answers a query from the curve and column of `metrics`. */
Finding answer_query(const Query *query, ColumnMetrics *metrics);

/* The same, but a wrapped angle that is expected to equal another is given in that one's turn. */
Finding answer_expectation(const Expectation *expectation, ColumnMetrics *metrics);

/* With its unit: "0.583392 s", "16.3034%". */
const char *finding_text(const Query *query, double value, int digits);

/* An amount in the unit that the expectation was written in: the bare number, and with the unit. */
const char *amount_number(const Expectation *expectation, double amount, int digits);
const char *amount_text(const Expectation *expectation, double amount, int digits);

Unit query_unit(const Query *query);

extern const Quantity quantity_band;
