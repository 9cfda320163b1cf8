#include "compare/columns.h"

#include "base/names.h"
#include "base/warnings.h"
#include "compare/coverage.h"
#include "compare/roles.h"
#include "request/recordings.h"
#include "sim/wrap.h"

#include <math.h>
#include <stdlib.h>

/* Gives a table with no header the recipe's columns, in order. */
static void name_like_recipe(Recording *recording, const Scenario *scenario) {
    Words names = scenario_columns(scenario, ALL_COLUMNS).names.words;
    for (size_t i = 0;
         !recording->table.has_header && i < recording->columns.count && i < names.count; i++) {
        if (is_digit(*recording->columns.items[i]) &&
            find_name(recording->columns.words, names.items[i]) < 0) {
            recording->columns.items[i] = names.items[i];
        }
    }
}

/* A table with no header is paired by position with the slowest that has one. */
static void name_like_others(const Comparison *comparison) {
    const Recording *model = ranked_run(comparison, 0)->recording;
    for (size_t rank = 1; rank < comparison->run_count && !model->table.has_header; rank++) {
        const Recording *other = ranked_run(comparison, rank)->recording;
        model = other->table.has_header ? other : model;
    }
    for (size_t run = 0; run < comparison->run_count; run++) {
        Recording *recording = comparison->runs[run].recording;
        for (size_t i = 0; !recording->table.has_header && i < model->columns.count &&
                           i < recording->columns.count;
             i++) {
            recording->columns.items[i] = model->columns.items[i];
        }
        if (comparison->scenario) {
            name_like_recipe(recording, comparison->scenario);
        }
    }
}

/* A column that has blown up from its first row must not be passed over as one of words. */
static bool starts_blown_up(const Recording *recording, size_t column) {
    const char *cell = table_cell(&recording->table, 0, recording->sources[column]);
    char *end = NULL;
    return (!isfinite(strtod(cell, &end)) && !*end) || (end > cell && *end == '#') ||
           ends_with(cell, "\xe2\x88\x9e"); /* 1.#INF, or the sign for infinity */
}

/* The columns of numbers in any of the recordings, each with its index in the recipe. */
static Selection recorded_anywhere(const Comparison *comparison) {
    Selection known = comparison->scenario ? scenario_columns(comparison->scenario, NAMED_COLUMNS)
                                           : selection_new();
    Selection all = selection_new();
    for (size_t rank = 0; rank < comparison->run_count; rank++) {
        const Recording *recording = ranked_run(comparison, rank)->recording;
        for (size_t i = 0; i < recording->columns.count; i++) {
            const char *name = recording->columns.items[i];
            int at = find_selected(known, name);
            if (find_selected(all, name) < 0 &&
                (recording_has_numbers(recording, i) || starts_blown_up(recording, i))) {
                selection_add(&all, name, at < 0 ? NOT_IN_RECIPE : known.indexes[at]);
            }
        }
    }
    return all;
}

/* The recorded columns that are motion, other than those of `taken`. */
static Selection other_motion(Comparison *comparison, Selection taken) {
    Selection recorded = recorded_anywhere(comparison);
    Selection motion = selection_new();
    WordList left_out = word_list();
    for (size_t i = 0; i < recorded.names.count; i++) {
        const char *name = recorded.names.items[i];
        if (find_selected(taken, name) >= 0) {
            continue;
        }
        const char *role = other_role(comparison, name);
        if (role) {
            list_add(&left_out, format("%s is %s", name, role));
        } else {
            selection_add(&motion, name, recorded.indexes[i]);
        }
    }
    const Recording *slowest = ranked_run(comparison, 0)->recording;
    for (size_t i = 0; i < slowest->columns.count; i++) {
        if (find_selected(recorded, slowest->columns.items[i]) < 0) {
            list_add(&left_out, format("%s has no numbers", slowest->columns.items[i]));
        }
    }
    comparison->left_out = left_out.words;
    return motion;
}

