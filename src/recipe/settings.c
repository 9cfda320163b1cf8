#include "recipe/settings.h"

#include "motion/maths.h"
#include "recipe/lookup.h"

#include <assert.h>

Settings settings_new(const Recipe *recipe) {
    return (Settings){recipe, .items = NEW_ARRAY()};
}

void settings_add(Settings *settings, const Field *field, Value value) {
    APPEND(settings->items, settings->count) = (Setting){field, value, false};
}

bool fields_conflict(const Recipe *recipe, const Field *a, const Field *b) {
    if (a == b || !(a->groups & b->groups)) {
        return a == b;
    }
    for (const Spelling *spelling = recipe->conversion->spellings; spelling->engine; spelling++) {
        if (spelling_has(spelling, a->name) && spelling_has(spelling, b->name)) {
            return false;
        }
    }
    return true;
}

Words settings_words(const Settings *settings) {
    WordList words = word_list();
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *item = &settings->items[i];
        list_add(&words, format("%s=%s", item->field->name, value_text(item->field, item->value)));
    }
    return words.words;
}

/* The names of the first `count` settings that have FIELD_ANY_TWO, each once. */
static Words any_two_names(const Settings *settings, size_t count) {
    WordList names = word_list();
    for (const Setting *item = settings->items; item < settings->items + count; item++) {
        if (item->field->flags & FIELD_ANY_TWO && settings_find(settings, item->field) == item) {
            list_add(&names, item->field->name);
        }
    }
    return names.words;
}

bool settings_conflict_with(const Settings *settings, const Field *field) {
    for (size_t i = 0; i < settings->count; i++) {
        if (fields_conflict(settings->recipe, settings->items[i].field, field)) {
            return true;
        }
    }
    return field->flags & FIELD_ANY_TWO && any_two_names(settings, settings->count).count >= 2;
}

static bool is_accompanied(const Settings *settings, const Field *field) {
    return !field->beside || settings_find(settings, find_field(settings->recipe, field->beside));
}

static bool same_value(Value a, Value b) {
    return a.count == b.count && same_vector(a.at, b.at, a.count);
}

static bool check_setting(const Settings *settings, size_t index, Error *error) {
    const Field *field = settings->items[index].field;
    size_t repeats = 0;
    for (size_t i = 0; i < index; i++) {
        const Field *earlier = settings->items[i].field;
        /* Saying the same thing twice is harmless, as when fit's words are added to one's own. */
        repeats += earlier == field &&
                   (field->shape == SHAPE_LIST ||
                    !same_value(settings->items[i].value, settings->items[index].value));
        if (earlier != field && fields_conflict(settings->recipe, earlier, field)) {
            return FAIL(error, "%s and %s set the same thing%s; give only one of them",
                        earlier->name, field->name,
                        is_engine_field(settings->recipe, earlier) ||
                                is_engine_field(settings->recipe, field)
                            ? " (an engine's names stand for the whole motion)"
                            : "");
        }
    }
    if (field->shape == SHAPE_LIST && repeats >= MAX_LIST) {
        return FAIL(error, "%s is given more than the limit of %d times", field->name, MAX_LIST);
    }
    if (field->shape != SHAPE_LIST && repeats > 0) {
        return FAIL(error, "%s is given twice; keep one", field->name);
    }
    if (field->flags & FIELD_ANY_TWO && any_two_names(settings, index + 1).count > 2) {
        return FAIL(error, "%s are given, but any two of them decide the third; keep two",
                    listed(any_two_names(settings, index + 1), "and"));
    }
    if (field->flags & FIELD_DEPENDS && !is_accompanied(settings, field)) {
        const Field *ratio = find_field(settings->recipe, format("%s-ratio", field->name));
        return FAIL(error, "%s has a meaning only beside %s; %sadd %s=, or see settle help %s",
                    field->name, field->beside, ratio ? format("write %s, ", ratio->name) : "",
                    field->beside, settings->recipe->name);
    }
    return true;
}

