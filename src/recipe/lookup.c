#include "recipe/lookup.h"

#include "base/names.h"

#include <string.h>

bool is_engine_field(const Recipe *recipe, const Field *field) {
    const Conversion *conversion = recipe->conversion;
    for (size_t i = 0; conversion && i < conversion->engine_field_count; i++) {
        if (field == &conversion->engine_fields[i]) {
            return true;
        }
    }
    return false;
}

bool spelling_has(const Spelling *spelling, const char *name) {
    for (const char *const *part = spelling->names; *part; part++) {
        if (same_name(*part, name)) {
            return true;
        }
    }
    return false;
}

const char *why_no_spelling(const char *name) {
    return same_name(split(name, '.').items[0], "svelte")
               ? "Svelte's spring has no frequency or damping ratio: it changes with the frame "
                 "rate. With stiffness 0.1 and damping 0.25 it overshoots by 38% at 30 Hz, and by "
                 "0.7% at 240 Hz. Record it at one rate, and use settle fit spring --against FILE"
               : NULL;
}

Words column_names(const Recipe *recipe) {
    WordList names = word_list();
    for (size_t i = 0; i < recipe->column_count; i++) {
        list_add(&names, recipe->columns[i].name);
    }
    return names.words;
}

static Words method_names(const Recipe *recipe) {
    WordList names = word_list();
    for (size_t i = 0; i < recipe->method_count; i++) {
        list_add(&names, recipe->methods[i].name);
    }
    return names.words;
}

const Field *recipe_field(const Recipe *recipe, size_t index) {
    if (index < recipe->field_count) {
        return &recipe->fields[index];
    }
    index -= recipe->field_count;
    const Conversion *conversion = recipe->conversion;
    return conversion && index < conversion->engine_field_count ? &conversion->engine_fields[index]
                                                                : NULL;
}

/* A game's rule may have both v and V, so the very same letters come first. */
const Field *find_field(const Recipe *recipe, const char *name) {
    const Field *alike = NULL;
    const Field *field = NULL;
    for (size_t i = 0; (field = recipe_field(recipe, i)); i++) {
        if (strcmp(field->name, name) == 0) {
            return field;
        }
    }
    for (size_t i = 0; (alike = recipe_field(recipe, i)) && !same_name(alike->name, name); i++) {
    }
    return alike;
}

const Method *method_of_kind(const Recipe *recipe, MethodKind kind) {
    for (size_t i = 0; i < recipe->method_count; i++) {
        if (recipe->methods[i].kind == kind) {
            return &recipe->methods[i];
        }
    }
    return NULL;
}

bool require_field(const Recipe *recipe, const char *name, const Field **field, Error *error) {
    *field = find_field(recipe, name);
    if (*field || why_no_spelling(name)) {
        return *field || FAIL(error, "%s", why_no_spelling(name));
    }
    WordList names = word_list();
    for (size_t i = 0; recipe_field(recipe, i); i++) {
        list_add(&names, recipe_field(recipe, i)->name);
    }
    const char *nearest = nearest_name(names.words, name);
    for (size_t i = 0; !nearest && i < names.count; i++) { /* an engine's name without the engine */
        nearest = ends_with(names.items[i], format(".%s", name)) ? names.items[i] : NULL;
    }
    return FAIL(
        error, "%s has no parameter or input %s; %s", recipe->name, quoted(name),
        nearest ? format("did you mean %s?", nearest)
                : format("it takes %s", listed((Words){names.items, recipe->field_count}, "and")));
}

bool require_method(const Recipe *recipe, const char *name, const Method **method, Error *error) {
    Words names = method_names(recipe);
    int index = find_name(names, name);
    if (index < 0) {
        return FAIL(error, "%s has no method %s; %s", recipe->name, quoted(name),
                    name_hint(names, name));
    }
    *method = &recipe->methods[index];
    return true;
}
