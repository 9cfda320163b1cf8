#include "request/tuning.h"

#include "base/names.h"
#include "formats/tuning/families.h"
#include "formats/tuning/units.h"
#include "recipe/lookup.h"
#include "request/picks.h"

#include <string.h>

enum { MOST_HINTS = 5000 };

/* Whether it counts when a whole section is read. */
static bool is_setting(const Key *key) {
    return !holds_keys(key) && !key->is_incidental;
}

static Words section_names(const Keys *keys) {
    WordList names = word_list();
    for (size_t i = 0; i < keys->count && names.count < MOST_HINTS; i++) {
        const char *section = keys->items[i].section;
        if (*section && is_setting(&keys->items[i]) &&
            (i == 0 || section != keys->items[i - 1].section || !is_setting(&keys->items[i - 1])) &&
            find_name(names.words, section) < 0) {
            list_add(&names, section);
        }
    }
    return names.words;
}

bool tuning_open(const Request *request, Tuning *tuning, Error *error) {
    File file;
    const char *section = request->tuning_section ? section_name(request->tuning_section) : NULL;
    *tuning = (Tuning){.section = section};
    if (!request->tuning_file) {
        return !tuning->section || FAIL(error, "--section needs a file; add --params FILE");
    }
    if (request->tuning) {
        *tuning = *request->tuning;
        tuning->section = section;
        return true;
    }
    return file_read(path_in(request->folder, request->tuning_file), &file, error) &&
           keys_parse(&file, &tuning->keys, error);
}

static KeyIndex index_of(Tuning *tuning) {
    if (!tuning->index.items) {
        tuning->index = index_keys(&tuning->keys);
    }
    return tuning->index;
}

static void record_taken(const Tuning *tuning, const Key *key, const Field *field) {
    if (tuning->taken) {
        const char *unit = key->unit ? known_unit(key->unit) : NULL;
        APPEND(tuning->taken->items, tuning->taken->count) =
            (Taken){dotted(key->section, key->key), key->key,
                    format("%s%s", key->value, unit ? unit : ""), field};
    }
}

bool tuning_parse(Tuning *tuning, const Field *field, const char *text, Value *value,
                  Error *error) {
    PickFormulas formulas;
    if (!strchr(text, '@')) {
        return field_parse(field, text, value, error);
    }
    if (!tuning->keys.name) {
        return FAIL(error, "%s=%s picks a key from a file; add --params FILE", field->name, text);
    }
    Picker picker = {&tuning->keys, index_of(tuning), tuning->section ? tuning->section : ""};
    tuning->picked = true;
    if (!formulas_parse(&picker, text, &formulas, error)) {
        return FAIL_AT(error, starts_with(error->text, tuning->keys.name) ? NULL : field->name);
    }
    for (const PickFormula *formula = formulas.items; formula < formulas.items + formulas.count;
         formula++) {
        for (size_t i = 0; i < formula->count; i++) {
            record_taken(tuning, &formula->picks[i].key, field);
        }
    }
    return value_of_picks(&tuning->keys, formulas, text, field, value, error);
}

static bool has_section(Tuning *tuning, const char *section) {
    KeyIndex candidates = keys_under(index_of(tuning), section);
    for (size_t i = 0; i < candidates.count; i++) {
        if (same_name(tuning->keys.items[candidates.items[i].key].section, section)) {
            return true;
        }
    }
    return false;
}

/* With no --section, a file must leave no doubt: it has no sections, or is all one. */
static bool choose_section(Tuning *tuning, const char **section, Error *error) {
    const Keys *keys = &tuning->keys;
    size_t first = 0;
    while (first < keys->count && !is_setting(&keys->items[first])) {
        first++;
    }
    if (first == keys->count) {
        return FAIL(error, "%s: found no keys in it", keys->name);
    }
    *section = tuning->section ? tuning->section : keys->items[first].section;
    for (size_t i = 0; i < keys->count && !tuning->section; i++) {
        if (is_setting(&keys->items[i]) && !same_name(keys->items[i].section, *section)) {
            return FAIL(error,
                        "%s: not all of its keys are in one section; choose %s with --section, or "
                        "pick keys with "
                        "NAME=@section.key",
                        keys->name, listed(section_names(keys), "or"));
        }
    }
    return !**section || has_section(tuning, *section) ||
           FAIL(error, "%s: there is no section %s with keys in it; %s", keys->name,
                quoted(*section), name_hint(section_names(keys), *section));
}

static bool take_key(const Tuning *tuning, const Key *key, const char *name, Settings *settings,
                     Error *error) {
    const Keys *keys = &tuning->keys;
    const char *place = file_place(keys->name, key->line);
    const Field *field = NULL;
    Value value;
    if (!key->value) {
        return FAIL(error, "%s: got %s, expected KEY = VALUE", place, quoted(key->key));
    }
    if (!require_field(settings->recipe, name, &field, error)) {
        return FAIL(error, "%s: %s\n  To use a game's own names, pick its keys: NAME=@%s", place,
                    error->text, dotted(key->section, key->key));
    }
    for (size_t i = 0; i < settings->count; i++) {
        const Field *earlier = settings->items[i].field;
        if (fields_conflict(settings->recipe, earlier, field) &&
            (field->shape != SHAPE_LIST || i == MAX_LIST * 2)) {
            return FAIL(error, "%s: %s sets what %s has set already; keep one", place, field->name,
                        earlier->name);
        }
    }
    if (!check_settled(keys, key, error) || !value_of_key(keys, key, field, &value, error)) {
        return false;
    }
    record_taken(tuning, key, field);
    settings_add(settings, field, value);
    return true;
}

/* What follows `section` in a dotted path, which may be nothing; null if it is not within it. */
static const char *path_below(const char *path, const char *section) {
    MemoryMark mark = memory_mark();
    const char *dot = *section ? strchr(path, '.') : NULL;
    while (dot && !same_name(copy_text(path, (size_t)(dot - path)), section)) {
        dot = strchr(dot + 1, '.');
    }
    memory_release(mark);
    return dot ? dot + 1 : same_name(path, section) ? "" : NULL;
}

bool tuning_settings(Tuning *tuning, Settings *settings, Error *error) {
    const Keys *keys = &tuning->keys;
    const char *section = NULL;
    if (!keys->name || tuning->picked) {
        return true;
    }
    if (!choose_section(tuning, &section, error)) {
        return false;
    }
    /* What is nested in the section is read too, so that a stray key there is not lost. */
    KeyIndex starts = keys_under(index_of(tuning), section);
    for (const KeyEntry *start = starts.items; start < starts.items + starts.count; start++) {
        const char *below = starts_section(keys, start->key)
                                ? path_below(keys->items[start->key].section, section)
                                : NULL;
        for (size_t i = start->key;
             below && i < keys->count && (i == start->key || !starts_section(keys, i)); i++) {
            const Key *key = &keys->items[i];
            if (is_setting(key) &&
                !take_key(tuning, key, dotted(below, key->key), settings, error)) {
                return false;
            }
        }
    }
    return true;
}