bool default_value(const Field *field, int dimensions, size_t index, Value *value) {
    Words items = field->fallback ? split(field->fallback, ' ') : (Words){0};
    Error error;
    if (index >= items.count || !field_parse(field, items.items[index], value, &error)) {
        return false;
    }
    *value = value_filling(field, *value, dimensions);
    return true;
}

static bool has_all_engine_names(const Spelling *spelling, const Settings *settings) {
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (is_engine_field(settings->recipe, item->field) &&
            !spelling_has(spelling, item->field->name)) {
            return false;
        }
    }
    return true;
}

/* The first of an engine's names that is neither given nor has a default, or null. */
static const char *missing_name(const Spelling *spelling, const Settings *settings) {
    for (size_t i = 0; spelling->names[i]; i++) {
        const Field *field = find_field(settings->recipe, spelling->names[i]);
        if (!spelling->defaults[i] && is_engine_field(settings->recipe, field) &&
            !settings_find(settings, field)) {
            return field->name;
        }
    }
    return NULL;
}

/* Some of an engine's names were given. The rest come from the first spelling that has all of
 * those, and defaults for its others. */
static bool add_engine_defaults(Settings *settings, Error *error) {
    const char *missing = NULL;
    const Spelling *spelling = settings->recipe->conversion->spellings;
    for (; spelling->engine; spelling++) {
        if (has_all_engine_names(spelling, settings) &&
            !(missing = missing_name(spelling, settings))) {
            break;
        }
    }
    for (size_t i = 0; spelling->names[i]; i++) {
        Setting setting = {find_field(settings->recipe, spelling->names[i]), .is_default = true};
        if (spelling->defaults[i] && !settings_find(settings, setting.field) &&
            field_parse(setting.field, spelling->defaults[i], &setting.value, error)) {
            APPEND(settings->items, settings->count) = setting;
        }
    }
    return !missing || FAIL(error, "%s has no default; give it too", missing);
}

bool settings_complete(Settings *settings, Error *error) {
    const Recipe *recipe = settings->recipe;
    bool has_engine_names = false;
    for (size_t i = 0; i < settings->count; i++) {
        if (!check_setting(settings, i, error)) {
            return false;
        }
        has_engine_names = has_engine_names || is_engine_field(recipe, settings->items[i].field);
    }
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (field->role != ROLE_PARAMETER || settings_conflict_with(settings, field) ||
            !is_accompanied(settings, field)) {
            continue;
        }
        Value value;
        for (size_t item = 0; default_value(field, settings->dimensions, item, &value); item++) {
            APPEND(settings->items, settings->count) = (Setting){field, value, true};
        }
    }
    return !has_engine_names || add_engine_defaults(settings, error);
}

double settings_period(const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].field->flags & FIELD_PERIOD) {
            return settings->items[i].value.at[0];
        }
    }
    return 0;
}

double input_period(const Settings *settings, const Field *input) {
    return input->period > 0 ? input->period : settings_period(settings);
}

const Setting *settings_find(const Settings *settings, const Field *field) {
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].field == field) {
            return &settings->items[i];
        }
    }
    return NULL;
}

static const Setting *by_index(const Settings *settings, size_t index) {
    assert(index < settings->recipe->field_count);
    const Field *field = &settings->recipe->fields[index];
    const Setting *setting = settings_find(settings, field);
    return setting || !field->otherwise
               ? setting
               : settings_find(settings, find_field(settings->recipe, field->otherwise));
}

bool has(const Settings *settings, size_t index) {
    return by_index(settings, index) != NULL;
}

bool was_given(const Settings *settings, size_t index) {
    const Setting *setting = by_index(settings, index);
    return setting && !setting->is_default;
}

double number(const Settings *settings, size_t index) {
    const Setting *setting = by_index(settings, index);
    return setting ? setting->value.at[0] : 0;
}

void vector(const Settings *settings, size_t index, double *numbers) {
    const Setting *setting = by_index(settings, index);
    if (!setting) {
        return;
    }
    bool fills = setting->field->flags & FIELD_PER_AXIS && setting->value.count == 1;
    for (int i = 0; i < (fills ? settings->dimensions : setting->value.count); i++) {
        numbers[i] = value_on_axis(setting->value, i);
    }
}
