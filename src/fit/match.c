#include "fit/match.h"

#include "base/names.h"
#include "measure/walk.h"
#include "recipe/lookup.h"

#include <math.h>
#include <string.h>

enum { SEARCH_ROWS = 240, REFINING_ROWS = 20000, TRIALS = 500 };

#define BUDGET 6e6 /* reads of a curve: about half a second */

#define EXACT 1e-9 /* an RMS error that is only rounding, as a share of the range */

static bool is_given(const Model *model, const Field *field) {
    const Input *input = NULL;
    bool given = settings_find(&model->spec.settings, field) != NULL;
    for (size_t i = 0; !given && (input = timeline_entry(&model->spec.timeline, i)); i++) {
        given = input->field == field;
    }
    for (size_t i = 0; i < model->found_count; i++) {
        given = given || model->found[i].field == field;
    }
    return given;
}

/* Makes a start or a target an unknown, guessed from the first or last rows, unless it is given. */
static bool free_end(Match *match, const char *name, bool is_start) {
    Model *model = match->model;
    const Recipe *recipe = model->spec.settings.recipe;
    const Field *field = name ? find_field(recipe, name) : NULL;
    Value value = {0};
    if (!field || is_given(model, field)) {
        return false;
    }
    Setting *setting = model_add(model, field, value);
    setting->value.count = field->size;
    for (size_t i = 0; i < match->column_count; i++) {
        const Column *column = &recipe->columns[match->columns[i]];
        const char *own = is_start ? column->group.starts : column->group.follows;
        if (!own || !same_name(own, name)) {
            continue;
        }
        const Quantity *range = field->quantity;
        double guess = fmin(
            fmax(is_start ? match->values[i][0] : final_value(match, i), range->min), range->max);
        double *place = &setting->value.at[column->component];
        setting->value.count =
            column->component < setting->value.count ? setting->value.count : column->component + 1;
        *place = guess;
        if (range->unit == UNIT_WHOLE) {
            *place = round(
                is_start ? guess
                         : fmin(fmax(match->values[i][match->recording->count - 1], range->min),
                                range->max));
        } else {
            model_add_unknown(model, place,
                              (Unknown){guess, range->min, range->max, guess - match->range,
                                        .high = guess + match->range});
        }
    }
    return true;
}

bool match_free_ends(Match *match) {
    bool any = false;
    find_range(match);
    for (size_t i = 0; i < match->column_count; i++) {
        const Column *column = &match->model->spec.settings.recipe->columns[match->columns[i]];
        any = free_end(match, column->group.starts, true) || any;
        any = free_end(match, column->group.follows, false) || any;
    }
    return any;
}

static void search(Fitting *fitting) {
    Problem *problem = &fitting->match->model->problem;
    problem->good_enough = 1e-16;
    problem->budget = problem->cost + BUDGET;
    choose_rows(fitting, SEARCH_ROWS, true);
    solver_search(problem, TRIALS);
    problem->good_enough = 1e-26;
    problem->budget = problem->cost + BUDGET / 2;
    choose_rows(fitting, REFINING_ROWS, false);
    solver_refine(problem);
    measure_fit(fitting);
}

/* The greatest sum of squares that the rows cannot tell from this one. Noise allows three standard
 * deviations; an error with a shape averages out over no number of rows, so it may double. */
static double as_good_as(const Fitting *fitting, double squares) {
    const Problem *problem = &fitting->match->model->problem;
    double rows = (double)problem->residual_count;
    double spare = fmax(1, rows - (double)problem->count);
    return squares * (1 + fmax(9 / spare, fitting->is_noise ? 0 : 1)) + rows * EXACT * EXACT;
}

static void restore(Problem *problem, const Problem *saved) {
    memcpy(problem->unknowns, saved->unknowns, sizeof problem->unknowns);
}

/* Holds one unknown at a value and refines the rest. Returns the sum of squares. */
static double refine_around(Problem *problem, Unknown *unknown, double value) {
    Unknown free = *unknown;
    unknown->value = unknown->least = unknown->most = value;
    problem->budget = problem->cost + BUDGET / 16;
    double squares = solver_refine(problem);
    unknown->least = free.least;
    unknown->most = free.most;
    return squares;
}

/* When the motion last turned round before the first row, on the recording's clock, or NaN. */
static double last_turn(const Fitting *fitting) {
    Match *match = fitting->match;
    Error error;
    Curve *curve = model_curve(match->model, NULL, &error);
    double turn = NAN;
    if (curve) {
        Walk walk = walk_start(curve, match->columns[fitting->main_column], 0,
                               match->recording->times[0] - match->lead_in);
        for (Span span; walk_next(&walk, &span);) {
            turn = walk.has_pending ? match->lead_in + span.end.time : turn;
        }
    }
    return turn;
}

/* A swing looks the same from whichever of its earlier peaks it was let go. Of the starts that fit
 * equally well, the clock's zero is the likeliest, and after that the latest. */
static void choose_start(Fitting *fitting) {
    Problem *problem = &fitting->match->model->problem;
    Problem found = *problem;
    double limit = as_good_as(fitting, fitting->squares);
    const double starts[] = {0, last_turn(fitting)};
    for (size_t i = 0; i < COUNT(starts); i++) {
        if (starts[i] >= fitting->lead_in->least &&
            starts[i] <= fitting->match->recording->times[0] &&
            refine_around(problem, fitting->lead_in, starts[i]) <= limit) {
            break;
        }
        restore(problem, &found);
    }
    measure_fit(fitting);
}

/* Lets the motion begin before the first row. That row is then no guide to where it began, so the
 * ends are solved for at each trial. */
