/* What the two ways of fitting share. */
#ifndef SETTLE_CLI_FIT_H
#define SETTLE_CLI_FIT_H

#include "analysis/model.h"
#include "cli/describe.h"
#include "cli/query.h"

typedef struct {
    Description description;
    Model model;
    int digits;
    Expectation *goals;
    size_t goal_count;
    double band;
    Words findings; /* members of the JSON report */
    bool met;
} Fit;

bool fit_goals(const Arguments *arguments, Fit *fit, Error *error);
bool fit_recording(const Arguments *arguments, Fit *fit, Error *error);

/* Rounds the answer to its printed digits, so that what is reported is what those give. */
Curve *round_as_printed(Fit *fit, Error *error);

#endif
