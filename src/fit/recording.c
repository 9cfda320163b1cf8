#include "fit/recording.h"

#include "base/progress.h"
#include "base/warnings.h"
#include "fit/match/evidence.h"
#include "fit/match/quality.h"
#include "fit/match/search.h"
#include "fit/match/widen.h"
#include "recipe/lookup.h"
#include "sim/wrap.h"

#include <math.h>

#define SHORT_LEAD_IN 1e-6 /* s: one that is no longer is only the rounding of the fit */

/* A log's first row often comes a frame after the start. */
static double earliest_start(const Recording *recording) {
    double first = recording->times[0];
    return first > 0 ? fmax(0, first - 1 / recording_fps(recording)) : first;
}

/* Rows that wrap by themselves give the recipe its wrap, if it has one. */
static void adopt_wrap(const Rows *rows, Spec *spec) {
    for (size_t i = 0; rows->period > 0 && i < rows->recipe->field_count; i++) {
        if (rows->recipe->fields[i].flags & FIELD_PERIOD) {
            settings_add(&spec->settings, &rows->recipe->fields[i], scalar_value(rows->period));
        }
    }
    if (rows->period > 0) {
        warning("%s wraps round at %g, so it is read as an angle", rows->recording->name,
                rows->period);
    }
}

static Match first_guess(const Fit *fit, const Rows *rows, Spec spec, double lead_in) {
    const Recording *recording = rows->recording;
    Match match = {rows, {.spec = spec}, .lead_in = lead_in};
    match.model.spec.duration =
        fmin(fmax(recording->times[recording->count - 1] - lead_in, 0), MAX_DURATION);
    for (size_t i = 0; i < fit->free_count; i++) {
        model_explore(&match.model, fit->free[i], rows->axes);
    }
    while (match.fitted < rows->count && rows->columns[match.fitted].use != USE_WITNESS) {
        match.fitted++;
    }
    return match;
}

/* The recipe's demo, as it plays on as many axes as the rows have. False if it would not play. */
static bool guess_demo(const Fit *fit, const Rows *rows, double lead_in, Match *match) {
    Description demo = fit->description;
    Match plain = first_guess(fit, rows, demo.spec, lead_in);
    Settings given = demo.spec.settings;
    demo.spec.timeline = timeline_new();
    demo.has_inputs = demo.has_inputs || timeline_count(&fit->description.spec.timeline) > 0;
    demo.spec.settings = settings_new(rows->recipe);
    for (size_t i = 0; i < given.count + plain.model.found_count; i++) {
        const Setting *own =
            i < given.count ? &given.items[i] : &plain.model.found[i - given.count];
        settings_add(&demo.spec.settings, own->field, own->value);
    }
    add_demo(&demo);
    demo.spec.settings = given;
    *match = first_guess(fit, rows, demo.spec, lead_in);
    match->is_demo = true;
    return demo.is_demo;
}

static void keep_better(Match *best, const Match *other) {
    if (other->quality.squares + noise_allowance(&other->quality) < best->quality.squares) {
        *best = *other;
    }
}

/* More unknowns can bend any motion toward the rows. So they are kept only if they explain the
 * rows, or take the error down to a hundredth, or to a third where that ends a poor fit. */
static void try_wider(Match *best, Match wider, Widening widening) {
    if (best->quality.is_explained || wider.quality.spare < 2 * (double)wider.model.problem.count) {
        return;
    }
    match_widen(&wider, widening);
    double gain = best->quality.squares / wider.quality.squares;
    if (wider.quality.is_explained ||
        (!wider.quality.poor && gain > (best->quality.poor ? 10 : 1e4))) {
        keep_better(best, &wider);
    }
}

/* Without one, and without inputs, a recipe stands still. */
static bool has_start_value(const Recipe *recipe) {
    size_t i = 0;
    while (i < recipe->field_count && !(recipe->fields[i].flags & FIELD_START)) {
        i++;
    }
    return i < recipe->field_count;
}

