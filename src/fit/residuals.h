/* How far a model is from a recording, at chosen rows. match.c searches for the least of it. */
#pragma once

#include "fit/model.h"

typedef struct {
    Model *model;
    const Recording *recording;
    size_t column_count;
    size_t columns[MAX_COLUMNS]; /* the recipe's */
    const double *values[MAX_COLUMNS];
    double lead_in; /* the recording's time at which the run starts; NaN to find it */

    double rms, range;
    bool is_poor;          /* the error is more than noise explains */
    bool starts_late;      /* the motion was found to begin before the first row */
    WordList undetermined; /* parameters that could be 10% off and fit a late recording as well */
} Match;

typedef struct {
    Match *match;
    size_t *rows, row_count;          /* those that are compared */
    size_t main_column;               /* the one that moves most */
    double excursion, onset_time;     /* how far it gets from its start, and when it is under way */
    size_t first_active, last_active; /* the rows around its motion */
    Unknown *lead_in;                 /* null if it is known */
    double squares, worst; /* from measure_fit: the sum of squares, and the greatest residual */
    bool is_noise;         /* whether the residuals then looked like noise */
    bool rejects_aliases;
} Fitting;

/* The mean of a column's last tenth. */
double final_value(const Match *match, size_t column);
void find_range(Match *match);
void find_activity(Fitting *fitting);

/* Picks about `most` rows, at uneven steps so that no frequency hides between them. While
 * `searching`, most of them are where the recording moves. */
void choose_rows(Fitting *fitting, size_t most, bool searching);
bool find_residuals(Problem *problem, const double *values, double *residuals);
/* Chooses a trial's lead-in so that its motion begins when the recording's does. */
void align_onset(Problem *problem, double *values);

/* Measures the present values of the unknowns on every row. Noise shows in the differences between
 * neighbouring residuals and a wrong shape hardly does, which tells the two apart. */
void measure_fit(Fitting *fitting);

/* Whether the curve turns round more than once a row in the opening rows. It then passes through
 * the same points as a slower oscillation would. */
bool is_alias(const Fitting *fitting, Curve *curve, double lead_in);
double opening_end(const Recording *recording);
