#include "play/data.h"

#include "formats/write/json_writer.h"
#include "play/model.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "recipe/spelling.h"
#include "request/describe.h"
#include "sim/build.h"

static bool check_size(const Spec *spec, Error *error) {
    double count = timeline_count(&spec->timeline);
    double end = isnan(spec->duration) ? timeline_last(&spec->timeline) : spec->duration;
    if (count > MAX_SCRIPT_INPUTS) {
        return FAIL(error,
                    "%.0f inputs are over a page's limit of %d; give fewer rows after --input, or "
                    "fewer times after --at",
                    count, MAX_SCRIPT_INPUTS);
    }
    if (spec->duration == 0) {
        return FAIL(error, "--duration 0 leaves a page nothing to play; give a longer one");
    }
    return end <= MAX_SCRIPT_SECONDS ||
           FAIL(error, "a run of %.9g s is over a page's limit of %d s; give --duration %d or less",
                end, MAX_SCRIPT_SECONDS, MAX_SCRIPT_SECONDS);
}

static bool check_inputs(const Scenario *scenario, Error *error) {
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(&scenario->timeline, i)); i++) {
        if (input->field->role == ROLE_PARAMETER) {
            return FAIL(error,
                        "%s is retuned at %.9g s, but a page is tuned by its sliders; give it "
                        "once, as %s=%s",
                        input->field->name, input->time, input->field->name,
                        value_text(input->field, input->value));
        }
        if (input->slides && input_period(&scenario->settings, input->field) > 0) {
            return FAIL(error, "a page cannot --interpolate a target that wraps; leave that "
                               "option out, or unwrap the angles and leave out wrap");
        }
    }
    return true;
}

/* The parameters, with any other engine's names turned into the first of the recipe's own spellings
 * that can give the motion. */
static bool plain_tuning(const Settings *given, Settings *plain, Error *error) {
    const Recipe *recipe = given->recipe;
    *plain = settings_new(recipe);
    for (const Setting *item = given->items; item < given->items + given->count; item++) {
        if (!is_engine_field(recipe, item->field)) {
            settings_add(plain, item->field, item->value);
        }
    }
    if (plain->count == given->count) {
        return true;
    }
    for (const Spelling *own = recipe->conversion->spellings; is_own_spelling(own); own++) {
        Settings spelled;
        if (own->frames == AT_ANY_RATE && !respell(given, own, 0, &spelled)) {
            for (size_t i = 0; i < spelled.count; i++) {
                settings_add(plain, spelled.items[i].field, spelled.items[i].value);
            }
            return true;
        }
    }
    return FAIL(error, "this motion is beyond the range of the sliders; see settle help %s",
                recipe->name);
}

static void write_numbers(JsonWriter *json, Value value) {
    for (int i = 0; i < value.count; i++) {
        json_number(json, NULL, value.at[i], EXACT_DIGITS);
    }
}

static void write_value(JsonWriter *json, const char *key, const Field *field, Value value) {
    if (value.count == 1 && !(field->flags & FIELD_PER_AXIS)) {
        json_number(json, key, value.at[0], EXACT_DIGITS);
        return;
    }
    json_array(json, key);
    write_numbers(json, value);
    json_close(json);
}

/* The items of a list are laid end to end, as in x, y, x, y. */
static void write_list(JsonWriter *json, const Settings *tuning, const Field *field) {
    json_array(json, field->name);
    for (const Setting *item = tuning->items; item < tuning->items + tuning->count; item++) {
        if (item->field == field) {
            write_numbers(json, item->value);
        }
    }
    json_close(json);
}

static void write_tuning(JsonWriter *json, const Settings *tuning) {
    json_object(json, "tuning");
    for (size_t i = 0; i < tuning->recipe->field_count; i++) {
        const Field *field = &tuning->recipe->fields[i];
        const Setting *setting = settings_find(tuning, field);
        if (setting && field->shape == SHAPE_LIST) {
            write_list(json, tuning, field);
        } else if (setting) {
            write_value(json, field->name, field, setting->value);
        }
    }
    json_close(json);
}

