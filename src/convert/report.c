#include "convert/report.h"

#include "base/names.h"
#include "base/progress.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "formats/write/json_writer.h"
#include "recipe/spelling.h"

#include <math.h>
#include <string.h>

enum { SHOWN_DIGITS = 6 };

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

void write_spellings(const Spellings *found, ConvertOptions options, Output *out) {
    if (options.as_json) {
        write_json(found, out);
    } else if (!options.engine) {
        write_table(found, out);
    } else { /* stdout is words for another command, and nothing else */
        put_format(out, "%s\n", join(settings_words(&found->rows->settings), options.separator));
        if (found->rows->caveat) {
            note("%s: %s", found->rows->spelling->engine, found->rows->caveat);
        }
        if (!isnan(found->dt)) {
            note("%s", step_text(found));
        }
    }
}
