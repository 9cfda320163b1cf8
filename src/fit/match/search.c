#include "fit/match/search.h"

#include "base/names.h"
#include "fit/match/quality.h"
#include "recipe/lookup.h"

#include <math.h>
#include <string.h>

enum { OPENING_ROWS = 8 };

static const Effort short_search = {40, 2}, long_search = {500, 16};

static void free_end(Match *match, const char *name, bool is_start) {
    const Rows *rows = match->rows;
    Model *model = &match->model;
    const Field *field = name ? find_field(rows->recipe, name) : NULL;
    if (!field || model_has(model, field)) {
        return;
    }
    const Quantity *range = field->quantity;
    Value value = {.count = field->size};
    for (const Paired *own = rows->columns; own < rows->columns + rows->count; own++) {
        const Column *column = &rows->recipe->columns[own->column];
        const char *end = is_start ? column->group.starts : column->group.follows;
        if (own->use == USE_WITNESS || !end || !same_name(end, name)) {
            continue;
        }
        double guess = is_start               ? own->values[0]
                       : is_continuous(field) ? final_value(rows, own)
                                              : own->values[rows->recording->count - 1];
        guess = fmin(fmax(guess, range->min), range->max);
        value.count = column->component < value.count ? value.count : column->component + 1;
        value.at[column->component] = is_continuous(field) ? guess : round(guess);
        if (is_continuous(field)) {
            model_add_unknown(model, (Slot){field, column->component},
                              (Unknown){guess, range->min, range->max, guess - own->range,
                                        .high = guess + own->range});
        }
    }
    model_set(model, field, value);
}

/* A recipe that only coasts has a column of velocity with a start value. */
static void free_throw(Match *match, const Column *column) {
    const Rows *rows = match->rows;
    const Field *field = find_field(rows->recipe, column->group.starts);
    double speed = rows->lead->steepest;
    double guess = final_value(rows, rows->lead) > rows->lead->values[0] ? speed : -speed;
    if (!model_has(&match->model, field) && timeline_count(&match->model.spec.timeline) == 0) {
        model_set(&match->model, field, scalar_value(guess));
        model_add_unknown(&match->model, (Slot){field, 0},
                          (Unknown){guess, field->quantity->min, field->quantity->max,
                                    guess - speed, .high = guess + speed});
    }
}

void free_ends(Match *match) {
    const Rows *rows = match->rows;
    const Recipe *recipe = rows->recipe;
    for (size_t i = 0; i < match->fitted; i++) {
        const ColumnGroup *group = &recipe->columns[rows->columns[i].column].group;
        free_end(match, group->starts, true);
        free_end(match, group->follows, false);
    }
    for (const Column *own = recipe->columns; own < recipe->columns + recipe->column_count; own++) {
        if (own->flags & COLUMN_VELOCITY && own->group.starts) {
            free_throw(match, own);
        }
    }
}

void match_polish(Match *match) {
    choose_sample(match, REFINING_ROWS, false);
    Problem *problem = match_problem(match, MATCH_BUDGET / 2);
    problem->good_enough = 1e-26;
    problem->least_gain = POLISHING_GAIN;
    solver_refine(problem);
    match_judge(match);
}

static void search_once(Match *match, Effort effort) {
    choose_sample(match, SEARCH_ROWS, true);
    /* A few keyframes are quick to try, and leave narrow valleys between wide plains. */
    size_t times = match->sample_count < FEW_ROWS ? 8 : 1;
    effort = (Effort){times * effort.trials, times * effort.descents};
    solver_search(match_problem(match, MATCH_BUDGET), effort);
    match_polish(match);
}

/* A speed that was given may be too quick for the rows, and is no alias for all that. */
static bool speed_is_given(const Match *match) {
    const Settings *given = &match->model.spec.settings;
    for (const Setting *own = given->items; own < given->items + given->count; own++) {
        if ((own->field->groups & GROUP_SPEED || same_name(own->field->name, "frequency")) &&
            !model_found(&match->model, own->field)) {
            return true;
        }
    }
    return false;
}