static bool is_moving_main(const Scenario *scenario, size_t column) {
    return column != NOT_IN_RECIPE && scenario->recipe->columns[column].flags & COLUMN_MAIN &&
           exact_travel(curve_of_scenario(scenario), column, 0, scenario->duration) > 0;
}

static bool has_column(const Run *run, const char *name) {
    return find_name(run->recording->columns.words, name) >= 0;
}

/* Adds to `shared` those that every run has. */
static void share_columns(Comparison *comparison, Selection wanted, Selection *shared) {
    WordList absent[MAX_RUNS];
    size_t count = comparison->run_count;
    for (size_t run = 0; run < count; run++) {
        absent[run] = copy_words(comparison->runs[run].absent);
    }
    for (size_t i = 0; i < wanted.names.count; i++) {
        const char *name = wanted.names.items[i];
        size_t holders = 0;
        for (size_t run = 0; run < count; run++) {
            holders += has_column(&comparison->runs[run], name);
        }
        if (holders == count) {
            selection_add(shared, name, wanted.indexes[i]);
        } else if (holders > 0 || is_moving_main(comparison->scenario, wanted.indexes[i])) {
            for (size_t run = 0; run < count; run++) {
                if (!has_column(&comparison->runs[run], name)) {
                    list_add(&absent[run], name);
                    comparison->runs[run].absent = absent[run].words;
                }
            }
        }
    }
}

static bool report_no_column(const Comparison *comparison, Words wanted, Error *error) {
    const Run *run = ranked_run(comparison, 0);
    for (size_t rank = 1; rank < comparison->run_count && run->absent.count == 0; rank++) {
        run = ranked_run(comparison, rank);
    }
    const Recording *recording = run->recording;
    if (wanted.count == 0) {
        return FAIL(error, "%s: it has no column of motion besides the time", recording->name);
    }
    return FAIL(error, "%s: it has %s, but %s has %s; pair them with --map COLUMN=NAME",
                recording->name, listed(recording->columns.words, "and"),
                comparison->scenario ? comparison->scenario->recipe->name : "another",
                listed(comparison->scenario ? wanted : run->absent, "and"));
}

/* A rotation in the recipe or in any recording must be whole in all of them. Beside a recipe it
 * takes that one's sign, so that a check of one component holds for -q too. */
static bool match_rotation(const Comparison *comparison, size_t column, Error *error) {
    const Scenario *scenario = comparison->scenario;
    const char *name = comparison->names.items[column];
    const Run *end = comparison->runs + comparison->run_count;
    RotationColumns exact;
    RotationColumns own;
    bool is_exact = column < exact_column_count(comparison);
    bool turns = is_exact && recipe_rotation(scenario->recipe, comparison->columns[column], &exact);
    for (const Run *run = comparison->runs; !is_exact && run < end; run++) {
        turns = turns || recorded_rotation(run->recording, run->columns[column], &own);
    }
    if (!turns && rotation_component(name) >= 0) {
        warning("%s is compared as a plain number; a rotation needs all four of %s", name,
                rotation_name(name));
    }
    for (const Run *run = comparison->runs; turns && run < end; run++) {
        if (!require_rotation(run->recording, name, &own, error)) {
            return false;
        }
        if (is_exact) {
            double start[4];
            rotation_at(curve_of_scenario(scenario), exact, fmax(0, run->recording->times[0]),
                        start);
            start_near(run->recording, own, start);
        }
    }
    return true;
}

/* The recipe says which of its columns wrap. For any other, one run that wraps shows it. */
static double unwrap(const Comparison *comparison, size_t column) {
    const Scenario *scenario = comparison->scenario;
    const Run *end = comparison->runs + comparison->run_count;
    size_t known = comparison->columns[column];
    double period = known == NOT_IN_RECIPE ? 0 : column_period(&scenario->settings, known);
    for (const Run *run = comparison->runs; known == NOT_IN_RECIPE && period == 0 && run < end;
         run++) {
        period = wrap_of_column(run->recording, run->columns[column], comparison->wrap);
    }
    for (const Run *run = comparison->runs; period > 0 && run < end; run++) {
        double near =
            known == NOT_IN_RECIPE
                ? comparison->runs->recording->values[comparison->runs->columns[column]][0]
                : curve_value(curve_of_scenario(scenario), known,
                              fmax(0, run->recording->times[0]));
        unwrap_column(run->recording, run->columns[column], period, near);
    }
    return period;
}

