/* A match is one guess at how a recording was made: a model, and when it starts on the recording's
 * clock. This gives the solver its residuals. A match is plain data, so a copy can try something
 * else, and take the original's place if that is better. */
#pragma once

#include "fit/match/rows.h"
#include "fit/model.h"

/* How well a match fits all of the rows, which quality.c finds. */
typedef struct {
    double squares;     /* the sum of the squared residuals */
    double variance;    /* of one residual, where the recording moves */
    double spare;       /* how many more residuals there are than unknowns */
    double rms;         /* of the main columns, in their own unit */
    bool is_exact;      /* what is left is no more than the rows' rounding, */
    bool is_explained;  /* or than noise */
    const Paired *poor; /* the first column that is fitted poorly, or null, */
    double miss;        /* and its greatest error, in its own unit, */
    double miss_share;  /* and as a share of the range that made it poor */
} Quality;

typedef struct {
    const Rows *rows;
    Model model;
    double lead_in; /* where it is no unknown */
    bool is_demo;
    bool rejects_aliases;
    bool heeds_only_guides;
    size_t fitted;                /* how many of the columns the residuals cover */
    size_t *sample, sample_count; /* and which rows */
    Quality quality;
} Match;

#define MATCH_BUDGET 6e6 /* reads of a curve for one search: about half a second */

enum { SEARCH_ROWS = 240, REFINING_ROWS = 20000 };

/* The unknown that stands for the lead-in, or null; and the lead-in, whether it is one or not. */
Unknown *lead_in_unknown(Match *match);
double lead_in_of(const Match *match, const double *values /* null for the unknowns' own */);

/* Makes the lead-in an unknown, from its present value to the last row. */
void free_lead_in(Match *match);

/* Picks about `most` rows, at uneven steps so that no frequency hides between them. While
 * `searching`, most of them are where the recording moves. */
void choose_sample(Match *match, size_t most, bool searching);

/* The match's problem, ready for the solver to spend `budget` on. */
Problem *match_problem(Match *match, double budget);

/* Reads every column of a curve at a time on the recording's clock. */
void read_model(Curve *curve, double lead_in, double time, double *values);

/* How far `values` are from the first `count` columns of a row, as shares of their ranges. */
void row_residuals(const Rows *rows, size_t count, size_t row, const double *values,
                   double *residuals);

/* Whether the motion turns round more often than there are rows. It then passes through the same
 * points as a slower one would, and the rows cannot show it. */
bool is_alias(Match *match);

/* When the motion last turned round before the first row, on the recording's clock, or NaN. */
double last_turn(Match *match);
