#include "fit/goals.h"

#include "base/progress.h"
#include "request/columns.h"

#include <float.h>
#include <math.h>

#define GOAL_BUDGET (0.4 * SETTLE_MAX_WORK) /* reads of a curve: less work than the longest run */
#define LAST_TRIAL 0.02 /* the share of the budget that a trial may take when none is left */
#define NO_VALUE 1e3    /* the residual of a goal whose metric does not exist */
#define LEAST_UNIT 1e-3 /* of a miss, for a goal that is 0 or nearly */

static const Effort effort = {200, 16};

typedef struct {
    Fit *fit;
    size_t *columns;       /* that each goal is about */
    double *sizes, *units; /* how large each metric tends to be, and what its miss is divided by */
} Aim;

static bool goal_column(Curve *curve, const Query *query, size_t *column, Error *error) {
    Selection all = scenario_columns(curve->scenario, NAMED_COLUMNS);
    size_t position = 0;
    if (query->column && !require_column(all, query->column, &position, error)) {
        return false;
    }
    *column = query->column ? all.indexes[position] : unnamed_column(query, curve, 0);
    return true;
}

/* What a curve gives for goal `index`. */
static Finding reach_goal(const Aim *aim, Curve *curve, size_t index) {
    const Fit *fit = aim->fit;
    return answer_expectation(&fit->goals[index], &(ColumnMetrics){curve, aim->columns[index],
                                                                   .band = fit->options.band});
}

/* How large a metric tends to be: the length of the run for a time, and else its column's range. A
 * column that runs on far past all that is asked of it, as a fall does, takes the size of its
 * goals. */
static double typical_size(const Aim *aim, Curve *curve, size_t index) {
    const Fit *fit = aim->fit;
    Unit unit = query_unit(&fit->goals[index].query);
    if (unit != UNIT_PLAIN) {
        return unit == UNIT_SHARE ? 1 : fmax(curve->end, LEAST_UNIT);
    }
    ColumnMetrics metrics = {curve, aim->columns[index], .band = fit->options.band};
    double range =
        measure_metric(&metrics, METRIC_MAX).value - measure_metric(&metrics, METRIC_MIN).value;
    double asked = 0;
    for (size_t i = 0; i < fit->options.goals.count; i++) {
        if (aim->columns[i] == metrics.column && query_unit(&fit->goals[i].query) == UNIT_PLAIN) {
            asked = fmax(asked, fabs(fit->goals[i].value));
        }
    }
    return asked > LEAST_UNIT && !(range < 10 * asked) ? asked : range > 0 ? range : 1;
}

/* A bound is aimed at from just inside, so that rounding the answer does not cross it. A metric
 * that is exactly at a bound of 0, as with no overshoot, may have no inside. */
static bool find_misses(Problem *problem, const double *values, double *residuals) {
    const Aim *aim = problem->owner;
    Fit *fit = aim->fit;
    Error error;
    Curve *curve = model_curve(&fit->model, values, &error);
    if (!curve) {
        return false;
    }
    curve->most_cost = fmax(problem->budget - problem->cost, LAST_TRIAL * problem->budget);
    for (size_t i = 0; i < fit->options.goals.count; i++) {
        const Expectation *goal = &fit->goals[i];
        double miss = (reach_goal(aim, curve, i).value - goal->value) / aim->units[i];
        double inside = goal->value != 0
                            ? 1e-6 * fmax(fabs(goal->value), LEAST_UNIT) / aim->units[i]
                        : miss != 0 ? 1e-7 * aim->sizes[i] / aim->units[i]
                                    : 0;
        residuals[i] = isnan(miss) ? NO_VALUE
                                   : asinh(isinf(goal->low)    ? fmax(0, miss + inside)
                                           : isinf(goal->high) ? fmin(0, miss - inside)
                                                               : miss);
    }
    model_charge(&fit->model, curve);
    return true;
}

static bool meets_goals(const Aim *aim, Curve *curve) {
    const Fit *fit = aim->fit;
    bool met = curve != NULL;
    for (size_t i = 0; met && i < fit->options.goals.count; i++) {
        met = expectation_holds(&fit->goals[i], reach_goal(aim, curve, i).value);
    }
    return met;
}

static void set_units(Aim *aim, bool broad) {
    const Fit *fit = aim->fit;
    for (size_t i = 0; i < fit->options.goals.count; i++) {
        aim->units[i] = fmax(fabs(fit->goals[i].value), broad ? aim->sizes[i] : LEAST_UNIT);
    }
}

/* A miss counts as a share of its goal. A goal near 0 then outweighs the rest, and the search
 * cannot follow so narrow a valley; if it fails, it goes again with misses as shares of typical
 * sizes, unless no trial had a metric or the trials have taken the budget of both searches. */
