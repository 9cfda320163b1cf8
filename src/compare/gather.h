/* Gathers the runs that a request names, and compares them. */
#pragma once

#include "compare/causes.h"
#include "request/stepping.h"

typedef enum {
    COMPARE_RATES,      /* a recipe, which we step at each rate */
    COMPARE_RECORDINGS, /* a game's runs, with each other */
    COMPARE_CHANGE,     /* a game's runs, with its recordings from before a change */
    COMPARE_PORT,       /* a game's runs, with a recipe's exact curve too */
} ComparisonKind;

ComparisonKind comparison_kind(const Request *request);

/* Sets up a run for each timing. */
bool comparison_of_rates(Comparison *comparison, const Scenario *scenario, const Stepping *stepping,
                         Selection columns, Error *error);

/* The comparison starts zeroed, but for `time_tolerance` and `takes_extras`. */
bool run_comparison(const Request *request, Comparison *comparison, Diagnosis *diagnosis,
                    Error *error);
