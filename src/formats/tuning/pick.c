#include "formats/tuning/pick.h"

#include "base/memory.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HINTS = 5000, MOST_SHOWN = 6 };

typedef struct {
    Key *items;
    size_t count;
} Matches;

static const char *path_of(const Key *key) {
    return dotted(key->section, key->key);
}

static const char *last_part(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot + 1 : path;
}

/* Whether the wanted parts are among the labels, in order. */
static bool are_labels(Words wanted, Words labels) {
    size_t found = 0;
    for (size_t i = 0; i < labels.count && found < wanted.count; i++) {
        found += same_name(labels.items[i], wanted.items[found]);
    }
    return found == wanted.count;
}

/* Unity's labels are for people to choose by, so a pick may give any of them and then the last
 * parts of a field's path. An override needs all of that path, since a shorter one may be another
 * field of the prefab. */
static bool fits(const Key *key, Words wanted, bool is_whole) {
    MemoryMark mark = memory_mark();
    Words parts = split(path_of(key), '.');
    Words labels = {parts.items, is_whole ? 0 : key->labels};
    bool found = false;
    for (size_t same = 1;
         !found && same <= parts.count && same <= wanted.count &&
         same_name(parts.items[parts.count - same], wanted.items[wanted.count - same]);
         same++) {
        labels.count = labels.count < parts.count - same ? labels.count : parts.count - same;
        found = are_labels((Words){wanted.items, wanted.count - same}, labels) &&
                (!is_whole || same == parts.count) &&
                (!key->is_override || same + key->labels >= parts.count);
    }
    memory_release(mark);
    return found;
}

/* Makes the key one part of its list: x, y, z or w of a short one, or any by its number. */
static bool take_part(Key *key, const char *name) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    if (key->first_item < 0) {
        return false;
    }
    Words parts = split(key->value, ',');
    bool is_number = *name && !name[strspn(name, "0123456789")];
    long index = is_number ? strtol(name, NULL, 10) - key->first_item
                 : parts.count > 1 && parts.count <= COUNT(axes) ? find_name(WORDS_OF(axes), name)
                                                                 : -1;
    if (index < 0 || (size_t)index >= parts.count) {
        return false;
    }
    key->value = parts.items[index];
    key->key = format("%s.%s", key->key, lower_case(name));
    return true;
}

/* Gathers the keys at `path`; or, unless `part` is null, that part of the lists there. */
static void gather(Matches *matches, const Picker *picker, const char *path, const char *part,
                   bool is_whole) {
    KeyIndex candidates =
        is_whole ? keys_under(picker->index, path) : keys_ending(picker->index, path);
    Words wanted = split(path, '.');
    for (size_t i = 0; i < candidates.count; i++) {
        Key key = picker->keys->items[candidates.items[i].key];
        if ((key.value || key.kind == KEY_OF_TABLE) && fits(&key, wanted, is_whole) &&
            (!part || take_part(&key, part))) {
            APPEND(matches->items, matches->count) = key;
        }
    }
}

static Matches look(const Picker *picker, const char *path, bool is_whole) {
    Matches matches = {NEW_ARRAY(), 0};
    const char *part = last_part(path);
    gather(&matches, picker, path, NULL, is_whole);
    if (part > path) {
        gather(&matches, picker, copy_text(path, (size_t)(part - 1 - path)), part, is_whole);
    }
    return matches;
}

/* If the path starts with a name from the top of the file, it is meant from there. Were its end
 * looked for elsewhere, a key that is left at its default would give a namesake's value. */
static bool starts_at_top(const Picker *picker, const char *path) {
    const char *head = copy_text(path, strcspn(path, "."));
    KeyIndex candidates = keys_under(picker->index, head);
    for (size_t i = 0; path[strlen(head)] && i < candidates.count; i++) {
        const Key *key = &picker->keys->items[candidates.items[i].key];
        if (key->labels == 0 && !key->is_incidental &&
            same_name(split(path_of(key), '.').items[0], head)) {
            return true;
        }
    }
    return false;
}

typedef bool Preference(const Matches *matches, size_t i, const char *path);

static bool is_deliberate(const Matches *matches, size_t i, const char *path) {
    (void)path;
    return !matches->items[i].is_incidental;
}

static bool is_spelled_alike(const Matches *matches, size_t i, const char *path) {
    return strcmp(last_part(matches->items[i].key), last_part(path)) == 0;
}

/* Not an alias of the first match, nor a table around the next, as in {gravity: {gravity: 9.8}}. */
static bool is_distinct(const Matches *matches, size_t i, const char *path) {
    (void)path;
    const Key *key = &matches->items[i];
    return !(i > 0 && key->origin && key->origin == matches->items->origin &&
             key->line == matches->items->line) &&
           !(!key->value && i + 1 < matches->count &&
             starts_with(path_of(key + 1), format("%s.", path_of(key))));
}

/* Keeps the matches that are preferred, if there are any. */
static void prefer(Matches *matches, Preference *preference, const char *path) {
    Matches kept = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < matches->count; i++) {
        if (preference(matches, i, path)) {
            APPEND(kept.items, kept.count) = matches->items[i];
        }
    }
    *matches = kept.count > 0 ? kept : *matches;
}

