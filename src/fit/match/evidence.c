#include "fit/match/evidence.h"

#include "fit/match/quality.h"
#include "fit/match/search.h"

#include <math.h>

#define NEAR 1.1 /* factors by which a value is moved, to see whether it fits as well */
#define FAR 3.0
#define NO_EFFECT 1e-6 /* a share of the sum of squares */
#define MOST_LOSS 1.1  /* the factor by which a simpler answer may raise the sum of squares */

enum { HALVINGS = 12 };

static double scaled(const Unknown *unknown, double factor, int side) {
    if (unknown->logarithmic) {
        return side > 0 ? unknown->value * factor : unknown->value / factor;
    }
    double size = fmax(fabs(unknown->value), 0.01 * (unknown->high - unknown->low));
    return unknown->value + size * (side > 0 ? factor - 1 : 1 / factor - 1);
}

/* Whether the others can make up for moving one unknown by a factor, up or down. */
static bool is_loose(const Match *match, size_t index, double factor, double limit) {
    const Unknown *unknown = &match->model.problem.unknowns[index];
    for (int side = -1; side <= 1; side += 2) {
        Match trial = *match;
        double value = scaled(unknown, factor, side);
        if (value >= unknown->least && value <= unknown->most &&
            refine_around(&trial, index, value, limit) <= limit) {
            return true;
        }
    }
    return false;
}

/* An answer that stopped only where the search does would have gone on, as the half-life of a
 * straight line would. SHOWN_ROUGHLY if it did not. */
static Shown shown_at_edge(const Match *match, size_t index) {
    const Unknown *unknown = &match->model.problem.unknowns[index];
    const Quantity *range = match->model.slots[index].field->quantity;
    return !unknown->logarithmic                                                    ? SHOWN_ROUGHLY
           : unknown->value >= unknown->most && NEAR * unknown->most < range->max   ? SHOWN_AT_LEAST
           : unknown->value <= unknown->least && unknown->least > NEAR * range->min ? SHOWN_AT_MOST
                                                                                    : SHOWN_ROUGHLY;
}

static bool try_default(Match *match, const Field *field, double limit) {
    Match trial = *match;
    model_remove(&trial.model, field);
    Problem *problem = match_problem(&trial, MATCH_BUDGET / 16);
    problem->least_gain = POLISHING_GAIN;
    if (solver_refine(problem) > limit) {
        return false;
    }
    *match = trial;
    return true;
}

/* Moves an unknown toward where its search started, as far as it fits as well, and holds it there.
 */
static Shown move_to_bound(Match *match, size_t index, double limit) {
    Unknown *unknown = &match->model.problem.unknowns[index];
    double found = unknown->value;
    double refused = unknown->start;
    for (int i = 0; i < HALVINGS && unknown->value != refused; i++) {
        Match trial = *match;
        double value = i == 0                 ? refused
                       : unknown->logarithmic ? sqrt(unknown->value * refused)
                                              : (unknown->value + refused) / 2;
        if (refine_around(&trial, index, value, limit) <= limit) {
            *match = trial;
        } else {
            refused = value;
        }
    }
    unknown->least = unknown->most = unknown->value;
    return unknown->value == unknown->start ? SHOWN_ROUGHLY
           : found > unknown->start         ? SHOWN_AT_LEAST
                                            : SHOWN_AT_MOST;
}

static size_t unknown_of(const Model *model, Slot slot) {
    size_t index = 0;
    while (index < model->problem.count && (model->slots[index].field != slot.field ||
                                            model->slots[index].component != slot.component)) {
        index++;
    }
    return index;
}

size_t weigh_evidence(Match *match, const Model *usual, Doubt *doubts) {
    choose_sample(match, 4 * (size_t)SEARCH_ROWS, true);
    Quality quality = match->quality;
    quality.squares = solver_squares(match_problem(match, MATCH_BUDGET));
    /* The sums of squares that the rows cannot tell from this one, and that the answer may be
     * changed for. A poor fit is no measure of what rows can tell, so there only what has no effect
     * counts. */
    double as_good =
        quality.squares + (quality.poor ? NO_EFFECT * quality.squares : error_allowance(&quality));
    double limit = fmin(as_good, MOST_LOSS * quality.squares + rounding_allowance(&quality));
    Model found = match->model;
    for (size_t i = found.found_count; i-- > 0;) {
        if (!model_found(usual, found.found[i].field)) {
            try_default(match, found.found[i].field, limit);
        }
    }
    /* All are tried before any is held, which would make those that it trades against look sure. */
    Slot loose[MAX_UNKNOWNS];
    size_t loose_count = 0;
    for (size_t i = 0; i < match->model.problem.count; i++) {
        if (match->model.problem.unknowns[i].explored && match->model.slots[i].field &&
            (shown_at_edge(match, i) != SHOWN_ROUGHLY || is_loose(match, i, NEAR, as_good))) {
            loose[loose_count++] = match->model.slots[i];
        }
    }
    size_t count = 0;
    while (loose_count-- > 0) {
        const Field *field = loose[loose_count].field;
        size_t index = unknown_of(&match->model, loose[loose_count]);
        Shown shown =
            index < match->model.problem.count ? shown_at_edge(match, index) : SHOWN_ROUGHLY;
        if (index < match->model.problem.count && is_loose(match, index, FAR, limit)) {
            bool is_given = settings_find(&match->model.spec.settings, field) != NULL;
            shown = !is_given && try_default(match, field, limit)
                        ? SHOWN_NOT
                        : move_to_bound(match, index, limit);
        }
        if (count == 0 || doubts[count - 1].field != field) {
            doubts[count++] = (Doubt){field, shown};
        }
    }
    for (size_t i = 0; i < match->model.problem.count; i++) { /* lets go of those that were held */
        const Unknown *free = &found.problem.unknowns[unknown_of(&found, match->model.slots[i])];
        match->model.problem.unknowns[i].least = free->least;
        match->model.problem.unknowns[i].most = free->most;
    }
    return count;
}
