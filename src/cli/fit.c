#include "analysis/match.h"
#include "cli/command.h"
#include "cli/metadata.h"
#include "cli/query.h"
#include "cli/subject.h"
#include "cli/tables.h"
#include "io/escape.h"
#include "recipe/registry.h"

#include <math.h>
#include <stdlib.h>

#define SHARED_OPTIONS (SCENARIO_OPTIONS | OUTPUT_OPTIONS | WITH(FREE) | WITH(DIGITS))
#define GOAL_OPTIONS (WITH(GOAL) | WITH(BAND))
#define MATCH_OPTIONS                                                                              \
    (RECORDING_OPTIONS | WITH(AGAINST) | WITH(WINDOW) | WITH(LEAD_IN) | WITH(TOLERANCE))

#define GOAL_BUDGET 4e6 /* reads of a curve */
#define NO_FIGURE 1e3   /* the residual of a goal whose figure does not exist */

enum { MOST_FREE = 8, GOAL_TRIALS = 200 };

typedef struct {
    Description description;
    Model model;
    int digits;
    Expectation *goals;
    size_t goal_count;
    double band;
    Words findings; /* members of the JSON report */
    bool met;
} Fit;

static bool choose_free(const Arguments *arguments, Model *model, Error *error) {
    const Recipe *recipe = model->spec.settings.recipe;
    Words names = {0};
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (field->flags & FIELD_FITTED && !settings_conflict_with(&model->spec.settings, field)) {
            words_add(&names, field->name);
        }
    }
    names = has_option(arguments, OPTION_FREE)
                ? split(join(option_values(arguments, OPTION_FREE), ","), ',')
                : names;
    if (names.count == 0 || names.count > MOST_FREE) {
        return FAIL(error, "%s; name 1 to %d parameters with --free",
                    names.count ? "too much is free" : "nothing is left to find", MOST_FREE);
    }
    for (size_t i = 0; i < names.count; i++) {
        const Field *field = NULL;
        if (find_name((Words){names.items, i}, names.items[i]) < 0 &&
            (!require_field(recipe, names.items[i], &field, error) ||
             !model_explore(model, field, error))) {
            return FAIL_AT(error, "--free");
        }
    }
    return true;
}

/* What is reported is what the printed numbers give. */
static Curve *settle_on_printed(Fit *fit, Error *error) {
    for (Unknown *unknown = fit->model.problem.unknowns;
         unknown < fit->model.problem.unknowns + fit->model.problem.count; unknown++) {
        bool is_zero =
            !unknown->logarithmic && fabs(unknown->value) < 1e-9 * (unknown->high - unknown->low);
        unknown->value =
            fmin(fmax(is_zero ? 0 : strtod(json_number(unknown->value, fit->digits), NULL),
                      unknown->least),
                 unknown->most);
    }
    return model_curve(&fit->model, NULL, error);
}

static bool reach_goal(const Fit *fit, Curve *curve, const Query *query, Finding *finding,
                       Error *error) {
    Selection all = scenario_columns(curve->scenario, ALL_COLUMNS);
    size_t position = 0;
    if (query->column && !require_column(all, query->column, &position, error)) {
        return false;
    }
    *finding = answer_query(query, &(Gauge){curve, all.indexes[position], .band = fit->band});
    return true;
}

/* A bound is aimed at from just inside, so that rounding the answer does not cross it. */
static bool find_misses(Problem *problem, const double *values, double *residuals) {
    Fit *fit = problem->owner;
    Error error;
    Curve *curve = model_curve(&fit->model, values, &error);
    for (size_t i = 0; curve && i < fit->goal_count; i++) {
        const Expectation *goal = &fit->goals[i];
        Finding finding = {NAN, NULL};
        reach_goal(fit, curve, &goal->query, &finding, &error);
        double miss = (finding.value - goal->value) / fmax(fabs(goal->value), 1e-3);
        double inside = goal->value == 0 ? 0 : 1e-6;
        residuals[i] = isnan(miss) ? NO_FIGURE
                                   : asinh(isinf(goal->low)    ? fmax(0, miss + inside)
                                           : isinf(goal->high) ? fmin(0, miss - inside)
                                                               : miss);
    }
    if (curve) {
        model_charge(&fit->model, curve);
    }
    return curve != NULL;
}

