#include "play/game.h"

#include "formats/write/json_writer.h"
#include "play/data.h"
#include "recipe/lookup.h"
#include "rule/frame.h"
#include "sim/build.h"
#include "sim/curve.h"
#include "sim/wrap.h"

#include <string.h>

/* The input of the recipe that sets this variable in every frame, or null. */
static const Field *input_named(const Recipe *recipe, const Variable *variable) {
    const Field *field = find_field(recipe, variable->name);
    bool is_read_only = variable->role == VARIABLE_INPUT || variable->role == VARIABLE_CONSTANT;
    return is_read_only && field && field->role == ROLE_LEVEL ? field : NULL;
}

/* Lines that were copied from a file may end in CR LF. */
static const char *without_returns(const char *text) {
    char *kept = allocate(strlen(text) + 1, 1);
    for (char *end = kept; *text; text++) {
        if (*text != '\r') {
            *end++ = *text;
        }
    }
    return kept;
}

bool read_game_rule(Request *request, Game *game, Error *error) {
    const Recipe *recipe = named_recipe(request);
    if (!request->rule || !recipe) {
        request->rule = NULL;
        return true;
    }
    RotationColumns rotation;
    if (recipe_rotation(recipe, 0, &rotation)) {
        return FAIL(error, "--rule works on numbers, and %s on rotations; try it beside spring",
                    recipe->name);
    }
    Words values = {request->words.items + 1, request->words.count - 1};
    Rule *rule = allocate(1, sizeof *rule);
    if (!rule_read(request->rule, source_language(SOURCE_UNKNOWN), values, rule, error)) {
        return false;
    }
    if (!rule->states) {
        return FAIL(error, "--rule: nothing in it carries over from one frame to the next, so "
                           "there is no motion to draw");
    }
    WordList for_recipe = copy_words((Words){request->words.items, 1});
    WordList for_rule = word_list();
    for (size_t i = 0; i < values.count; i++) {
        const char *name = trimmed(values.items[i], strcspn(values.items[i], "="));
        int index = rule_find(rule, name);
        bool is_rules = index >= 0 ? !input_named(recipe, &rule->variables[index])
                                   : strcmp(name, "dt") == 0 || strcmp(name, "ref-fps") == 0;
        if (is_rules) {
            list_add(&for_rule, values.items[i]);
        }
        if (!is_rules || find_field(recipe, name)) {
            list_add(&for_recipe, values.items[i]);
        }
    }
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (input_named(recipe, &rule->variables[i])) {
            list_add(&for_rule, format("%s=0", rule->variables[i].name));
        }
    }
    game->rule = rule;
    game->rule_text = without_returns(request->rule);
    request->rule = NULL;
    request->words = for_recipe.words;
    return rule_take_values(rule, for_rule.words, error) && rule_check_values(rule, error) &&
           (rule->ref_fps <= MAX_RULE_FPS ||
            FAIL(error, "ref-fps=%g is over a page's limit of %d", rule->ref_fps, MAX_RULE_FPS));
}

/* Columns are paired by name. A lone column, whatever its name, stands for the recipe's first. */
static bool pair_columns(const Request *request, const Scenario *scenario, Recording *recording,
                         Game *game, Error *error) {
    Selection wanted = scenario_columns(scenario, NO_VELOCITIES);
    WordList shared = word_list();
    for (size_t i = 0; i < wanted.names.count; i++) {
        const char *name = wanted.names.items[i];
        RotationColumns rotation;
        if (find_name(recording->columns.words, name) < 0) {
            continue;
        }
        if (recipe_rotation(scenario->recipe, wanted.indexes[i], &rotation) &&
            !require_rotation(recording, name, &rotation, error)) {
            return false;
        }
        list_add(&shared, name);
    }
    if (shared.count > 0) {
        game->columns = shared.words;
        return load_columns(recording, shared.words, &game->sources, error);
    }
    Selection recorded;
    RotationColumns rotation;
    if (!select_recorded(request, recording, &recorded, error)) {
        return false;
    }
    game->columns = (Words){scenario_columns(scenario, MAIN_COLUMNS).names.items, 1};
    game->sources = recorded.indexes;
    return (recorded.names.count == 1 && !recipe_rotation(scenario->recipe, 0, &rotation)) ||
           FAIL(error, "%s: it has %s, but %s has %s; pair them with --map COLUMN=NAME",
                recording->name, listed(recorded.names.words, "and"), scenario->recipe->name,
                listed(wanted.names.words, "and"));
}

