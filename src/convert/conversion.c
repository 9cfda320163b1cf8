#include "convert/conversion.h"

#include "base/names.h"
#include "base/progress.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "formats/write/json_writer.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "recipe/spelling.h"
#include "request/describe.h"
#include "settle.h"

#include <math.h>
#include <string.h>

enum { SHOWN_DIGITS = 6 };

/* The motion in one spelling. */
typedef struct {
    const Spelling *spelling;
    Settings settings;
    const char *objection, *caveat;
} Row;

typedef struct {
    Settings given;
    Terms terms; /* on the first axis */
    Row *rows;
    size_t count;
    double dt; /* NaN: no step was asked for */
} Spellings;

static bool can_convert(const Recipe *recipe) {
    return recipe->conversion && recipe->conversion->heading;
}

static size_t names_known(const Recipe *recipe, Words words) {
    size_t known = 0;
    for (size_t i = 0; i < words.count; i++) {
        known += find_field(recipe, split(words.items[i], '=').items[0]) != NULL;
    }
    return known;
}

Request with_implied_recipe(const Request *request) {
    Request named = *request;
    if (request->words.count && !strchr(request->words.items[0], '=')) {
        return named;
    }
    const Recipe *best = find_recipe("spring");
    for (const Recipe *const *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        if (can_convert(*recipe) &&
            names_known(*recipe, request->words) > names_known(best, request->words)) {
            best = *recipe;
        }
    }
    WordList words = word_list();
    for (size_t i = 0; i <= request->words.count; i++) {
        list_add(&words, i ? request->words.items[i - 1] : best->name);
    }
    named.words = words.words;
    return named;
}

/* The first spelling that has this engine or first name, or failing that, this name anywhere. */
static const Spelling *find_spelling(const Conversion *conversion, const char *name) {
    const Spelling *fallback = NULL;
    for (const Spelling *spelling = conversion->spellings; spelling->engine; spelling++) {
        if (same_name(spelling->engine, name) || same_name(spelling->names[0], name)) {
            return spelling;
        }
        fallback = !fallback && spelling_has(spelling, name) ? spelling : fallback;
    }
    return fallback;
}

bool is_spelled_per_frame(const Request *request, const char *engine) {
    Request named = with_implied_recipe(request);
    const Spelling *spelling = find_spelling(named_recipe(&named)->conversion, engine);
    return spelling && spelling->frames != AT_ANY_RATE;
}

bool has_frame_rates(const Conversion *conversion) {
    const Spelling *spelling = conversion->spellings;
    while (spelling->engine && spelling->frames == AT_ANY_RATE) {
        spelling++;
    }
    return spelling->engine != NULL;
}

static Row row_of(const Spellings *found, const Spelling *spelling, double fps) {
    Row row = {spelling, .caveat = found->terms.damping_ratio < spelling->caveat_from
                                       ? NULL
                                       : spelling->caveat};
    row.objection = respell(&found->given, spelling, fps, &row.settings);
    return row;
}

/* An engine's row says why it cannot express the motion. One of the recipe's own is left out. */
static void add_every_row(Spellings *found, Rates rates) {
    for (const Spelling *spelling = found->given.recipe->conversion->spellings; spelling->engine;
         spelling++) {
        bool at_each_rate = spelling->frames == AT_EACH_RATE;
        for (size_t i = 0; i < (at_each_rate ? rates.count : 1); i++) {
            Row row = row_of(found, spelling, at_each_rate ? rates.items[i].fps : 0);
            if (!row.objection || !is_own_spelling(spelling)) {
                APPEND(found->rows, found->count) = row;
            }
        }
    }
}

static ConvertResult add_named_row(Spellings *found, const char *name, Rates asked, Error *error) {
    const Conversion *conversion = found->given.recipe->conversion;
    const Spelling *spelling = find_spelling(conversion, name);
    if (!spelling) {
        WordList known = word_list();
        for (spelling = conversion->spellings; spelling->engine; spelling++) {
            for (const char *const *part = spelling->names; *part; part++) {
                const char *word = is_own_spelling(spelling) ? *part : spelling->engine;
                if (find_name(known.words, word) < 0) {
                    list_add(&known, word);
                }
            }
        }
        error_set(error, "--to: %s",
                  why_no_spelling(name)
                      ? why_no_spelling(name)
                      : format("got %s; %s", quoted(name), name_hint(known.words, name)));
        return NOT_CONVERTED;
    }
    double fps = asked.count > 0 ? asked.items[0].fps : spelling->frames == AT_EACH_RATE ? 60 : 0;
    Row row = row_of(found, spelling, fps);
    /* Any of the recipe's own spellings will do for --to settle. */
    while (row.objection && same_name(name, OWN_ENGINE) && spelling[1].engine &&
           is_own_spelling(++spelling)) {
        row = row_of(found, spelling, spelling->frames == AT_EACH_RATE ? 60 : 0);
    }
    APPEND(found->rows, found->count) = row;
    if (row.objection) {
        error_set(error, "%s cannot express this motion: %s",
                  is_own_spelling(spelling) ? name : spelling->engine, row.objection);
    }
    return row.objection ? NOT_EXPRESSIBLE : CONVERTED;
}

