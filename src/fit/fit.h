/* Finds a recipe's parameters, from goals or from a recording, and reports them. */
#pragma once

#include "fit/model.h"
#include "formats/write/json_writer.h"
#include "measure/query.h"
#include "request/describe.h"

typedef struct {
    Words free, goals; /* with no goals, it follows the request's recording */
    double band, tolerance;
    int digits;
    bool may_add_digits;   /* where a goal would be missed by rounding alone */
    const char *separator; /* between the words of the answer */
} FitOptions;

typedef struct {
    FitOptions options;
    Description description;
    Model model;
    bool met;
    Expectation *goals; /* for goals: each one, and the figure that it reached */
    double *reached;
    double *sizes, *units; /* how large each figure tends to be, and what its miss is divided by */
    double rms, lead_in;   /* for a recording */
    bool is_poor;
} Fit;

/* For a fit that has its options and its description. */
bool fit_goals(Fit *fit, Error *error);
bool fit_recording(const Request *request, Fit *fit, Error *error);
void write_fit(const Fit *fit, bool as_json, Output *out);

/* What both ways share. The first says which parameters are unknown. The second rounds the answer
 * to its printed digits, so that what is reported is what those give. */
bool choose_unknowns(Fit *fit, Error *error);
Curve *round_as_printed(Fit *fit, Error *error);
