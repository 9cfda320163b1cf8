/* Least squares with no starting guess: a fixed spread of trial points, and Levenberg-Marquardt
 * from the best of them. Nothing is random or timed, so the answer is the same each time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_UNKNOWNS = 24 };

typedef struct {
    double value;
    double least, most;
    double low, high; /* its typical range, which also sets the size of a step */
    bool logarithmic;
    bool explored; /* trial points vary it; otherwise `value` is already near */
    bool linear;   /* the residuals are about linear in it, so it is solved for at each point */
} Unknown;

typedef struct Problem {
    Unknown unknowns[MAX_UNKNOWNS];
    size_t count, residual_count;
    void *owner;
    /* False where the values are not valid. It adds the work that it did to `cost`. */
    bool (*residuals)(struct Problem *problem, const double *values, double *residuals);
    /* May fill in the unexplored values of a trial point; may be null. */
    void (*complete)(struct Problem *problem, double *values);
    double good_enough; /* a sum of squares at which to stop */
    double cost, budget;
} Problem;

/* Both leave the best values in the unknowns, and return their sum of squares. */
double solver_search(Problem *problem, size_t trials);
double solver_refine(Problem *problem);
