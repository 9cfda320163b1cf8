/* fit --goal: parameters that give the figures that are asked for. */
#include "base/progress.h"
#include "fit/fit.h"
#include "request/columns.h"

#include <float.h>
#include <math.h>

#define GOAL_BUDGET (0.4 * SETTLE_MAX_WORK) /* reads of a curve: less work than the longest run */
#define LAST_TRIAL 0.02 /* the share of the budget that a trial may take when none is left */
#define NO_FIGURE 1e3   /* the residual of a goal whose figure does not exist */
#define LEAST_UNIT 1e-3 /* of a miss, for a goal that is 0 or nearly */

enum { GOAL_TRIALS = 200 };

static bool reach_goal(const Fit *fit, Curve *curve, const Query *query, Finding *finding,
                       Error *error) {
    Selection all = scenario_columns(curve->scenario, NAMED_COLUMNS);
    size_t position = 0;
    if (query->column && !require_column(all, query->column, &position, error)) {
        return false;
    }
    size_t column = all.indexes[position];
    column = query->column ? column : unnamed_column(query, curve, column);
    *finding = answer_query(query, &(ColumnMetrics){curve, column, .band = fit->options.band});
    return true;
}

/* How large a figure tends to be: the length of the run for a time, and else its column's range. */
static double typical_size(const Fit *fit, Curve *curve, Query query) {
    bool is_metric = query.kind == QUERY_METRIC;
    if (is_metric && query.metric == METRIC_OVERSHOOT) {
        return 1;
    }
    if (query.kind == QUERY_SWITCH ||
        (is_metric && query.metric >= METRIC_PEAK_TIME && query.metric <= METRIC_SETTLE_TIME)) {
        return fmax(curve->end, LEAST_UNIT);
    }
    Finding low = {NAN, NULL};
    Finding high = {NAN, NULL};
    Error error;
    reach_goal(fit, curve,
               &(Query){.kind = QUERY_METRIC, .metric = METRIC_MIN, .column = query.column}, &low,
               &error);
    reach_goal(fit, curve,
               &(Query){.kind = QUERY_METRIC, .metric = METRIC_MAX, .column = query.column}, &high,
               &error);
    return high.value > low.value ? high.value - low.value : 1;
}

/* A bound is aimed at from just inside, so that rounding the answer does not cross it. A figure
 * that is exactly at a bound of 0, as with no overshoot, may have no inside. */
static bool find_misses(Problem *problem, const double *values, double *residuals) {
    Fit *fit = problem->owner;
    Error error;
    Curve *curve = model_curve(&fit->model, values, &error);
    if (!curve) {
        return false;
    }
    curve->most_cost = fmax(problem->budget - problem->cost, LAST_TRIAL * problem->budget);
    for (size_t i = 0; i < fit->options.goals.count; i++) {
        const Expectation *goal = &fit->goals[i];
        Finding finding = {NAN, NULL};
        reach_goal(fit, curve, &goal->query, &finding, &error);
        double miss = (finding.value - goal->value) / fit->units[i];
        double inside = goal->value != 0
                            ? 1e-6 * fmax(fabs(goal->value), LEAST_UNIT) / fit->units[i]
                        : miss != 0 ? 1e-7 * fit->sizes[i] / fit->units[i]
                                    : 0;
        residuals[i] = isnan(miss) ? NO_FIGURE
                                   : asinh(isinf(goal->low)    ? fmax(0, miss + inside)
                                           : isinf(goal->high) ? fmin(0, miss - inside)
                                                               : miss);
    }
    model_charge(&fit->model, curve);
    return true;
}

static bool meets_goals(const Fit *fit, Curve *curve) {
    bool met = curve != NULL;
    for (size_t i = 0; met && i < fit->options.goals.count; i++) {
        Finding finding = {NAN, NULL};
        Error error;
        reach_goal(fit, curve, &fit->goals[i].query, &finding, &error);
        met = expectation_holds(&fit->goals[i], finding.value);
    }
    return met;
}