static void allow_early_start(Fitting *fitting) {
    Model *model = fitting->match->model;
    const Recording *recording = fitting->match->recording;
    double first = recording->times[0];
    double length = recording->times[recording->count - 1] - first;
    for (size_t i = 0; i < model->problem.count; i++) {
        model->problem.unknowns[i].linear =
            model->places[i] && !model->problem.unknowns[i].explored;
    }
    if (fitting->lead_in) {
        double reach = fitting->lead_in->high - fitting->lead_in->low;
        *fitting->lead_in = (Unknown){
            fitting->lead_in->value, first - 4 * length, first + length, first - reach, first,
            .explored = true};
        model->spec.duration = fmin(5 * length, MAX_DURATION);
    }
    model->problem.complete = NULL;
}

/* Searches again, for a motion that began before the first row. The result is kept if it is clearly
 * better than the first search's, or if that was an alias and this is as good. */
static void search_earlier(Fitting *fitting, const Problem *guess) {
    Match *match = fitting->match;
    Problem *problem = &match->model->problem;
    Problem found = *problem;
    Error error;
    Curve *curve = model_curve(match->model, NULL, &error);
    bool was_alias = curve && is_alias(fitting, curve, match->lead_in);
    double squares = fitting->squares;
    if (!was_alias && match->rms <= EXACT * match->range) {
        return;
    }
    for (size_t i = 0; i < problem->count; i++) {
        problem->unknowns[i].value = guess->unknowns[i].value;
    }
    if (fitting->lead_in) {
        fitting->lead_in->most = match->recording->times[0];
    }
    fitting->rejects_aliases = true;
    search(fitting);
    fitting->rejects_aliases = false;
    if (was_alias ? fitting->squares > as_good_as(fitting, squares)
                  : as_good_as(fitting, fitting->squares) >= squares) {
        restore(problem, &found);
        measure_fit(fitting);
    } else if (fitting->lead_in) {
        fitting->match->starts_late = true;
        choose_start(fitting);
    }
}

/* Moves each parameter by 10% either way, and sees whether the others can make up for it. */
static void find_undetermined(Fitting *fitting) {
    Match *match = fitting->match;
    Model *model = match->model;
    Problem *problem = &model->problem;
    Problem found = *problem;
    choose_rows(fitting, 4 * (size_t)SEARCH_ROWS, true);
    problem->budget = problem->cost + BUDGET / 16;
    /* Rows at rest can be exact while the others are rounded, so the mean understates noise. */
    double limit =
        as_good_as(fitting, solver_refine(problem)) + 4 * fitting->worst * fitting->worst;
    problem->good_enough = limit;
    restore(problem, &found);
    /* The parameters are the first unknowns, each with a setting of its own. */
    for (size_t i = 0; i < problem->count && problem->unknowns[i].explored && model->places[i];
         i++) {
        Unknown *unknown = &problem->unknowns[i];
        bool is_loose = false;
        for (int side = -1; side <= 1 && !is_loose; side += 2) {
            double size =
                fmax(fabs(unknown->value),
                     unknown->logarithmic ? unknown->low : 0.01 * (unknown->high - unknown->low));
            double value = unknown->value + 0.1 * side * size;
            is_loose = value >= unknown->least && value <= unknown->most &&
                       refine_around(problem, unknown, value) <= limit;
            restore(problem, &found);
        }
        if (is_loose) {
            list_add(&match->undetermined, model->found[i].field->name);
        }
    }
}

/* Whether the fit leaves open that the motion was under way at the first row. */
static bool may_start_late(const Fitting *fitting) {
    const Match *match = fitting->match;
    const double *times = match->recording->times;
    return fitting->lead_in ? match->lead_in <= opening_end(match->recording) || !fitting->is_noise
                            : match->lead_in < times[0];
}

bool match_solve(Match *match, Error *error) {
    const Recording *recording = match->recording;
    Model *model = match->model;
    Problem *problem = &model->problem;
    Fitting fitting = {.match = match};
    double first = recording->times[0];
    double last = recording->times[recording->count - 1];
    /* A log's first row often comes a frame after the start. */
    double earliest = !isnan(match->lead_in) ? match->lead_in
                      : first > 0            ? fmax(0, first - 1 / recording_fps(recording))
                                             : first;
    if (match->range < 1e-30 || recording->count * match->column_count <= problem->count + 1) {
        return FAIL(error, "%s: it %s, so there is nothing to fit", recording->name,
                    match->range < 1e-30 ? "never moves" : "has too few rows");
    }
    find_activity(&fitting);
    model->spec.duration = fmin(fmax(last - earliest, 0), MAX_DURATION);
    if (isnan(match->lead_in)) {
        double scale =
            recording->times[fitting.last_active] - recording->times[fitting.first_active] + 1e-6;
        fitting.lead_in = &problem->unknowns[problem->count];
        model_add_unknown(model, NULL,
                          (Unknown){earliest, earliest, last, earliest, .high = earliest + scale});
        problem->complete = align_onset;
    }
    if (!model_curve(model, NULL, error)) {
        return false;
    }
    problem->owner = &fitting;
    problem->residuals = find_residuals;
    Problem guess = *problem;
    match->undetermined = word_list();
    search(&fitting);
    if (may_start_late(&fitting)) {
        allow_early_start(&fitting);
        search_earlier(&fitting, &guess);
        match->starts_late = match->starts_late && match->lead_in < first;
        if (!match->is_poor && match->lead_in <= recording->times[1]) {
            find_undetermined(&fitting);
        }
    }
    problem->owner = NULL;
    return true;
}
