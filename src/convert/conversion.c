#include "convert/conversion.h"

#include "base/names.h"
#include "base/progress.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "formats/write/json_writer.h"
#include "recipe/engines.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "request/describe.h"
#include "settle.h"

#include <math.h>
#include <string.h>

enum { SHOWN_DIGITS = 6 };

/* One way of writing the motion. */
typedef struct {
    const char *engine;
    Words names;
    double values[MAX_SPELLING];
    const char *objection, *caveat;
} Row;

typedef struct {
    const Recipe *recipe;
    bool has_damping;
    Motion motion;
    Row *rows;
    size_t count;
    double dt; /* NaN: no step was asked for */
} Spellings;

static void add_own_rows(Spellings *found, const OwnSpelling *own, Rates rates) {
    for (; own->names; own++) {
        for (size_t i = 0; i < (own->per_frame ? rates.count : 1); i++) {
            Row row = {"settle", .names = split(own->names, ' ')};
            Motion motion = found->motion;
            motion.ref_fps = rates.items[i].fps;
            if (own->write(motion, row.values)) {
                APPEND(found->rows, found->count) = row;
            }
        }
    }
}

static void add_engine_rows(Spellings *found, const Spelling *spellings) {
    for (const Spelling *spelling = spellings; spelling->engine && spelling->write; spelling++) {
        Row row = {spelling->engine,
                   .caveat = found->motion.zeta > spelling->caveat_above ? spelling->caveat : NULL};
        WordList names = word_list();
        row.objection = write_spelling(spelling, found->motion, row.values);
        for (size_t i = 0; i < spelling_size(spelling); i++) {
            list_add(&names, spelling->fields[i].name);
        }
        row.names = names.words;
        APPEND(found->rows, found->count) = row;
    }
}

static bool knows_more(const Recipe *recipe, const Recipe *other, Words words) {
    bool more = false;
    for (size_t i = 0; i < words.count; i++) {
        const char *name = split(words.items[i], '=').items[0];
        more = more || (find_field(recipe, name) && !find_field(other, name));
    }
    return more;
}

Request with_implied_recipe(const Request *request) {
    Request named = *request;
    if (request->words.count && !strchr(request->words.items[0], '=')) {
        return named;
    }
    const Recipe *best = NULL;
    for (size_t i = recipe_count; i-- > 0;) { /* backward, so that a spring comes before a decay */
        const Recipe *recipe = recipes[i];
        bool can_be = recipe->conversion && recipe->dimensions > 0;
        best = can_be && (!best || knows_more(recipe, best, request->words)) ? recipe : best;
    }
    WordList words = word_list();
    for (size_t i = 0; best && i <= request->words.count; i++) {
        list_add(&words, i ? request->words.items[i - 1] : best->name);
    }
    named.words = words.words;
    return named;
}

bool is_spelled_per_frame(const Request *request, const char *engine) {
    Request named = with_implied_recipe(request);
    for (const OwnSpelling *own = named_recipe(&named)->conversion->own; own->names; own++) {
        if (own->per_frame && same_name(split(own->names, ' ').items[0], engine)) {
            return true;
        }
    }
    return false;
}

static bool find_spellings(const Request *request, const char *default_rates, Spellings *found,
                           Error *error) {
    Description description;
    Scenario scenario;
    Rates rates = request->fps;
    if (!describe_as_given(request, &description, error) ||
        (rates.count == 0 && !parse_rates(default_rates, false, &rates, error))) {
        return false;
    }
    const Recipe *recipe = description.spec.settings.recipe;
    description.spec.duration = 0;
    if (!recipe->conversion) {
        return FAIL(error, "convert takes a spring or a decay, not %s", recipe->name);
    }
    if (!build_run(&description, 0, &scenario, error)) {
        return false;
    }
    found->recipe = recipe;
    found->has_damping = recipe->conversion->has_damping;
    found->motion = recipe->conversion->motion(scenario.definitions);
    add_own_rows(found, recipe->conversion->own, rates);
    add_engine_rows(found, recipe->conversion->spellings);
    return true;
}

/* `digits` is 0 for all that are needed. */
static const char *row_text(const Row *row, int digits, const char *separator) {
    WordList words = word_list();
    for (size_t i = 0; i < row->names.count; i++) {
        list_add(&words,
                 format("%s=%s", row->names.items[i],
                        digits ? number_text(row->values[i], digits) : exact_text(row->values[i])));
    }
    return join(words.words, separator);
}