static const char *full_path(const Picker *picker, const char *path) {
    const char *dot = strrchr(path, '.');
    if (dot && strchr(path, '"')) { /* a section's whole header may stand in the path */
        path = dotted(section_name(copy_text(path, (size_t)(dot - path))), dot + 1);
    }
    return dotted(picker->section, path);
}

static Matches find_matches(const Picker *picker, const char *path) {
    Matches matches = look(picker, path, true);
    bool has_value = matches.count > 1 || (matches.count == 1 && matches.items->value);
    if (!has_value && !starts_at_top(picker, path)) {
        matches = look(picker, path, false);
    }
    prefer(&matches, is_deliberate, path);
    if (picker->keys->minds_case) {
        prefer(&matches, is_spelled_alike, path);
    }
    prefer(&matches, is_distinct, path);
    return matches;
}

bool any_key_fits(const Picker *picker, const char *path) {
    MemoryMark mark = memory_mark();
    bool found = find_matches(picker, full_path(picker, path)).count > 0;
    memory_release(mark);
    return found;
}

/* A few, for a message, and not the bookkeeping of Unity's overrides. */
static const char *some_keys(const Keys *keys, const char *within) {
    WordList names = word_list();
    for (size_t i = 0; i < keys->count && i < MOST_HINTS && names.count <= MOST_SHOWN; i++) {
        const Key *key = &keys->items[i];
        if (key->value && !key->is_incidental && !strstr(key->section, "PrefabInstance") &&
            starts_with(key->section, within)) {
            Words parts = split(path_of(key), '.');
            size_t labels = key->labels < parts.count ? key->labels : 0;
            Words field = {parts.items + labels, parts.count - labels};
            list_add(&names, names.count == MOST_SHOWN ? "others" : join(field, "."));
        }
    }
    return listed(names.words, "and");
}

static bool no_such_key(const Keys *keys, const char *path, Error *error) {
    WordList paths = word_list();
    WordList names = word_list();
    WordList namesakes = word_list();
    for (size_t i = 0; i < keys->count && i < MOST_HINTS; i++) {
        if (keys->items[i].value) {
            list_add(&paths, path_of(&keys->items[i]));
            list_add(&names, keys->items[i].key);
        }
        if (keys->items[i].value && namesakes.count < MOST_SHOWN &&
            same_name(keys->items[i].key, last_part(path))) {
            list_add(&namesakes, path_of(&keys->items[i]));
        }
    }
    const char *near =
        namesakes.count ? listed(namesakes.words, "or") : nearest_name(paths.words, path);
    const char *name = near ? NULL : nearest_name(names.words, last_part(path));
    near = name ? paths.items[find_name(names.words, name)] : near;
    const char *cause =
        strstr(keys->text, "m_Modifications:")
            ? "\n  What an instance does not override is in its prefab; pick it from that file"
        : starts_with(keys->text, "[gd_")
            ? "\n  Godot saves no value that is its script's default; pick that from the script"
            : "";
    return FAIL(error, "%s: there is no key %s; %s%s", keys->name, quoted(path),
                near ? format("did you mean %s?", near)
                     : format("its keys are %s", some_keys(keys, "")),
                cause);
}

static bool too_many_keys(const Keys *keys, Matches matches, const char *path, Error *error) {
    WordList paths = word_list();
    WordList places = word_list();
    for (const Key *key = matches.items;
         key < matches.items + matches.count && paths.count < MOST_SHOWN; key++) {
        list_add(&paths, path_of(key));
        list_add(&places, format("%s %s %s", file_place(keys->name, key->line),
                                 key->is_override ? "overrides a prefab's with" : "has",
                                 key->value ? quoted(key->value) : "a table"));
    }
    if (same_name(paths.items[0], paths.items[1])) {
        return FAIL(error, "%s: %s was set on line %zu already; keep one",
                    file_place(keys->name, matches.items[1].line), paths.items[0],
                    matches.items[0].line);
    }
    return FAIL(error, "%s: %s could be %s; give more of its path, or a --section\n  %s",
                keys->name, quoted(path), listed(paths.words, "or"), join(places.words, "\n  "));
}

bool pick_key(const Picker *picker, const char *path, Key *found, Error *error) {
    const Keys *keys = picker->keys;
    Matches matches = find_matches(picker, full_path(picker, path));
    if (matches.count != 1) {
        return matches.count ? too_many_keys(keys, matches, path, error)
                             : no_such_key(keys, full_path(picker, path), error);
    }
    *found = *matches.items;
    if (!found->value && !found->problem) {
        const char *inner = some_keys(keys, path_of(found));
        return FAIL(error, "%s: %s %s", file_place(keys->name, found->line), path_of(found),
                    strcmp(inner, "none") == 0
                        ? "has no value"
                        : format("is a table; pick one of its keys, which are %s", inner));
    }
    return check_settled(keys, found, error);
}