/* Gives each wrapped angle the turns that the recipe's column has, and notes the axes left over. */
static void match_columns(const Scenario *scenario, Game *game) {
    const Recording *recording = game->recording;
    Curve *curve = curve_of_scenario(scenario);
    WordList left_out = word_list();
    for (size_t i = 0; i < scenario->recipe->column_count; i++) {
        const Column *column = &scenario->recipe->columns[i];
        int drawn = find_name(game->columns, column->name);
        int recorded = find_name(recording->columns.words, column->name);
        if (drawn >= 0) {
            unwrap_column(recording, game->sources[drawn], column_period(&scenario->settings, i),
                          curve_value(curve, i, recording->times[0]));
        } else if (column->flags & COLUMN_MAIN && !scenario_has_column(scenario, i) &&
                   recorded >= 0 && (size_t)recorded != game->sources[0]) {
            list_add(&left_out, column->name);
        }
    }
    game->left_out = left_out.words;
}

bool read_game_recording(const Request *request, const Spec *spec, Game *game, Error *error) {
    if (request->against.count == 0) {
        return true;
    }
    if (request->against.count > 1 || game->rule) {
        return FAIL(error, "a page shows one game; give one --against, or --rule");
    }
    Recording *recording = NULL;
    Scenario scenario;
    double fps = 0;
    if (!scenario_build(&scenario, spec, NULL, 0, error) ||
        !stated_fps(request, 0, 1, &fps, error) ||
        !read_recording(request, request->against.items[0], fps, &recording, error)) {
        return false;
    }
    recording_shift(recording, isnan(request->lead_in) ? 0 : request->lead_in);
    if (!recording_crop(recording, 0, isnan(spec->duration) ? INFINITY : spec->duration, error)) {
        return false;
    }
    double end = recording->times[recording->count - 1];
    if (end > MAX_SCRIPT_SECONDS || recording->count > MAX_GHOST_ROWS) {
        return FAIL(error,
                    "%s: %zu rows that end at %.9g s are over a page's limits of %d rows and %d s; "
                    "pick a part with --lead-in and --duration",
                    recording->name, recording->count, end, MAX_GHOST_ROWS, MAX_SCRIPT_SECONDS);
    }
    game->recording = recording;
    if (!pair_columns(request, &scenario, recording, game, error)) {
        return false;
    }
    match_columns(&scenario, game);
    return true;
}

static void write_series(JsonWriter *json, const char *key, const double *values, size_t count) {
    json_break(json, 1);
    json_array(json, key);
    for (size_t i = 0; i < count; i++) {
        json_number(json, NULL, values[i], EXACT_DIGITS);
    }
    json_close(json);
}

void write_game_recording(Output *out, const Game *game, const Recipe *recipe) {
    const Recording *recording = game->recording;
    const char *slash = strrchr(recording->name, '/');
    JsonWriter json = json_begin(out);
    json_text(&json, "name", slash ? slash + 1 : recording->name);
    write_series(&json, "times", recording->times, recording->count);
    json_texts(&json, "leftOut", game->left_out);
    json_array(&json, "whole");
    for (size_t i = 0; i < recipe->column_count; i++) {
        if (recipe->columns[i].flags & COLUMN_WHOLE) {
            json_text(&json, NULL, recipe->columns[i].name);
        }
    }
    json_close(&json);
    json_object(&json, "columns");
    for (size_t i = 0; i < game->columns.count; i++) {
        write_series(&json, game->columns.items[i], recording->values[game->sources[i]],
                     recording->count);
    }
    json_finish(&json);
}

/* A state with the name of the recipe's first column is the one to draw, wherever it is assigned.
 */
static size_t drawn_state(const Rule *rule, const Recipe *recipe) {
    int named = rule_find(rule, recipe->columns[0].name);
    return named >= 0 && rule->variables[named].role == VARIABLE_STATE ? (size_t)named
                                                                       : rule_main_state(rule);
}

void write_game_rule(Output *out, const Game *game, const Recipe *recipe) {
    const Rule *rule = game->rule;
    double start[MAX_RULE_VARIABLES];
    rule_start(rule, start);
    JsonWriter json = json_begin(out);
    json_text(&json, "text", game->rule_text);
    json_number(&json, "fps", rule->ref_fps, EXACT_DIGITS);
    json_count(&json, "position", drawn_state(rule, recipe));
    json_array(&json, "variables");
    for (size_t i = 0; i < rule->variable_count; i++) {
        const Variable *variable = &rule->variables[i];
        const Field *input = input_named(recipe, variable);
        const char *role = is_target(variable) ? "target" : "other";
        json_break(&json, 2);
        json_object(&json, NULL);
        json_text(&json, "name", variable->name);
        json_number(&json, "start", start[i], EXACT_DIGITS);
        json_flag(&json, "given", variable->is_given);
        json_text(&json, "role", variable->role == VARIABLE_STATE ? "state" : role);
        json_text(&json, "input", input ? input->name : NULL);
        json_close(&json);
    }
    json_finish(&json);
}
