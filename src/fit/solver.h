/* Least squares with no starting guess: a fixed spread of trial points, and Levenberg-Marquardt
 * from the best of them. Nothing is random or timed, so the answer is the same each time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Room for 8 free vectors, the starts and targets of a camera, and a lead-in. */
enum { MAX_UNKNOWNS = 40 };

typedef struct {
    double value;
    double least, most;
    double low, high; /* its typical range, which also sets the size of a step */
    double start;     /* where its search began */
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
    double least_gain;  /* a descent ends at a step that takes off less than this share */
    double cost, budget;
} Problem;

/* Values of least_gain: to find the right valley, and to get to the bottom of it. */
#define SEARCHING_GAIN 1e-3
#define POLISHING_GAIN 1e-8

typedef struct {
    size_t trials, descents; /* how many points are tried, and how many of the best are refined */
} Effort;

/* The sum of squares of the present values. */
double solver_squares(Problem *problem);

/* Each leaves the best values in the unknowns, and returns their sum of squares. The first tries
 * points all over the typical ranges, the second along that of one unknown, and the third none. */
double solver_search(Problem *problem, Effort effort);
double solver_scan(Problem *problem, size_t index, size_t points);
double solver_refine(Problem *problem);