static bool read_motion(const Request *request, Spellings *found, Error *error) {
    Description description;
    Scenario scenario;
    if (!describe_as_given(request, &description, error)) {
        return false;
    }
    const Recipe *recipe = description.spec.settings.recipe;
    description.spec.duration = 0;
    if (!can_convert(recipe)) {
        WordList names = word_list();
        for (size_t i = 0; i < recipe_count; i++) {
            if (can_convert(recipes[i])) {
                list_add(&names, recipes[i]->name);
            }
        }
        return FAIL(error, "%s has no other terms to convert to; convert takes %s", recipe->name,
                    listed(names.words, "or"));
    }
    if (!isnan(found->dt) && recipe->conversion->step == STEP_UNKNOWN) {
        return FAIL(error, "--dt: a step of %s is not one multiplication; use settle code %s",
                    recipe->name, recipe->name);
    }
    if (!build_run(&description, 0, &scenario, error)) {
        return false;
    }
    found->given = scenario.settings;
    found->terms = resolved_terms(&found->given, 0);
    return true;
}

/* One of the conversion's results, for each axis that differs. */
static Value result_value(const Spellings *found, size_t index) {
    Value value = {differing_axes(&found->given), {0}};
    for (int axis = 0; axis < value.count; axis++) {
        Terms terms = resolved_terms(&found->given, axis);
        value.at[axis] = term_value(&terms, found->given.recipe->conversion->results[index].term);
    }
    return value;
}

static const char *rounded_text(Value value) {
    WordList numbers = word_list();
    for (int i = 0; i < value.count; i++) {
        list_add(&numbers,
                 isinf(value.at[i]) ? "infinity" : number_text(value.at[i], SHOWN_DIGITS));
    }
    return join(numbers.words, ",");
}

static const char *rounded_words(const Settings *settings) {
    WordList words = word_list();
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        list_add(&words, format("%s=%s", item->field->name, rounded_text(item->value)));
    }
    return join(words.words, " ");
}

static bool steps_by_matrix(const Spellings *found) {
    return found->given.recipe->conversion->step == STEP_MATRIX;
}

/* What a step multiplies the gap and the velocity by: for a spring, a 2 by 2 matrix. */
static Words step_coefficients(const Spellings *found) {
    const Terms *terms = &found->terms;
    WordList texts = word_list();
    if (!steps_by_matrix(found)) {
        settle_decay_coefficients decay = {NAN, NAN};
        settle_decay_step_coefficients(&decay, terms->rate, found->dt);
        list_add(&texts, exact_text(decay.x_offset));
        return texts.words;
    }
    settle_spring_coefficients k = {NAN, NAN, NAN, NAN, NAN, NAN};
    settle_spring_step_coefficients(&k, terms->omega, terms->damping_ratio, found->dt);
    double matrix[] = {k.x_offset, k.x_velocity, k.v_offset, k.v_velocity};
    for (size_t i = 0; i < COUNT(matrix); i++) {
        list_add(&texts, exact_text(matrix[i]));
    }
    return texts.words;
}

static const char *step_text(const Spellings *found) {
    const char *const *k = step_coefficients(found).items;
    const char *head =
        format("One exact step of %.9g s, toward a target at rest:\n  d = x - to\n", found->dt);
    return steps_by_matrix(found) ? format("%s  x = to + %s * d + %s * v\n  v = %s * d + %s * v",
                                           head, k[0], k[1], k[2], k[3])
                                  : format("%s  x = to + %s * d", head, k[0]);
}

