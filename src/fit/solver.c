#include "fit/solver.h"

#include "base/memory.h"
#include "base/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 60, SCAN_DESCENTS = 2, AXIS_TRIALS = 8 };

#define LONGEST_STEP 0.25 /* as a share of the typical range */
#define NUDGE 1e-7        /* for a derivative, as a share of the typical range */
#define LINEAR_NUDGE 1e-2 /* the same where there is no curvature to fear, but only rounding */

typedef struct {
    double values[MAX_UNKNOWNS];
    double squares; /* the sum of the squared residuals */
    size_t order;
} Trial;

/* Each unknown moves on a scale on which its typical range is 1. */
static double moved(const Unknown *unknown, double value, double step) {
    double result = unknown->logarithmic ? value * pow(unknown->high / unknown->low, step)
                                         : value + step * (unknown->high - unknown->low);
    return fmin(fmax(result, unknown->least), unknown->most);
}

static double sum_of_squares(Problem *problem, const double *values, double *residuals) {
    MemoryMark mark = memory_mark();
    double squares = problem->residuals(problem, values, residuals) ? 0 : INFINITY;
    for (size_t i = 0; i < problem->residual_count && isfinite(squares); i++) {
        squares += residuals[i] * residuals[i];
    }
    memory_release(mark);
    progress_report(problem->cost / problem->budget);
    return isnan(squares) ? INFINITY : squares;
}

/* The normal equations: J'J, and -J'r in the last column. */
typedef struct {
    double rows[MAX_UNKNOWNS][MAX_UNKNOWNS + 1];
} Equations;

static Equations linearize(Problem *problem, const Trial *trial, const double *residuals,
                           double *jacobian, bool linear_only) {
    size_t n = problem->count;
    size_t m = problem->residual_count;
    Equations equations = {{{0}}};
    for (size_t i = 0; i < n; i++) {
        const Unknown *unknown = &problem->unknowns[i];
        if ((linear_only && !unknown->linear) || unknown->least == unknown->most) {
            continue;
        }
        Trial near = *trial;
        double size = unknown->linear ? LINEAR_NUDGE : NUDGE;
        double nudge = moved(unknown, trial->values[i], size) < unknown->most ? size : -size;
        double *column = jacobian + i * m;
        near.values[i] = moved(unknown, trial->values[i], nudge);
        bool valid = isfinite(sum_of_squares(problem, near.values, column));
        double downhill = 0;
        for (size_t k = 0; k < m; k++) {
            column[k] = valid ? (column[k] - residuals[k]) / nudge : 0;
            downhill -= column[k] * residuals[k];
        }
        /* One that is pressed against a bound is left out, so that the others can still move. */
        bool pinned = trial->values[i] == (downhill > 0 ? unknown->most : unknown->least);
        equations.rows[i][n] = pinned ? 0 : downhill;
        for (size_t j = 0; j <= i && !pinned; j++) {
            double sum = 0;
            for (size_t k = 0; k < m && (j == i || equations.rows[j][j] > 0); k++) {
                sum += column[k] * jacobian[j * m + k];
            }
            equations.rows[i][j] = equations.rows[j][i] = sum;
        }
    }
    return equations;
}

/* Damping makes the equations positive definite, so elimination needs no pivots. */
static Trial damped_step(const Problem *problem, Trial trial, Equations equations, double damping,
                         double longest) {
    size_t n = problem->count;
    double largest = 1e-300;
    for (size_t i = 0; i < n; i++) {
        largest = fmax(largest, equations.rows[i][i]);
    }
    /* With unknowns to spare, damping all alike takes the shortest way to an answer. Damping each
     * by its own effect would send one that hardly matters to an extreme. */
    bool spare = problem->residual_count < n;
    for (size_t i = 0; i < n; i++) {
        equations.rows[i][i] += damping * (spare ? largest : equations.rows[i][i] + 1e-6 * largest);
    }
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < n; j++) {
            double factor = j == i ? 0 : equations.rows[j][i] / equations.rows[i][i];
            for (size_t k = i; k <= n; k++) {
                equations.rows[j][k] -= factor * equations.rows[i][k];
            }
        }
    }
    for (size_t i = 0; i < n; i++) {
        double step = equations.rows[i][n] / equations.rows[i][i];
        trial.values[i] =
            moved(&problem->unknowns[i], trial.values[i], fmin(fmax(step, -longest), longest));
    }
    return trial;
}

/* Finds a trial's residuals, after solving for its linear unknowns. This is variable projection: it
 * spares the search the long, bent valley in which an amplitude makes up for a rate. */
static Trial evaluated(Problem *problem, Trial trial, double *residuals) {
    size_t m = problem->residual_count;
    bool any_linear = false;
    for (size_t i = 0; i < problem->count; i++) {
        any_linear = any_linear || problem->unknowns[i].linear;
    }
    trial.squares = sum_of_squares(problem, trial.values, residuals);
    if (!any_linear || isinf(trial.squares)) {
        return trial;
    }
    MemoryMark mark = memory_mark();
    double *scratch = allocate(m * problem->count, sizeof(double));
    Equations equations = linearize(problem, &trial, residuals, scratch, true);
    Trial solved = damped_step(problem, trial, equations, 1e-12, INFINITY);
    solved.squares = sum_of_squares(problem, solved.values, scratch);
    if (solved.squares < trial.squares) {
        trial = solved;
        memcpy(residuals, scratch, m * sizeof(double));
    }
    memory_release(mark);
    return trial;
}