/* Tries the simplest stories first: the rows are the recipe's demo; the motion starts with the
 * rows; it starts later, or earlier; and last, other parameters than the usual ones were changed.
 * `usual` gets the unknowns that every story has. */
static bool find_match(const Fit *fit, const Rows *rows, double lead_in, Match *best, Model *usual,
                       Error *error) {
    const Recording *recording = rows->recording;
    Spec spec = fit->description.spec;
    bool may_move = isnan(lead_in) && timeline_last(&spec.timeline) == 0;
    lead_in = isnan(lead_in) ? 0 : lead_in; /* timed inputs are on the recording's own clock */
    Match guess = first_guess(fit, rows, spec, may_move ? earliest_start(recording) : lead_in);
    free_ends(&guess);
    bool moves_alone = has_start_value(rows->recipe);
    Match demo;
    bool has_demo = guess_demo(fit, rows, lead_in, &demo);
    *usual = guess.model;
    if (recording->count * guess.fitted <= guess.model.problem.count + 1) {
        return FAIL(error, "%s: it has too few rows, so there is nothing to fit", recording->name);
    }
    if (!model_curve(&guess.model, NULL, error)) {
        return false;
    }
    Widening widening = fit->options.free.count > 0 ? WIDEN_STARTS : WIDEN_ALL;
    if (has_demo) {
        match_search(&demo, !moves_alone);
    }
    if (has_demo && (!moves_alone || demo.quality.is_exact)) {
        *best = demo;
        try_wider(best, demo, widening);
        return true;
    }
    Match prompt = guess;
    match_search(&prompt, !may_move || recording->count < FEW_ROWS);
    *best = prompt;
    search_later(best, &guess, may_move);
    Match later = *best;
    /* The whole of cubic-out is also the second half of cubic-in-out, and is the simpler story. */
    if (widening == WIDEN_ALL && !best->quality.is_explained) {
        Match chosen = prompt;
        match_widen(&chosen, WIDEN_CHOICES);
        *best = chosen.quality.is_explained && !prompt.quality.is_explained ? chosen : *best;
    }
    search_earlier(best, &guess, may_move);
    try_wider(best, prompt, widening);
    if (lead_in_unknown(&later)) {
        try_wider(best, later, widening);
    }
    if (has_demo) {
        keep_better(best, &demo);
        try_wider(best, demo, widening);
    }
    return true;
}

/* A column that does not fit must not pull the main ones away from their own best fit. */
static void drop_guides(Match *match) {
    size_t fitted = match->fitted;
    while (match->quality.poor && match->rows->columns[match->fitted - 1].use != USE_MAIN) {
        match->fitted--;
    }
    if (match->fitted < fitted) {
        match_polish(match);
    }
}

/* Puts the answer in the recording's terms: a quaternion, which the solver leaves at any length, at
 * length 1, and a wrapped target in the turn that the log has it in. */
static void tidy(Match *match) {
    Model *model = &match->model;
    const Rows *rows = match->rows;
    for (size_t i = 0; i < model->problem.count; i++) {
        Slot slot = model->slots[i];
        Unknown *own = &model->problem.unknowns[i];
        if (slot.field && slot.field->shape == SHAPE_ROTATION && slot.component == 0) {
            double size =
                hypot(hypot(own[0].value, own[1].value), hypot(own[2].value, own[3].value));
            for (int j = 0; j < 4; j++) {
                own[j].value /= size;
            }
        }
        for (size_t j = 0; slot.field && j < rows->count; j++) {
            const Column *column = &rows->recipe->columns[rows->columns[j].column];
            if (column_period(&model->spec.settings, rows->columns[j].column) > 0 &&
                column->group.follows && column->component == slot.component &&
                find_field(rows->recipe, column->group.follows) == slot.field) {
                own->value -= rows->columns[j].turned;
            }
        }
    }
}