static bool report_goals(Fit *fit, Error *error) {
    Curve *curve = settle_on_printed(fit, error);
    Words goals = {0};
    fit->met = true;
    for (const Expectation *goal = fit->goals; curve && goal < fit->goals + fit->goal_count;
         goal++) {
        Finding finding = {NAN, NULL};
        reach_goal(fit, curve, &goal->query, &finding, error);
        bool met = finding.value >= goal->low && finding.value <= goal->high;
        note("%s %s: %s %s", goal->query.text, goal->wanted,
             met ? "reached" : "MISSED; the nearest found is",
             finding.why ? format("none (%s)", finding.why)
                         : finding_text(&goal->query, finding.value, 7));
        words_add(&goals, format("%s: %s", json_string(goal->query.text),
                                 json_number(finding.value, fit->digits)));
        fit->met = fit->met && met;
    }
    words_add(&fit->findings, format("\"reached\": {%s}", join(goals, ", ")));
    return curve != NULL;
}

static bool fit_goals(const Arguments *arguments, Fit *fit, Error *error) {
    Words texts = option_values(arguments, OPTION_GOAL);
    Problem *problem = &fit->model.problem;
    for (size_t i = 0; i < fit->model.found_count; i++) { /* a freed input counts as given */
        const Field *field = fit->model.found[i].field;
        fit->description.has_inputs = fit->description.has_inputs ||
                                      field->role != ROLE_PARAMETER || field->flags & FIELD_START;
    }
    add_demo(&fit->description);
    fit->model.spec = fit->description.spec;
    fit->goals = allocate(texts.count, sizeof(Expectation));
    fit->goal_count = problem->residual_count = texts.count;
    Curve *curve = model_curve(&fit->model, NULL, error);
    if (!curve || !option_number(arguments, OPTION_BAND, &quantity_band, &fit->band, error)) {
        return false;
    }
    for (size_t i = 0; i < texts.count; i++) {
        Finding finding;
        if (!parse_expectation(texts.items[i], &fit->goals[i], error) ||
            !reach_goal(fit, curve, &fit->goals[i].query, &finding, error)) {
            return FAIL_AT(error, "--goal");
        }
        if (fit->goals[i].query.kind >= QUERY_DIVERGENCE) {
            return FAIL(error, "--goal: the exact method has no %s to tune",
                        fit->goals[i].query.text);
        }
    }
    problem->owner = fit;
    problem->residuals = find_misses;
    problem->good_enough = 1e-19;
    problem->budget = GOAL_BUDGET;
    solver_search(problem, GOAL_TRIALS);
    note_surprises(&fit->description);
    return report_goals(fit, error);
}

/* By name; a lone column, whatever it is called, may stand for the recipe's first. */
static bool pair_columns(const Arguments *arguments, Recording *recording, Match *match,
                         Error *error) {
    const Recipe *recipe = match->model->spec.settings.recipe;
    Selection picked;
    if (!select_recorded(arguments, recording, &picked, error)) {
        return false;
    }
    bool alone = picked.names.count == 1;
    for (size_t i = 0; i < recipe->column_count; i++) {
        const Column *column = &recipe->columns[i];
        int found = find_name(picked.names, column->name);
        bool wanted = column->flags & COLUMN_MAIN || has_option(arguments, OPTION_COLUMNS) || alone;
        if (found >= 0 && wanted && !(alone && recipe->dimensions && column->axis > 0)) {
            match->columns[match->column_count] = i;
            match->values[match->column_count++] = recording->values[picked.indexes[found]];
        }
    }
    if (match->column_count == 0 && alone) {
        match->values[match->column_count++] = recording->values[picked.indexes[0]];
    }
    return match->column_count > 0 ||
           FAIL(error,
                "%s: it has %s, but %s has %s; choose one with --columns, or pair them with --map",
                recording->name, listed(picked.names, "and"), recipe->name, recipe->columns->name);
}