static Trial descend(Problem *problem, Trial trial) {
    MemoryMark mark = memory_mark();
    size_t m = problem->residual_count;
    double *residuals = allocate(m, sizeof(double));
    double *jacobian = allocate(m * (problem->count + 1), sizeof(double));
    double damping = 1e-3;
    trial = evaluated(problem, trial, residuals);
    for (int step = 0; step < MOST_STEPS && isfinite(trial.squares) &&
                       trial.squares > problem->good_enough && problem->cost < problem->budget;
         step++) {
        Equations equations = linearize(problem, &trial, residuals, jacobian, false);
        Trial next = trial;
        while (damping < 1e8 && next.squares >= trial.squares) {
            next = evaluated(problem, damped_step(problem, trial, equations, damping, LONGEST_STEP),
                             residuals);
            damping = next.squares < trial.squares ? fmax(damping / 10, 1e-12) : damping * 10;
        }
        bool stalled = next.squares > trial.squares * (1 - problem->least_gain);
        trial = next.squares < trial.squares ? next : trial;
        if (stalled) {
            break;
        }
    }
    memory_release(mark);
    return trial;
}

static Trial present(const Problem *problem) {
    Trial trial = {.squares = INFINITY};
    for (size_t i = 0; i < problem->count; i++) {
        trial.values[i] = problem->unknowns[i].value;
    }
    return trial;
}

static double adopt(Problem *problem, const Trial *trial) {
    for (size_t i = 0; i < problem->count; i++) {
        problem->unknowns[i].value = trial->values[i];
    }
    return trial->squares;
}

/* The first trials vary one unknown at a time, so that an answer near the start wins a tie. The
 * rest step by the square roots of primes, which spreads them evenly. */
static Trial trial_point(const Problem *problem, size_t order) {
    static const double primes[MAX_UNKNOWNS] = {2,   3,   5,   7,   11,  13,  17,  19,  23,  29,
                                                31,  37,  41,  43,  47,  53,  59,  61,  67,  71,
                                                73,  79,  83,  89,  97,  101, 103, 107, 109, 113,
                                                127, 131, 137, 139, 149, 151, 157, 163, 167, 173};
    Trial trial = present(problem);
    size_t explored = 0;
    for (size_t i = 0; i < problem->count; i++) {
        explored += problem->unknowns[i].explored;
    }
    for (size_t i = 0, axis = 0; order > 0 && i < problem->count;
         axis += problem->unknowns[i++].explored) {
        const Unknown *unknown = &problem->unknowns[i];
        size_t varied = (order - 1) / AXIS_TRIALS;
        if (unknown->explored && (varied == axis || varied >= explored)) {
            trial.values[i] =
                moved(unknown, unknown->low, fmod((double)order * sqrt(primes[i]), 1));
        }
    }
    trial.order = order;
    return trial;
}

static int by_squares(const void *a, const void *b) {
    const Trial *first = a;
    const Trial *second = b;
    if (first->squares != second->squares) {
        return first->squares < second->squares ? -1 : 1;
    }
    return first->order < second->order ? -1 : first->order > second->order;
}

static Trial completed(Problem *problem, Trial trial) {
    MemoryMark mark = memory_mark();
    if (problem->complete) {
        problem->complete(problem, trial.values);
    }
    memory_release(mark);
    return trial;
}

static double descend_from_best(Problem *problem, Trial best, Trial *points, size_t count,
                                size_t descents) {
    qsort(points, count, sizeof *points, by_squares);
    for (size_t i = 0; i < count && i < descents && best.squares > problem->good_enough; i++) {
        Trial refined = descend(problem, points[i]);
        best = refined.squares < best.squares ? refined : best;
    }
    return adopt(problem, &best);
}

double solver_squares(Problem *problem) {
    return sum_of_squares(problem, present(problem).values,
                          allocate(problem->residual_count, sizeof(double)));
}

double solver_search(Problem *problem, Effort effort) {
    Trial best = descend(problem, completed(problem, present(problem)));
    Trial *points = allocate(effort.trials, sizeof *points);
    double *residuals = allocate(problem->residual_count, sizeof(double));
    size_t count = 0;
    for (; count < effort.trials && best.squares > problem->good_enough &&
           problem->cost < problem->budget / 2;
         count++) {
        points[count] =
            evaluated(problem, completed(problem, trial_point(problem, count + 1)), residuals);
    }
    return descend_from_best(problem, best, points, count, effort.descents);
}

/* The points come in the order of the golden ratio, so they are spread out if the budget cuts them
 * short. */
double solver_scan(Problem *problem, size_t index, size_t points) {
    const Unknown *unknown = &problem->unknowns[index];
    Trial best = descend(problem, present(problem));
    Trial *trials = allocate(points, sizeof *trials);
    double *residuals = allocate(problem->residual_count, sizeof(double));
    size_t count = 0;
    for (; count < points && best.squares > problem->good_enough &&
           problem->cost < problem->budget / 2;
         count++) {
        Trial trial = present(problem);
        trial.order = count;
        trial.values[index] =
            moved(unknown, unknown->low, fmod(0.5 + (double)count * 0.6180339887498949, 1));
        trials[count] = evaluated(problem, completed(problem, trial), residuals);
    }
    return descend_from_best(problem, best, trials, count, SCAN_DESCENTS);
}

double solver_refine(Problem *problem) {
    Trial refined = descend(problem, present(problem));
    return adopt(problem, &refined);
}