static void set_units(Fit *fit, bool broad) {
    for (size_t i = 0; i < fit->options.goals.count; i++) {
        fit->units[i] = fmax(fabs(fit->goals[i].value), broad ? fit->sizes[i] : LEAST_UNIT);
    }
}

/* A miss counts as a share of its goal. A goal near 0 then outweighs the rest, and the search
 * cannot follow so narrow a valley; if it fails, it goes again with misses as shares of typical
 * sizes, unless no trial had a figure or the trials have taken the budget of both searches. */
static void search(Fit *fit) {
    Problem *problem = &fit->model.problem;
    Problem guess = *problem;
    Error error;
    set_units(fit, false);
    double squares = solver_search(problem, GOAL_TRIALS);
    bool saw_no_figure = squares >= (double)fit->options.goals.count * NO_FIGURE * NO_FIGURE;
    if (saw_no_figure || problem->cost > 2 * problem->budget ||
        meets_goals(fit, model_curve(&fit->model, NULL, &error))) {
        return;
    }
    Problem nearest = *problem;
    *problem = guess;
    set_units(fit, true);
    solver_search(problem, GOAL_TRIALS);
    set_units(fit, false);
    problem->budget = problem->cost + GOAL_BUDGET / 4;
    if (solver_refine(problem) >= squares &&
        !meets_goals(fit, model_curve(&fit->model, NULL, &error))) {
        *problem = nearest;
    }
}

/* A goal of 0 in a large motion can take more digits than are usually printed. */
static Curve *round_within_goals(Fit *fit, Error *error) {
    Problem exact = fit->model.problem;
    bool may_add =
        fit->options.may_add_digits && meets_goals(fit, model_curve(&fit->model, NULL, error));
    Curve *curve = round_as_printed(fit, error);
    while (may_add && fit->options.digits < DBL_DECIMAL_DIG && !meets_goals(fit, curve)) {
        fit->options.digits++;
        fit->model.problem = exact;
        curve = round_as_printed(fit, error);
    }
    return curve;
}

static bool report_goals(Fit *fit, Error *error) {
    Curve *curve = round_within_goals(fit, error);
    fit->met = true;
    for (const Expectation *goal = fit->goals;
         curve && goal < fit->goals + fit->options.goals.count; goal++) {
        Finding finding = {NAN, NULL};
        reach_goal(fit, curve, &goal->query, &finding, error);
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
    for (size_t i = 0; i < fit->model.found_count; i++) { /* a freed input counts as given */
        const Field *field = fit->model.found[i].field;
        fit->description.has_inputs = fit->description.has_inputs ||
                                      field->role != ROLE_PARAMETER || field->flags & FIELD_START;
    }
    add_demo(&fit->description);
    fit->model.spec = fit->description.spec;
    fit->goals = allocate(texts.count, sizeof(Expectation));
    fit->reached = allocate(texts.count, sizeof(double));
    fit->sizes = allocate(texts.count, sizeof(double));
    fit->units = allocate(texts.count, sizeof(double));
    problem->residual_count = texts.count;
    Curve *curve = model_curve(&fit->model, NULL, error);
    if (!curve) {
        return false;
    }
    for (size_t i = 0; i < texts.count; i++) {
        Finding finding;
        if (!parse_expectation(texts.items[i], &fit->goals[i], error) ||
            !reach_goal(fit, curve, &fit->goals[i].query, &finding, error)) {
            return FAIL_AT(error, "--goal");
        }
        if (fit->goals[i].query.kind >= QUERY_JUDDER) {
            return FAIL(error, "--goal: the exact method has no %s to tune",
                        fit->goals[i].query.text);
        }
        fit->sizes[i] = typical_size(fit, curve, fit->goals[i].query);
    }
    problem->owner = fit;
    problem->residuals = find_misses;
    problem->good_enough = 1e-19;
    problem->budget = GOAL_BUDGET;
    search(fit);
    note_surprises(&fit->description);
    return report_goals(fit, error);
}
