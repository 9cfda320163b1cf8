#include "fit/match/quality.h"

#include <math.h>

/* RMS errors where the recording moves, as shares of a column's range. A fit is poor above: */
#define POOR_SHAPE 0.005 /* if neighbouring rows err the same way, */
#define POOR_BURST 0.02  /* if the error comes and goes with the motion, or is a witness's, */
#define POOR_NOISE 0.1   /* and in any case. */

#define VISIBLE 1e-3 /* the share of the widest axis under which another stands still */

#define ROUNDING 1e-9    /* the RMS error of nine digits, as a share of the range */
#define CLOCK_ERROR 2e-6 /* s: a row this near to a jump may have seen either side of it */

enum { QUARTERS = 4, FEWEST_IN_QUARTER = 8 };

/* One column's residuals, or a rotation's. */
typedef struct {
    double rms, worst;
    bool has_shape, has_bursts;
} Errors;

static double mean_square(const double *residuals, size_t stride, int width, size_t first,
                          size_t end, bool of_changes) {
    double sum = 0;
    for (size_t row = first + of_changes; row < end; row++) {
        for (const double *own = residuals + row * stride; own < residuals + row * stride + width;
             own++) {
            double value = of_changes ? *own - *(own - stride) : *own;
            sum += value * value;
        }
    }
    return sum / (double)((end - first - of_changes) * (size_t)width);
}

/* Noise is unrelated from row to row, so the changes of its residuals have twice their variance,
 * and it is as loud in one quarter of a recording as in another. A wrong motion fails one of these.
 */
static Errors errors_of(const Rows *rows, const Paired *column, const double *residuals) {
    size_t count = rows->recording->count;
    size_t first = rows->first_active;
    size_t end = rows->last_active + 1;
    residuals += column - rows->columns;
    double variance = mean_square(residuals, rows->count, column->width, first, end, false);
    double changes = mean_square(residuals, rows->count, column->width, first, end, true);
    double correlation = 1 - changes / (2 * variance);
    double loudest = 0;
    double quietest = INFINITY;
    for (size_t i = 0; i < QUARTERS && count >= (size_t)QUARTERS * FEWEST_IN_QUARTER; i++) {
        double own = mean_square(residuals, rows->count, column->width, i * count / QUARTERS,
                                 (i + 1) * count / QUARTERS, false);
        loudest = fmax(loudest, own);
        quietest = fmin(quietest, own);
    }
    Errors errors = {sqrt(variance), 0,
                     correlation > fmin(0.2 + 2.5 / sqrt((double)(end - first)), 2.0 / 3),
                     loudest > 16 * quietest};
    for (size_t row = 0; row < count; row++) {
        errors.worst = fmax(
            errors.worst, mean_square(residuals, rows->count, column->width, row, row + 1, false));
    }
    errors.worst = sqrt(errors.worst);
    /* What is wrong after the motion, as a drift is, counts in full as well. */
    errors.rms =
        fmax(errors.rms, sqrt(mean_square(residuals, rows->count, column->width, 0, count, false)));
    return errors;
}

/* Takes off each large residual what the model covers within `slack` seconds of the row. */
static void forgive(const Match *match, Curve *curve, size_t row, double slack, size_t first,
                    size_t end, double *residuals) {
    const Rows *rows = match->rows;
    for (int side = -1; side <= 1; side += 2) {
        double values[MAX_COLUMNS];
        double moved[MAX_COLUMNS];
        read_model(curve, lead_in_of(match, NULL), rows->recording->times[row] + side * slack,
                   values);
        row_residuals(rows, end, row, values, moved);
        for (size_t i = first; i < end; i++) {
            residuals[i] = moved[i] * residuals[i] <= 0          ? 0
                           : fabs(moved[i]) < fabs(residuals[i]) ? moved[i]
                                                                 : residuals[i];
        }
    }
}

static bool any_above(const double *residuals, size_t first, size_t end, double size) {
    while (first < end && fabs(residuals[first]) <= size) {
        first++;
    }
    return first < end;
}