/* The largest number among the inputs, and at least 1. */
static double reach_of(const Timeline *timeline) {
    double reach = 1;
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(timeline, i)); i++) {
        for (int axis = 0; axis < input->value.count; axis++) {
            reach = fmax(reach, fabs(input->value.at[axis]));
        }
    }
    return reach;
}

static void write_script(JsonWriter *json, const Timeline *timeline) {
    json_array(json, "script");
    for (Cursor cursor = timeline_begin(timeline); isfinite(cursor.time);) {
        double time = cursor.time;
        const Input *input = timeline_next(timeline, &cursor);
        if (input) {
            json_break(json, 2);
            json_object(json, NULL);
            json_number(json, "time", time, EXACT_DIGITS);
            json_text(json, "name", input->field->name);
            write_value(json, "value", input->field, input->value);
            json_close(json);
        }
    }
    json_close(json);
}

/* Those with all of the flags `wanted`, and none of `unwanted`. */
static Words columns_with(const Scenario *scenario, unsigned wanted, unsigned unwanted) {
    WordList names = word_list();
    for (size_t i = 0; i < scenario->recipe->column_count; i++) {
        const Column *column = &scenario->recipe->columns[i];
        if ((column->flags & (wanted | unwanted)) == wanted && scenario_has_column(scenario, i)) {
            list_add(&names, column->name);
        }
    }
    return names.words;
}

Spec demo_spec(const Recipe *recipe) {
    Description description = {.spec = spec_new(recipe)};
    add_demo(&description);
    return description.spec;
}

/* What the recipe's name alone gives, which the page can leave out of the commands that it writes.
 */
static bool write_plain(JsonWriter *json, const Recipe *recipe, Error *error) {
    Spec spec = demo_spec(recipe);
    Scenario scenario;
    if (!scenario_build(&scenario, &spec, NULL, 0, error)) {
        return false;
    }
    json_break(json, 1);
    json_object(json, "plain");
    write_tuning(json, &scenario.settings);
    write_script(json, &scenario.timeline);
    json_close(json);
    return true;
}

static const char *use_of(const Recipe *recipe) {
    size_t index = 0;
    while (recipes[index] != recipe) {
        index++;
    }
    return recipe_use(index);
}

bool write_recipe_data(Output *out, const Spec *spec, Error *error) {
    Scenario scenario;
    Settings tuning;
    if (!check_size(spec, error) || !scenario_build(&scenario, spec, NULL, 0, error) ||
        !check_inputs(&scenario, error) || !plain_tuning(&scenario.settings, &tuning, error)) {
        return false;
    }
    const Recipe *recipe = scenario.recipe;
    /* A motion that never starts, or that takes very long to rest, still gets a curve to draw. */
    double duration = scenario.duration > 0 ? fmin(scenario.duration, MAX_SCRIPT_SECONDS) : 1;
    JsonWriter json = json_begin(out);
    json_text(&json, "name", recipe->name);
    json_text(&json, "use", use_of(recipe));
    json_text(&json, "summary", recipe->summary);
    write_model(&json, recipe, reach_of(&scenario.timeline));
    write_tuning(&json, &tuning);
    write_script(&json, &scenario.timeline);
    json_number(&json, "duration", duration, EXACT_DIGITS);
    json_flag(&json, "durationGiven", !isnan(spec->duration));
    json_texts(&json, "columns", columns_with(&scenario, COLUMN_MAIN, 0));
    json_texts(&json, "resting",
               columns_with(&scenario, 0, COLUMN_RUNNING | COLUMN_VELOCITY | COLUMN_ON_REQUEST));
    if (!write_plain(&json, recipe, error)) {
        return false;
    }
    json_finish(&json);
    return true;
}