/* What a step multiplies the gap and the velocity by: for a spring, a 2 by 2 matrix. */
static Words step_coefficients(const Spellings *found) {
    Motion motion = found->motion;
    WordList texts = word_list();
    if (!found->has_damping) {
        settle_decay_coefficients decay = {NAN, NAN};
        settle_decay_step_coefficients(&decay, motion.rate, found->dt);
        list_add(&texts, exact_text(decay.x_offset));
        return texts.words;
    }
    settle_spring_coefficients k = {NAN, NAN, NAN, NAN, NAN, NAN};
    settle_spring_step_coefficients(&k, motion.rate, motion.zeta, found->dt);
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
    return found->has_damping ? format("%s  x = to + %s * d + %s * v\n  v = %s * d + %s * v", head,
                                       k[0], k[1], k[2], k[3])
                              : format("%s  x = to + %s * d", head, k[0]);
}

static void write_table(const Spellings *found, Output *out) {
    Grid grid = grid_of_prose();
    put(out, found->has_damping
                 ? format("A spring with omega %.6g rad/s and damping ratio %.6g\n\n",
                          found->motion.rate, found->motion.zeta)
             : isfinite(found->motion.rate)
                 ? format("A decay at a rate of %.6g a second\n\n", found->motion.rate)
                 : "A decay that arrives at once\n\n");
    for (const Row *row = found->rows; row < found->rows + found->count; row++) {
        grid_add(&grid,
                 row > found->rows && strcmp(row->engine, row[-1].engine) == 0 ? "" : row->engine);
        grid_add(&grid, row->objection ? format("cannot express it: %s", row->objection)
                                       : row_text(row, SHOWN_DIGITS, " "));
        if (row->caveat && !row->objection) {
            grid_add_row(&grid, (const char *[]){"", format("(%s)", row->caveat)});
        }
    }
    grid_write(&grid, out, 2);
    put(out, isnan(found->dt) ? "" : format("\n%s\n", step_text(found)));
}

static void json_row(JsonWriter *json, const Row *row) {
    json_break(json, 2);
    json_object(json, NULL);
    json_text(json, "engine", row->engine);
    if (row->objection) {
        json_text(json, "parameters", NULL);
    } else {
        json_object(json, "parameters");
        for (size_t i = 0; i < row->names.count; i++) {
            json_number(json, row->names.items[i], row->values[i], EXACT_DIGITS);
        }
        json_close(json);
    }
    json_text(json, "note", row->objection ? row->objection : row->caveat);
    json_close(json);
}

static void write_json(const Spellings *found, Output *out) {
    JsonWriter json = json_begin_report(out);
    json_text(&json, "recipe", found->recipe->name);
    json_number(&json, found->has_damping ? "omega" : "rate", found->motion.rate, EXACT_DIGITS);
    if (found->has_damping) {
        json_number(&json, "zeta", found->motion.zeta, EXACT_DIGITS);
    }
    if (!isnan(found->dt)) {
        const char *const *k = step_coefficients(found).items;
        json_break(&json, 1);
        json_object(&json, "step");
        json_number(&json, "dt", found->dt, EXACT_DIGITS);
        json_raw(&json, found->has_damping ? "matrix" : "factor",
                 found->has_damping ? format("[[%s, %s], [%s, %s]]", k[0], k[1], k[2], k[3])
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

/* By its engine, or by its first name where an engine has several spellings. */
static ConvertResult keep_one(const char *name, Spellings *found, Error *error) {
    WordList engines = word_list();
    for (Row *row = found->rows; row < found->rows + found->count; row++) {
        if (same_name(row->engine, name) || same_name(row->names.items[0], name)) {
            found->rows = row;
            found->count = 1;
            if (row->objection) {
                error_set(error, "%s cannot express this motion: %s", row->engine, row->objection);
            }
            return row->objection ? NOT_EXPRESSIBLE : CONVERTED;
        }
        if (find_name(engines.words, row->engine) < 0) {
            list_add(&engines, row->engine);
        }
    }
    error_set(error, "--to: %s",
              why_no_spelling(name)
                  ? why_no_spelling(name)
                  : format("got %s; %s", quoted(name), name_hint(engines.words, name)));
    return NOT_CONVERTED;
}

ConvertResult write_conversion(const Request *request, ConvertOptions options, Output *out,
                               Error *error) {
    Spellings found = {.rows = NEW_ARRAY(), .dt = options.dt};
    const char *engine = options.engine;
    if (!find_spellings(request, engine ? "60" : "15,30,60,120,144,240", &found, error)) {
        return NOT_CONVERTED;
    }
    ConvertResult status = engine ? keep_one(engine, &found, error) : CONVERTED;
    if (status != CONVERTED) {
        return status;
    }
    if (options.as_json) {
        write_json(&found, out);
    } else if (!engine) {
        write_table(&found, out);
    } else { /* stdout is words for another command, and nothing else */
        put_format(out, "%s\n", row_text(found.rows, 0, options.separator));
        if (found.rows->caveat) {
            note("%s: %s", found.rows->engine, found.rows->caveat);
        }
        if (!isnan(found.dt)) {
            note("%s", step_text(&found));
        }
    }
    return CONVERTED;
}
