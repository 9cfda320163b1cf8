/* Finds a recipe's parameters, from goals (goals.c) or from a recording (recording.c and match/).
 * Both fill in a model (model.c) with one solver (solver.c), and report.c prints the answer. */
#pragma once

#include "fit/model.h"
#include "measure/query.h"
#include "request/describe.h"

typedef struct {
    Words free, goals; /* with no goals, it follows the request's recording */
    double band, tolerance;
    int digits;
    bool may_add_digits;   /* where a goal would be missed by rounding alone */
    const char *separator; /* between the words of the answer */
} FitOptions;

enum { MOST_FREE = 8 };

typedef struct {
    FitOptions options;
    Description description;
    const Field *free[MOST_FREE]; /* those of --free, or else the recipe's usual ones */
    size_t free_count;
    Model model;
    bool met;

    Expectation *goals; /* for goals: each one, and the value that it reached */
    double *reached;

    double rms, lead_in; /* for a recording */
    bool is_poor;
    Words undetermined;
} Fit;

/* Fills in `free`, for a fit that has its options and its description. */
bool choose_free(Fit *fit, Error *error);
