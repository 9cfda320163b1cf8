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
    const Spelling *spelling = spelling_of(recipe, a);
    return !spelling || spelling != spelling_of(recipe, b);
}

Words settings_words(const Settings *settings) {
    WordList words = word_list();
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *item = &settings->items[i];
        list_add(&words, format("%s=%s", item->field->name, value_text(item->field, item->value)));
    }
    return words.words;
}

bool settings_conflict_with(const Settings *settings, const Field *field) {
    for (size_t i = 0; i < settings->count; i++) {
        if (fields_conflict(settings->recipe, settings->items[i].field, field)) {
            return true;
        }
    }
    return false;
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
                        spelling_of(settings->recipe, earlier) ||
                                spelling_of(settings->recipe, field)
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

bool settings_complete(Settings *settings, Error *error) {
    for (size_t i = 0; i < settings->count; i++) {
        if (!check_setting(settings, i, error)) {
            return false;
        }
    }
    const Field *field = NULL;
    for (size_t i = 0; (field = recipe_field(settings->recipe, i)); i++) {
        if (field->role != ROLE_PARAMETER || settings_conflict_with(settings, field) ||
            !is_accompanied(settings, field)) {
            continue;
        }
        Value value;
        for (size_t item = 0; default_value(field, settings->dimensions, item, &value); item++) {
            APPEND(settings->items, settings->count) = (Setting){field, value, true};
        }
    }
    return true;
}

double settings_period(const Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].field->flags & FIELD_PERIOD) {
            return settings->items[i].value.at[0];
        }
    }
    return 0;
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
    return settings_find(settings, &settings->recipe->fields[index]);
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