/* Looking for aliases doubles the cost of a trial, so it starts only once one has won. */
static void search_with(Match *match, const Match *guess, Effort effort) {
    search_once(match, effort);
    if (!match->rejects_aliases && !speed_is_given(match) && is_alias(match)) {
        Match slower = *guess;
        slower.rejects_aliases = true;
        search_once(&slower, effort);
        *match = is_alias(&slower) ? *match : slower; /* the unknowns may have no say in it */
    }
}

void match_search(Match *match, bool is_thorough) {
    Match guess = *match;
    search_with(match, &guess, short_search);
    if (is_thorough && !(match->quality.is_explained && match->quality.spare >= FEW_ROWS)) {
        search_with(match, &guess, long_search);
    }
}

void search_later(Match *match, const Match *guess, bool may_move) {
    if (may_move && !match->quality.is_exact) {
        Match later = *guess;
        free_lead_in(&later);
        match_search(&later, true);
        if (later.quality.squares + noise_allowance(&later.quality) < match->quality.squares) {
            *match = later;
        }
    }
}

double refine_around(Match *match, size_t index, double value, double enough) {
    Problem *problem = match_problem(match, MATCH_BUDGET / 16);
    Unknown *unknown = &problem->unknowns[index];
    Unknown free = *unknown;
    unknown->value = unknown->least = unknown->most = value;
    problem->good_enough = enough;
    problem->least_gain = enough > 0 ? SEARCHING_GAIN : POLISHING_GAIN;
    double squares = solver_refine(problem);
    unknown->least = free.least;
    unknown->most = free.most;
    return squares;
}

/* A swing looks the same from whichever of its earlier peaks it was let go. Of the starts that fit
 * equally well, the clock's zero is the likeliest, and after that the latest. */
static void choose_start(Match *match) {
    const Unknown *lead_in = lead_in_unknown(match);
    double limit = match->quality.squares + error_allowance(&match->quality);
    const double starts[] = {0, last_turn(match)};
    for (size_t i = 0; i < COUNT(starts); i++) {
        Match held = *match;
        if (starts[i] >= lead_in->least && starts[i] <= match->rows->recording->times[0] &&
            refine_around(&held, (size_t)(lead_in - match->model.problem.unknowns), starts[i], 0) <=
                limit) {
            *match = held;
            match_judge(match);
            return;
        }
    }
}

/* Lets the motion begin before the first row. That row is then no guide to where it began, so the
 * ends are solved for at each trial. */
static void allow_early_start(Match *match, bool may_move) {
    Model *model = &match->model;
    const Recording *recording = match->rows->recording;
    double first = recording->times[0];
    double length = recording->times[recording->count - 1] - first;
    for (size_t i = 0; i < model->problem.count; i++) {
        model->problem.unknowns[i].linear = !model->problem.unknowns[i].explored;
    }
    if (may_move) {
        free_lead_in(match);
        Unknown *lead_in = lead_in_unknown(match);
        double reach = lead_in->high - lead_in->low;
        *lead_in = (Unknown){lead_in->value, first - 4 * length, first, first - reach,
                             first,          .explored = true};
        model->spec.duration = fmin(5 * length, MAX_DURATION);
        model->problem.complete = NULL;
    }
}

void search_earlier(Match *match, const Match *guess, bool may_move) {
    const Recording *recording = match->rows->recording;
    const Quality *quality = &match->quality;
    size_t opening = recording->count > OPENING_ROWS ? OPENING_ROWS : recording->count - 1;
    double lead_in = lead_in_of(match, NULL);
    bool may_be_late = may_move ? lead_in <= recording->times[opening] || !quality->is_explained
                                : lead_in < recording->times[0];
    if (!may_be_late || quality->is_exact) {
        return;
    }
    Match earlier = *guess;
    allow_early_start(&earlier, may_move);
    match_search(&earlier, !quality->is_explained);
    if (earlier.quality.squares + error_allowance(&earlier.quality) < quality->squares) {
        *match = earlier;
        if (may_move) {
            choose_start(match);
        }
    }
}
