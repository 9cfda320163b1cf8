#include "fit/match/widen.h"

#include "fit/match/search.h"

#include <math.h>

#define WORTHWHILE 0.9 /* a step must leave less than this share of the sum of squares */
#define NEARBY 4.0     /* the factor around its default within which a tuning is most often found */

static const Effort effort = {400, 12};

enum { MOST_ROUNDS = 8, SCAN_POINTS = 300 };

static bool is_candidate(const Match *match, const Field *field, Widening widening) {
    const Model *model = &match->model;
    bool is_start = field->flags & FIELD_START;
    bool is_numbers = is_continuous(field) && (field->shape == SHAPE_SCALAR ||
                                               (field->shape == SHAPE_VECTOR && field->fallback));
    bool is_free = !settings_conflict_with(&model->spec.settings, field);
    for (size_t i = 0; i < model->found_count; i++) {
        const Field *found = model->found[i].field;
        is_free = is_free && (!fields_conflict(match->rows->recipe, found, field) ||
                              (found == field && field->shape == SHAPE_CHOICE));
    }
    /* A start value would turn the demo off. */
    return field->role == ROLE_PARAMETER && is_free &&
           (is_start ? !match->is_demo : widening != WIDEN_STARTS) &&
           ((is_numbers && widening != WIDEN_CHOICES) || field->shape == SHAPE_CHOICE) &&
           !field->beside && !(field->flags & FIELD_PERIOD) &&
           model->problem.count + MAX_COMPONENTS < MAX_UNKNOWNS;
}

/* A signed number has no typical size of its own, so it takes the recording's: a start velocity
 * that of the steepest slope, and an edge that of the values. */
static void scale_to_rows(const Rows *rows, const Field *field, Unknown *unknown) {
    if (field->quantity->min >= 0) {
        return;
    }
    const Paired *lead = rows->lead;
    Extent extent = field->flags & FIELD_START ? (Extent){-3 * lead->steepest, 3 * lead->steepest}
                                               : extent_of(lead->values, rows->recording->count);
    unknown->low = extent.low;
    unknown->high = extent.high;
}

/* One round: the best step so far, and the work that all rounds have left. */
typedef struct {
    Match best;
    double squares, budget;
} Round;

static void keep_if_best(Round *round, Match *trial, double squares) {
    round->budget -= trial->model.problem.cost;
    if (squares < round->squares && (trial->rejects_aliases || !is_alias(trial))) {
        round->best = *trial;
        round->squares = squares;
    }
}

/* Tries the whole typical range of each unknown from `first` on, one after the other. */
static void try_scans(Round *round, Match trial, size_t first, size_t end) {
    Problem *problem = match_problem(&trial, fmin(round->budget, MATCH_BUDGET / 8));
    double squares = INFINITY;
    for (size_t i = first; i < end; i++) {
        squares = solver_scan(problem, i, SCAN_POINTS / (end - first));
    }
    keep_if_best(round, &trial, squares);
}

static void try_field(Round *round, const Match *match, const Field *field) {
    Match trial = *match;
    for (size_t i = 0; i < field->choices.count; i++) {
        trial = *match;
        model_set(&trial.model, field, scalar_value((double)i));
        keep_if_best(round, &trial, solver_refine(match_problem(&trial, round->budget / 64)));
    }
    if (field->shape != SHAPE_CHOICE) {
        Problem *problem = &trial.model.problem;
        model_explore(&trial.model, field, match->rows->axes);
        for (size_t i = match->model.problem.count; i < problem->count; i++) {
            scale_to_rows(match->rows, field, &problem->unknowns[i]);
        }
        try_scans(round, trial, match->model.problem.count, problem->count);
    }
}

static void add_one_by_one(Match *match, Widening widening) {
    const Recipe *recipe = match->rows->recipe;
    Round round = {.budget = 2 * MATCH_BUDGET};
    for (int i = 0; i < MOST_ROUNDS && !match->quality.is_explained && round.budget > 0; i++) {
        choose_sample(match, SEARCH_ROWS, true);
        double before = solver_squares(match_problem(match, round.budget));
        round.squares = before;
        for (size_t j = 0; j < match->model.problem.count && round.squares > 1e-16; j++) {
            if (widening != WIDEN_CHOICES && match->model.problem.unknowns[j].explored &&
                match->model.slots[j].field) {
                try_scans(&round, *match, j, j + 1);
            }
        }
        /* Another unknown has to do clearly better than those that there are. */
        round.squares *= WORTHWHILE;
        for (size_t j = 0; j < recipe->field_count && round.squares > 1e-16; j++) {
            if (is_candidate(match, &recipe->fields[j], widening)) {
                try_field(&round, match, &recipe->fields[j]);
            }
        }
        if (!(round.squares < WORTHWHILE * WORTHWHILE * before)) {
            return;
        }
        *match = round.best;
        match_polish(match);
    }
}

/* Frees every number that has a default, and searches near the defaults. False if that frees
 * nothing more, or finds an alias. A pulse has a false valley for each beat that it is out by,
 * where its tempo has none, so one descent `by_guides` can find what the search misses. */
static bool add_all(Match *match, bool by_guides) {
    const Recipe *recipe = match->rows->recipe;
    Problem *problem = &match->model.problem;
    size_t count = problem->count;
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (is_candidate(match, field, WIDEN_ALL) && is_continuous(field) && field->fallback &&
            !(field->flags & FIELD_START)) {
            model_explore(&match->model, field, match->rows->axes);
        }
    }
    if (problem->count == count) {
        return false;
    }
    Problem wide = *problem;
    for (Unknown *own = problem->unknowns; own < problem->unknowns + problem->count; own++) {
        own->value = own->explored ? own->start : own->value;
        own->low = own->logarithmic ? own->start / NEARBY : own->low;
        own->high = own->logarithmic ? own->start * NEARBY : own->high;
    }
    choose_sample(match, SEARCH_ROWS, true);
    match->heeds_only_guides = by_guides;
    solver_search(match_problem(match, MATCH_BUDGET), by_guides ? (Effort){0, 0} : effort);
    match->heeds_only_guides = false;
    for (size_t i = 0; i < problem->count; i++) {
        problem->unknowns[i].low = wide.unknowns[i].low;
        problem->unknowns[i].high = wide.unknowns[i].high;
    }
    match_polish(match);
    return !is_alias(match);
}

void match_widen(Match *match, Widening widening) {
    const Match narrow = *match;
    bool has_guide = match->rows->columns[match->fitted - 1].use == USE_GUIDE;
    add_one_by_one(match, widening);
    for (int by_guides = 0; by_guides <= has_guide && widening == WIDEN_ALL; by_guides++) {
        Match all = narrow;
        if (!match->quality.is_explained && add_all(&all, by_guides)) {
            add_one_by_one(&all, WIDEN_ALL);
            *match = all.quality.is_explained ? all : *match;
        }
    }
}