/* A residual for each row and column. A witness may be up to a row early or late. */
static double *all_residuals(const Match *match, Curve *curve) {
    const Rows *rows = match->rows;
    const Recording *recording = rows->recording;
    double *residuals = allocate(recording->count * rows->count, sizeof(double));
    size_t witnesses = 0;
    while (witnesses < rows->count && rows->columns[witnesses].use != USE_WITNESS) {
        witnesses++;
    }
    for (size_t row = 0; row < recording->count; row++) {
        double values[MAX_COLUMNS];
        double *own = residuals + row * rows->count;
        double frame = recording->times[row ? row : 1] - recording->times[row ? row - 1 : 0];
        read_model(curve, lead_in_of(match, NULL), recording->times[row], values);
        row_residuals(rows, rows->count, row, values, own);
        if (any_above(own, 0, witnesses, POOR_BURST)) {
            forgive(match, curve, row, CLOCK_ERROR, 0, witnesses, own);
        }
        if (any_above(own, witnesses, rows->count, POOR_SHAPE)) {
            forgive(match, curve, row, frame + CLOCK_ERROR, witnesses, rows->count, own);
        }
    }
    return residuals;
}

static void judge_column(const Rows *rows, const Paired *column, const double *residuals,
                         Quality *quality) {
    Errors errors = errors_of(rows, column, residuals);
    /* Rounding to a step leaves an RMS error of 0.29 of it. */
    double steps = errors.rms * column->range / column->step;
    if (steps <= 0.35 || errors.worst * column->range <= column->blur) {
        return;
    }
    errors.has_shape = errors.has_shape && !(steps <= 0.5);
    errors.has_bursts = errors.has_bursts && !(steps <= 0.5);
    bool is_poor = column->use == USE_WITNESS
                       ? errors.has_shape && errors.rms > POOR_BURST
                       : (errors.has_shape && errors.rms > POOR_SHAPE) ||
                             (errors.has_bursts && errors.rms > POOR_BURST) ||
                             (column->range == rows->range && errors.rms > POOR_NOISE);
    /* An axis that moves little is fitted on the scale of the others, which would hide its miss. */
    double smallness = column->own_range / column->range;
    bool is_lost = !is_poor && column->use == USE_MAIN && smallness > VISIBLE && errors.has_shape &&
                   errors.rms > POOR_BURST * smallness;
    is_poor = is_poor || is_lost;
    if (is_poor && !quality->poor) {
        quality->poor = column;
        quality->miss = errors.worst * column->range;
        quality->miss_share = errors.worst / (is_lost ? smallness : 1);
    }
    if (column->use != USE_WITNESS) {
        quality->is_exact = false;
        quality->is_explained =
            quality->is_explained && !is_poor && !errors.has_shape && !errors.has_bursts;
    }
}

void match_judge(Match *match) {
    const Rows *rows = match->rows;
    size_t count = rows->recording->count;
    Quality *quality = &match->quality;
    MemoryMark mark = memory_mark();
    Error error;
    Curve *curve = model_curve(&match->model, NULL, &error);
    *quality = (Quality){INFINITY, INFINITY, 1, INFINITY, .poor = rows->columns};
    if (curve) {
        const double *residuals = all_residuals(match, curve);
        int fitted = (int)match->fitted;
        double residual_count = (double)(count * match->fitted);
        *quality =
            (Quality){residual_count * mean_square(residuals, rows->count, fitted, 0, count, false),
                      mean_square(residuals, rows->count, fitted, rows->first_active,
                                  rows->last_active + 1, false),
                      fmax(1, residual_count - (double)match->model.problem.count),
                      .is_exact = true, .is_explained = true};
        quality->variance *= residual_count / quality->spare;
        size_t mains = 0;
        for (const Paired *own = rows->columns; own < rows->columns + rows->count; own++) {
            if (own->width > 0) {
                judge_column(rows, own, residuals, quality);
            }
            if (own->use == USE_MAIN) {
                quality->rms += own->range * own->range *
                                mean_square(residuals + mains++, rows->count, 1, 0, count, false);
            }
        }
        quality->rms = sqrt(quality->rms / (double)mains);
    }
    memory_release(mark);
}

double rounding_allowance(const Quality *quality) {
    return quality->spare * ROUNDING * ROUNDING;
}

double noise_allowance(const Quality *quality) {
    return 9 * quality->variance + rounding_allowance(quality);
}

double error_allowance(const Quality *quality) {
    return noise_allowance(quality) + (quality->is_explained ? 0 : quality->squares);
}