static bool fit_recording(const Arguments *arguments, Fit *fit, Error *error) {
    Match match = {&fit->model, .lead_in = NAN};
    Recording *recording = NULL;
    double fps = 0;
    double tolerance = INFINITY;
    if (!stated_fps(arguments, 0, 1, &fps, error) ||
        !read_recording(arguments, arguments->values[OPTION_AGAINST], fps, &recording, error) ||
        !recording_crop(recording, -INFINITY, INFINITY, error) ||
        !crop_to_window(arguments, recording, error) ||
        !option_number(arguments, OPTION_LEAD_IN, &quantity_wait, &match.lead_in, error) ||
        !option_number(arguments, OPTION_TOLERANCE, &quantity_amount, &tolerance, error) ||
        !pair_columns(arguments, recording, &match, error)) {
        return false;
    }
    match.recording = recording;
    if (!match_free_ends(&match)) {
        add_demo(&fit->description);
        fit->model.spec = fit->description.spec;
    }
    if (isnan(match.lead_in) && timeline_last(&fit->model.spec.timeline) > 0) {
        match.lead_in = 0; /* timed inputs are on the recording's own clock */
    }
    if (!match_solve(&match, error) || !settle_on_printed(fit, error)) {
        return false;
    }
    note_surprises(&fit->description);
    note("RMS error %.3g (%.2g%% of the range), after a lead-in of %.6g s", match.rms,
         100 * match.rms / match.range, match.lead_in);
    if (match.is_poor) {
        note("this is a poor fit: the recording is not this motion; try --window, --free or "
             "another recipe");
    }
    words_add(&fit->findings,
              format("\"rms\": %s, \"lead_in\": %s, \"poor\": %s",
                     json_number(match.rms, fit->digits), json_number(match.lead_in, fit->digits),
                     match.is_poor ? "true" : "false"));
    fit->met = match.rms <= tolerance;
    return true;
}

/* What was given and what was found: all that another command needs to play the same motion. */
static void write_result(const Fit *fit, size_t kind, Output *out) {
    const Scenario *scenario = &fit->model.scenario;
    Settings result = {.recipe = scenario->recipe};
    for (size_t i = 0; i < scenario->settings.count; i++) {
        if (!scenario->settings.items[i].is_default) {
            settings_add(&result, scenario->settings.items[i].field,
                         scenario->settings.items[i].value);
        }
    }
    for (size_t i = 0; i < fit->model.found_count; i++) {
        if (fit->model.found[i].field->role != ROLE_PARAMETER) {
            settings_add(&result, fit->model.found[i].field, fit->model.found[i].value);
        }
    }
    if (kind == REPORT_JSON) {
        put_format(out, "{\"schema\": 1, \"recipe\": \"%s\", ", scenario->recipe->name);
        write_json_parameters(out, &result, NULL);
        put_format(out, ",\n %s, \"passed\": %s}\n", join(fit->findings, ", "),
                   fit->met ? "true" : "false");
    } else {
        put_format(out, "%s\n", settings_text(&result));
    }
}

static Status run(const Arguments *arguments, Output *out, Error *error) {
    Fit fit = {.band = USUAL_BAND};
    bool matches = has_option(arguments, OPTION_AGAINST);
    size_t format = 0;
    if (!describe_as_given(arguments, &fit.description, error)) {
        return STATUS_FAILED;
    }
    if (!matches && !has_option(arguments, OPTION_GOAL)) {
        error_set(error,
                  "fit needs something to aim at: --goal overshoot=10%%, say, or --against FILE");
        return STATUS_FAILED;
    }
    fit.model.spec = fit.description.spec;
    if (!check_options(arguments, SHARED_OPTIONS | (matches ? MATCH_OPTIONS : GOAL_OPTIONS),
                       matches ? "--against" : "--goal", error) ||
        !choose_format(arguments, &format, error) ||
        !option_digits(arguments, &fit.digits, error) ||
        !choose_free(arguments, &fit.model, error) ||
        !(matches ? fit_recording : fit_goals)(arguments, &fit, error)) {
        return STATUS_FAILED;
    }
    write_result(&fit, format, out);
    return fit.met ? STATUS_OK : STATUS_MISSED;
}

const Command command_fit = {
    .name = "fit",
    .usage = "RECIPE [NAME=VALUE...] --goal GOAL...\nRECIPE [NAME=VALUE...] --against FILE",
    .summary = "find parameters from goals or from a recording",
    .description = "Prints NAME=VALUE words that any command takes back, and on stderr what they "
                   "reach. It needs no starting guess.",
    .example = "fit spring --goal overshoot=10% --goal settle-time=0.5",
    .options = SHARED_OPTIONS | GOAL_OPTIONS | MATCH_OPTIONS,
    .formats = text_or_json,
    .run = run,
};
