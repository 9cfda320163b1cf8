#include "request/tuning.h"

#include "base/names.h"
#include "formats/tuning/pick.h"
#include "recipe/lookup.h"

#include <string.h>

enum { MOST_HINTS = 5000 };

static Words section_names(const Keys *keys) {
    WordList names = word_list();
    for (size_t i = 0; i < keys->count && names.count < MOST_HINTS; i++) {
        const char *section = keys->items[i].section;
        if (*section && (i == 0 || section != keys->items[i - 1].section) &&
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
        APPEND(tuning->taken->items, tuning->taken->count) =
            (Taken){dotted(key->section, key->key), key->key, key->value, field};
    }
}

/* Games write 0.3f, (1, 2) and [1, 2]. A value's own unit beats the one that was named. */
static bool parse_key(const Keys *keys, const Key *key, const Field *field, const char *unit,
                      Value *value, Error *error) {
    const char *text = vector_inside(key->value);
    WordList parts = copy_words(split(text, ','));
    for (size_t i = 0; field->shape != SHAPE_CHOICE && i < parts.count; i++) {
        double number = 0;
        const char *rest = scan_number(parts.items[i], &number);
        bool is_float = rest && same_name(rest, "f");
        bool has_unit = rest && *rest && *rest != '/' && !is_float;
        int length = (int)strlen(parts.items[i]) - is_float;
        parts.items[i] = format("%.*s%s", length, parts.items[i], has_unit ? "" : unit);
    }
    return field_parse(field,
                       parts.count > 1 && field->shape == SHAPE_SCALAR ? text
                                                                       : join(parts.words, ","),
                       value, error) ||
           FAIL_AT(error, file_place(keys->name, key->line));
}

bool tuning_pick(Tuning *tuning, const Field *field, const char *reference, Value *value,
                 Error *error) {
    static const char *units[] = {"s", "ms", "us", "Hz", "deg", "rad", "%"};
    const Keys *keys = &tuning->keys;
    if (!keys->name) {
        return FAIL(error, "%s=@%s picks a key from a file; add --params FILE", field->name,
                    reference);
    }
    const char *colon = strrchr(reference, ':');
    colon = colon && strchr(colon, '.') ? NULL : colon; /* a part of the path, as in :root.--lag */
    if (colon && find_name(WORDS_OF(units), colon + 1) < 0) {
        return FAIL(error, "%s: %s is not a unit; expected %s", field->name, quoted(colon + 1),
                    listed(WORDS_OF(units), "or"));
    }
    const char *path = colon ? copy_text(reference, (size_t)(colon - reference)) : reference;
    Key found;
    tuning->picked = true;
    if (!pick_key(keys, index_of(tuning), tuning->section ? tuning->section : "", path, &found,
                  error)) {
        return false;
    }
    record_taken(tuning, &found, field);
    return parse_key(keys, &found, field, colon ? colon + 1 : "", value, error);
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
    if (keys->count == 0) {
        return FAIL(error, "%s: found no keys in it", keys->name);
    }
    *section = tuning->section ? tuning->section : keys->items[0].section;
    for (size_t i = 0; i < keys->count && !tuning->section; i++) {
        if (!same_name(keys->items[i].section, *section)) {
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
    if (!parse_key(keys, key, field, "", &value, error)) {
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
            if (!take_key(tuning, key, dotted(below, key->key), settings, error)) {
                return false;
            }
        }
    }
    return true;
}