static bool pick_by_default(Comparison *comparison, Selection *picked, Error *error) {
    const Scenario *scenario = comparison->scenario;
    Selection wanted = scenario ? scenario_columns(scenario, NO_VELOCITIES)
                                : other_motion(comparison, selection_new());
    share_columns(comparison, wanted, picked);
    size_t count = picked->names.count;
    if (count == 0) {
        return report_no_column(comparison, wanted.names.words, error);
    }
    if (!scenario || !comparison->takes_extras) {
        return true;
    }
    Selection extras = other_motion(comparison, wanted);
    if (comparison->run_count > 1) {
        share_columns(comparison, extras, picked);
        comparison->extra_count = picked->names.count - count;
        return true;
    }
    WordList left_out = copy_words(comparison->left_out);
    WordList others = word_list();
    for (size_t i = 0; i < extras.names.count; i++) {
        const char *name = extras.names.items[i];
        if (is_velocity(name)) {
            list_add(&left_out, format("%s is a velocity", name));
        } else {
            list_add(&others, name);
        }
    }
    comparison->left_out = left_out.words;
    if (others.count > 0) {
        warning("one recording is compared only in the recipe's motion, so this says nothing of %s",
                listed(others.words, "or"));
    }
    return true;
}

/* The recipe's come first. */
static bool pick_named(const Request *request, Comparison *comparison, Selection *picked,
                       Error *error) {
    const Scenario *scenario = comparison->scenario;
    const Recording *slowest = ranked_run(comparison, 0)->recording;
    Selection all = scenario ? scenario_columns(scenario, NAMED_COLUMNS) : selection_new();
    bool takes_others = !scenario || (comparison->takes_extras && comparison->run_count > 1);
    for (size_t i = 0; takes_others && i < slowest->columns.count; i++) {
        if (find_selected(all, slowest->columns.items[i]) < 0) {
            selection_add(&all, slowest->columns.items[i], NOT_IN_RECIPE);
        }
    }
    Selection named;
    if (!pick_columns(request, all, all, &named, error)) {
        return FAIL_AT(error, scenario ? NULL : slowest->name);
    }
    for (int is_extra = 0; is_extra <= 1; is_extra++) {
        for (size_t i = 0; i < named.names.count; i++) {
            if ((named.indexes[i] == NOT_IN_RECIPE) == is_extra) {
                selection_add(picked, named.names.items[i], named.indexes[i]);
                comparison->extra_count += scenario && is_extra;
            }
        }
    }
    return comparison->extra_count < named.names.count ||
           FAIL(error, "--columns: name one of the recipe's columns too, or leave the recipe out");
}

bool select_compared(const Request *request, Comparison *comparison, Error *error) {
    Selection picked = selection_new();
    name_like_others(comparison);
    if (!(request->columns.count > 0 ? pick_named(request, comparison, &picked, error)
                                     : pick_by_default(comparison, &picked, error))) {
        return false;
    }
    double *periods = allocate(picked.names.count, sizeof *periods);
    comparison->names = picked.names.words;
    comparison->columns = picked.indexes;
    comparison->periods = periods;
    for (size_t rank = 0; rank < comparison->run_count; rank++) {
        Run *run = &comparison->runs[ranked_run(comparison, rank) - comparison->runs];
        if (!load_columns(run->recording, comparison->names, &run->columns, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < comparison->names.count; i++) {
        if (!match_rotation(comparison, i, error)) {
            return false;
        }
        periods[i] = unwrap(comparison, i);
    }
    return true;
}