static void search(Aim *aim) {
    Fit *fit = aim->fit;
    Problem *problem = &fit->model.problem;
    Problem guess = *problem;
    Error error;
    set_units(aim, false);
    double squares = solver_search(problem, effort);
    bool saw_no_value = squares >= (double)fit->options.goals.count * NO_VALUE * NO_VALUE;
    if (saw_no_value || problem->cost > 2 * problem->budget ||
        meets_goals(aim, model_curve(&fit->model, NULL, &error))) {
        return;
    }
    Problem nearest = *problem;
    *problem = guess;
    set_units(aim, true);
    solver_search(problem, effort);
    set_units(aim, false);
    problem->budget = problem->cost + GOAL_BUDGET / 4;
    if (solver_refine(problem) >= squares &&
        !meets_goals(aim, model_curve(&fit->model, NULL, &error))) {
        *problem = nearest;
    }
}

static Curve *rounded_curve(Fit *fit, Error *error) {
    model_round(&fit->model, fit->options.digits);
    return model_curve(&fit->model, NULL, error);
}

/* A goal of 0 in a large motion can take more digits than are usually printed. */
static Curve *round_within_goals(const Aim *aim, Error *error) {
    Fit *fit = aim->fit;
    Problem exact = fit->model.problem;
    bool may_add =
        fit->options.may_add_digits && meets_goals(aim, model_curve(&fit->model, NULL, error));
    Curve *curve = rounded_curve(fit, error);
    while (may_add && fit->options.digits < DBL_DECIMAL_DIG && !meets_goals(aim, curve)) {
        fit->options.digits++;
        fit->model.problem = exact;
        curve = rounded_curve(fit, error);
    }
    return curve;
}

static bool report_goals(const Aim *aim, Error *error) {
    Fit *fit = aim->fit;
    Curve *curve = round_within_goals(aim, error);
    fit->met = true;
    for (const Expectation *goal = fit->goals;
         curve && goal < fit->goals + fit->options.goals.count; goal++) {
        Finding finding = reach_goal(aim, curve, (size_t)(goal - fit->goals));
        bool met = expectation_holds(goal, finding.value);
        note("%s %s: %s %s", goal->query.text, goal->wanted,
             met ? "reached" : "MISSED; the nearest found is",
             finding.why ? format("none (%s)", finding.why)
                         : finding_text(&goal->query, finding.value, 7));
        if (!met && query_unit(&goal->query) == UNIT_SHARE && !*goal->unit && goal->value >= 1) {
            note("%g is %g%%; if you mean %g%%, write the %%", goal->value, 100 * goal->value,
                 goal->value);
        }
        fit->reached[goal - fit->goals] = finding.value;
        fit->met = fit->met && met;
    }
    return curve != NULL;
}

bool fit_goals(Fit *fit, Error *error) {
    Words texts = fit->options.goals;
    Problem *problem = &fit->model.problem;
    fit->model.spec = fit->description.spec;
    for (size_t i = 0; i < fit->free_count; i++) {
        const Field *field = fit->free[i];
        model_explore(&fit->model, field, 1);
        /* A freed input counts as given. */
        fit->description.has_inputs = fit->description.has_inputs ||
                                      field->role != ROLE_PARAMETER || field->flags & FIELD_START;
    }
    add_demo(&fit->description);
    fit->model.spec = fit->description.spec;
    fit->goals = allocate(texts.count, sizeof(Expectation));
    fit->reached = allocate(texts.count, sizeof(double));
    Aim *aim = allocate(1, sizeof *aim);
    *aim = (Aim){fit, allocate(texts.count, sizeof(size_t)), allocate(texts.count, sizeof(double)),
                 allocate(texts.count, sizeof(double))};
    problem->residual_count = texts.count;
    Curve *curve = model_curve(&fit->model, NULL, error);
    if (!curve) {
        return false;
    }
    for (size_t i = 0; i < texts.count; i++) {
        if (!parse_expectation(texts.items[i], &fit->goals[i], error) ||
            !goal_column(curve, &fit->goals[i].query, &aim->columns[i], error)) {
            return FAIL_AT(error, "--goal");
        }
        if (fit->goals[i].query.kind >= QUERY_JUDDER) {
            return FAIL(error, "--goal: the exact method has no %s to tune",
                        fit->goals[i].query.text);
        }
    }
    for (size_t i = 0; i < texts.count; i++) {
        aim->sizes[i] = typical_size(aim, curve, i);
    }
    problem->owner = aim;
    problem->least_gain = POLISHING_GAIN;
    problem->residuals = find_misses;
    problem->good_enough = 1e-19;
    problem->budget = GOAL_BUDGET;
    search(aim);
    note_surprises(&fit->description);
    return report_goals(aim, error);
}