static Words warn_of_doubts(const char *name, const Doubt *doubts, size_t count) {
    static const char *const reasons[] = {
        [SHOWN_ROUGHLY] = "a value 10% away fits as well",
        [SHOWN_AT_LEAST] = "any higher value fits as well, so this is the lowest that does",
        [SHOWN_AT_MOST] = "any lower value fits as well, so this is the highest that does",
        [SHOWN_NOT] = "its default fits as well, so it is left out"};
    WordList names = word_list();
    for (const Doubt *doubt = doubts + count; doubt-- > doubts;) {
        warning(
            "%s does not determine %s: %s; give it if you know it, or record more of the motion",
            name, doubt->field->name, reasons[doubt->shown]);
        list_add(&names, doubt->field->name);
    }
    return names.words;
}

static const char *advice_on_poor_fit(const Fit *fit, const Match *match) {
    const Rows *rows = match->rows;
    const Paired *poor = match->quality.poor;
    if (poor->use != USE_MAIN) {
        WordList mains = word_list();
        for (const Paired *own = rows->columns; own->use == USE_MAIN; own++) {
            list_add(&mains, own->name);
        }
        return format("try another recipe, or if %s is not %s's %s, leave it out with --columns %s",
                      poor->name, rows->recipe->name, poor->name, join(mains.words, ","));
    }
    if (fit->options.free.count > 0) {
        return "leave out --free, so that any parameter may change, or try another recipe";
    }
    return timeline_count(&fit->description.spec.timeline) == 0
               ? "give the inputs that it had with --at or --input, pick one motion with --window, "
                 "or try another recipe"
               : "check the inputs and values that you gave, pick one motion with --window, or try "
                 "another recipe";
}

static void note_result(const Request *request, const Fit *fit, const Match *match) {
    const Rows *rows = match->rows;
    const Recording *recording = rows->recording;
    const Paired *poor = match->quality.poor;
    bool starts_late = isnan(request->lead_in) && !match->is_demo &&
                       fit->lead_in < earliest_start(recording) - SHORT_LEAD_IN;
    note("RMS error %.3g (%.2g%% of the range), after a lead-in of %.*g s", fit->rms,
         100 * fit->rms / rows->range, starts_late ? 9 : 6, fit->lead_in);
    if (poor) {
        note("this is a poor fit: it misses %s by up to %.3g (%.2g%% of its range); %s",
             poor->width > 1 ? rotation_name(poor->name) : poor->name, match->quality.miss,
             100 * match->quality.miss_share, advice_on_poor_fit(fit, match));
        return;
    }
    if (starts_late) {
        note(
            "%s starts after the motion did, so the start is inferred: %.3g s before its first row",
            recording->name, recording->times[0] - fit->lead_in);
    }
    if (isnan(request->lead_in) && fabs(fit->lead_in) > SHORT_LEAD_IN) {
        note("to compare these words with the recording, add --lead-in %.9g", fit->lead_in);
    }
}

bool fit_recording(const Request *request, Fit *fit, Error *error) {
    Rows rows;
    Match match;
    Model usual;
    Doubt doubts[MAX_UNKNOWNS];
    if (!rows_to_fit(request, &fit->description.spec.settings, &rows, error)) {
        return false;
    }
    adopt_wrap(&rows, &fit->description.spec);
    if (!find_match(fit, &rows, request->lead_in, &match, &usual, error)) {
        return false;
    }
    drop_guides(&match);
    size_t doubt_count = weigh_evidence(&match, &usual, doubts);
    tidy(&match);
    model_round(&match.model, fit->options.digits);
    match_judge(&match);
    fit->model = match.model;
    if (!model_curve(&fit->model, NULL, error)) {
        return false;
    }
    fit->description.is_demo = match.is_demo;
    fit->rms = match.quality.rms;
    fit->lead_in = lead_in_of(&match, NULL);
    fit->is_poor = match.quality.poor != NULL;
    fit->met = fit->rms <= fit->options.tolerance;
    fit->undetermined = warn_of_doubts(rows.recording->name, doubts, doubt_count);
    note_surprises(&fit->description);
    note_result(request, fit, &match);
    return true;
}
