#include "compare/columns.h"

#include "base/names.h"
#include "base/warnings.h"
#include "compare/coverage.h"
#include "request/recordings.h"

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

/* The columns of numbers in any of the recordings: all but velocities, if there are such. */
static Selection recorded_anywhere(const Comparison *comparison) {
    Selection kinds[] = {selection_new(), selection_new()};
    for (size_t rank = 0; rank < comparison->run_count; rank++) {
        const Recording *recording = ranked_run(comparison, rank)->recording;
        for (size_t i = 0; i < recording->columns.count; i++) {
            const char *name = recording->columns.items[i];
            Selection *kind = &kinds[is_velocity(name)];
            if (find_name(kind->names.words, name) < 0 &&
                (recording_has_numbers(recording, i) || starts_blown_up(recording, i))) {
                selection_add(kind, name, i);
            }
        }
    }
    return kinds[kinds[0].names.count == 0];
}

static bool is_moving_main(const Scenario *scenario, size_t column) {
    return scenario && scenario->recipe->columns[column].flags & COLUMN_MAIN &&
           exact_travel(curve_of_scenario(scenario), column, 0, scenario->duration) > 0;
}

static bool has_column(const Run *run, const char *name) {
    return find_name(run->recording->columns.words, name) >= 0;
}

static Selection share_columns(Comparison *comparison, Selection wanted) {
    Selection shared = selection_new();
    WordList absent[MAX_RUNS];
    size_t count = comparison->run_count;
    for (size_t run = 0; run < count; run++) {
        absent[run] = word_list();
    }
    for (size_t i = 0; i < wanted.names.count; i++) {
        const char *name = wanted.names.items[i];
        size_t holders = 0;
        for (size_t run = 0; run < count; run++) {
            holders += has_column(&comparison->runs[run], name);
        }
        if (holders == count) {
            selection_add(&shared, name, wanted.indexes[i]);
        } else if (holders > 0 || is_moving_main(comparison->scenario, wanted.indexes[i])) {
            for (size_t run = 0; run < count; run++) {
                if (!has_column(&comparison->runs[run], name)) {
                    list_add(&absent[run], name);
                    comparison->runs[run].absent = absent[run].words;
                }
            }
        }
    }
    return shared;
}

static bool report_no_column(const Comparison *comparison, Words wanted, Error *error) {
    const Run *run = ranked_run(comparison, 0);
    for (size_t rank = 1; rank < comparison->run_count && run->absent.count == 0; rank++) {
        run = ranked_run(comparison, rank);
    }
    const Recording *recording = run->recording;
    if (wanted.count == 0) {
        return FAIL(error, "%s: it has no column of numbers besides the time", recording->name);
    }
    return FAIL(error, "%s: it has %s, but %s has %s; pair them with --map COLUMN=NAME",
                recording->name, listed(recording->columns.words, "and"),
                comparison->scenario ? comparison->scenario->recipe->name : "another",
                listed(comparison->scenario ? wanted : run->absent, "and"));
}

/* A rotation in the recipe or in any recording must be whole in all of them. Beside a recipe it
 * takes that one's sign, so that a claim about one component holds for -q too. */
static bool match_rotation(const Comparison *comparison, size_t column, Error *error) {
    const Scenario *scenario = comparison->scenario;
    const char *name = comparison->names.items[column];
    const Run *end = comparison->runs + comparison->run_count;
    RotationColumns exact;
    RotationColumns own;
    bool turns = scenario && comparison->columns &&
                 recipe_rotation(scenario->recipe, comparison->columns[column], &exact);
    for (const Run *run = comparison->runs; !scenario && run < end; run++) {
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
        if (scenario) {
            double start[4];
            rotation_at(curve_of_scenario(scenario), exact, fmax(0, run->recording->times[0]),
                        start);
            start_near(run->recording, own, start);
        }
    }
    return true;
}

bool select_compared(const Request *request, Comparison *comparison, Error *error) {
    const Scenario *scenario = comparison->scenario;
    const Recording *slowest = ranked_run(comparison, 0)->recording;
    Selection picked;
    name_like_others(comparison);
    if (request->columns.count > 0) {
        Selection all =
            scenario ? scenario_columns(scenario, NAMED_COLUMNS) : recording_columns(slowest);
        if (!pick_columns(request, all, all, &picked, error)) {
            return FAIL_AT(error, scenario ? NULL : slowest->name);
        }
    } else {
        Selection wanted =
            scenario ? scenario_columns(scenario, NO_VELOCITIES) : recorded_anywhere(comparison);
        picked = share_columns(comparison, wanted);
        if (picked.names.count == 0) {
            return report_no_column(comparison, wanted.names.words, error);
        }
    }
    comparison->names = picked.names.words;
    comparison->columns = scenario ? picked.indexes : NULL;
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
    }
    return true;
}