static void write_heading(const Spellings *found, Output *out) {
    const Conversion *conversion = found->given.recipe->conversion;
    Value first = result_value(found, 0);
    const char *rest =
        first.count == 1 && isinf(first.at[0]) ? conversion->infinite_heading : conversion->heading;
    const char *place = NULL;
    for (size_t i = 0; (place = strstr(rest, "%s")); i++, rest = place + 2) {
        put_bytes(out, rest, (size_t)(place - rest));
        put(out, rounded_text(result_value(found, i)));
    }
    put_format(out, "%s\n\n", rest);
}

static void write_table(const Spellings *found, Output *out) {
    Grid grid = grid_of_prose();
    write_heading(found, out);
    for (const Row *row = found->rows; row < found->rows + found->count; row++) {
        const char *engine = row->spelling->engine;
        grid_add(&grid,
                 row > found->rows && same_name(engine, row[-1].spelling->engine) ? "" : engine);
        grid_add(&grid, row->objection ? format("cannot express it: %s", row->objection)
                                       : rounded_words(&row->settings));
        if (row->caveat && !row->objection) {
            grid_add_row(&grid, (const char *[]){"", format("(%s)", row->caveat)});
        }
    }
    grid_write(&grid, out, 2);
    put(out, isnan(found->dt) ? "" : format("\n%s\n", step_text(found)));
}

/* A number, or a list of one for each axis. */
static void json_value(JsonWriter *json, const char *key, Value value) {
    if (value.count == 1) {
        json_number(json, key, value.at[0], EXACT_DIGITS);
        return;
    }
    json_array(json, key);
    for (int i = 0; i < value.count; i++) {
        json_number(json, NULL, value.at[i], EXACT_DIGITS);
    }
    json_close(json);
}

static void json_row(JsonWriter *json, const Row *row) {
    json_break(json, 2);
    json_object(json, NULL);
    json_text(json, "engine", row->spelling->engine);
    if (row->objection) {
        json_text(json, "parameters", NULL);
    } else {
        json_object(json, "parameters");
        for (size_t i = 0; i < row->settings.count; i++) {
            json_value(json, row->settings.items[i].field->name, row->settings.items[i].value);
        }
        json_close(json);
    }
    json_text(json, "note", row->objection ? row->objection : row->caveat);
    json_close(json);
}

static void write_json(const Spellings *found, Output *out) {
    const Conversion *conversion = found->given.recipe->conversion;
    JsonWriter json = json_begin_report(out);
    json_text(&json, "recipe", found->given.recipe->name);
    for (size_t i = 0; i < MAX_RESULTS && conversion->results[i].key; i++) {
        json_value(&json, conversion->results[i].key, result_value(found, i));
    }
    if (!isnan(found->dt)) {
        const char *const *k = step_coefficients(found).items;
        json_break(&json, 1);
        json_object(&json, "step");
        json_number(&json, "dt", found->dt, EXACT_DIGITS);
        json_raw(&json, steps_by_matrix(found) ? "matrix" : "factor",
                 steps_by_matrix(found) ? format("[[%s, %s], [%s, %s]]", k[0], k[1], k[2], k[3])
                                        : k[0]);
        json_close(&json);
    }
    json_break(&json, 1);
    json_array(&json, "spellings");
    for (size_t i = 0; i < found->count; i++) {
        json_row(&json, &found->rows[i]);
    }
    json_finish(&json);
}

ConvertResult write_conversion(const Request *request, ConvertOptions options, Output *out,
                               Error *error) {
    Spellings found = {.rows = NEW_ARRAY(), .dt = options.dt};
    const char *engine = options.engine;
    Rates rates = request->fps;
    if (!read_motion(request, &found, error) ||
        (!engine && rates.count == 0 &&
         !parse_rates("15,30,60,120,144,240", false, &rates, error))) {
        return NOT_CONVERTED;
    }
    ConvertResult status = engine ? add_named_row(&found, engine, rates, error) : CONVERTED;
    if (status != CONVERTED) {
        return status;
    }
    if (!engine) {
        add_every_row(&found, rates);
    }
    if (options.as_json) {
        write_json(&found, out);
    } else if (!engine) {
        write_table(&found, out);
    } else { /* stdout is words for another command, and nothing else */
        put_format(out, "%s\n", join(settings_words(&found.rows->settings), options.separator));
        if (found.rows->caveat) {
            note("%s: %s", found.rows->spelling->engine, found.rows->caveat);
        }
        if (!isnan(found.dt)) {
            note("%s", step_text(&found));
        }
    }
    return CONVERTED;
}
