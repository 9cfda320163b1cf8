#include "formats/tuning/pick.h"

#include "base/memory.h"
#include "base/names.h"

#include <string.h>

enum { MOST_HINTS = 5000, MOST_SHOWN = 6 };

typedef struct {
    const char *section, *path;
    bool is_whole; /* or else only the path's last parts are given */
    Key found[MOST_SHOWN];
    size_t count;
} Search;

static bool has_parts_at(Words parts, size_t first, Words wanted) {
    bool same = first + wanted.count <= parts.count;
    for (size_t i = 0; same && i < wanted.count; i++) {
        same = same_name(parts.items[first + i], wanted.items[i]);
    }
    return same;
}

static bool fits(const Search *search, const Key *key, const char *path) {
    MemoryMark mark = memory_mark();
    Words parts = split(dotted(key->section, key->key), '.');
    Words ending = split(path, '.');
    Words section = split(search->section, '.');
    size_t before = parts.count - ending.count;
    bool ends = parts.count >= ending.count && has_parts_at(parts, before, ending);
    bool is_within = search->is_whole ? before == 0 : !*search->section;
    for (size_t i = 0; ends && !search->is_whole && i + section.count <= before; i++) {
        is_within = is_within || has_parts_at(parts, i, section);
    }
    memory_release(mark);
    return key->value && ends && is_within;
}

/* Gathers the keys at `path`; or, unless `axis` is negative, that axis of the vectors there. */
static void gather(Search *search, const Keys *keys, KeyIndex index, const char *path, int axis) {
    KeyIndex candidates = search->is_whole ? keys_under(index, path) : keys_ending(index, path);
    for (size_t i = 0; i < candidates.count && search->count < MOST_SHOWN; i++) {
        Key key = keys->items[candidates.items[i].key];
        if (!fits(search, &key, path) ||
            (axis >= 0 && (!key.has_axes || (size_t)axis >= split(key.value, ',').count))) {
            continue;
        }
        if (axis >= 0) {
            key.value = split(key.value, ',').items[axis];
            key.key = format("%s.%c", key.key, "xyzw"[axis]);
        }
        search->found[search->count++] = key;
    }
}

static void look(Search *search, const Keys *keys, KeyIndex index) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    const char *path = search->is_whole ? dotted(search->section, search->path) : search->path;
    const char *dot = strrchr(path, '.');
    int axis = dot ? find_name(WORDS_OF(axes), dot + 1) : -1;
    gather(search, keys, index, path, -1);
    if (axis >= 0) {
        gather(search, keys, index, copy_text(path, (size_t)(dot - path)), axis);
    }
}

static bool no_such_key(const Keys *keys, const char *path, Error *error) {
    WordList paths = word_list();
    WordList names = word_list();
    for (size_t i = 0; i < keys->count && i < MOST_HINTS; i++) {
        list_add(&paths, dotted(keys->items[i].section, keys->items[i].key));
        list_add(&names, keys->items[i].key);
    }
    const char *dot = strrchr(path, '.');
    const char *near =
        nearest_name(paths.words, path) ? NULL : nearest_name(names.words, dot ? dot + 1 : path);
    return FAIL(error, "%s: there is no key %s; %s", keys->name, quoted(path),
                near ? format("did you mean %s?", paths.items[find_name(names.words, near)])
                     : name_hint(paths.words, path));
}

static bool too_many_keys(const Search *search, const Keys *keys, Error *error) {
    WordList paths = word_list();
    for (size_t i = 0; i < search->count; i++) {
        list_add(&paths, dotted(search->found[i].section, search->found[i].key));
    }
    if (same_name(paths.items[0], paths.items[1])) {
        return FAIL(error, "%s: %s was set on line %zu already; keep one",
                    file_place(keys->name, search->found[1].line), paths.items[0],
                    search->found[0].line);
    }
    return FAIL(error, "%s: %s could be %s; give more of its path, or a --section", keys->name,
                quoted(search->path), listed(paths.words, "or"));
}

bool pick_key(const Keys *keys, KeyIndex index, const char *section, const char *path, Key *found,
              Error *error) {
    const char *dot = strrchr(path, '.');
    if (dot && strchr(path, '"')) { /* a section's whole header may stand in the path */
        path = dotted(section_name(copy_text(path, (size_t)(dot - path))), dot + 1);
    }
    Search search = {section, path, .is_whole = true};
    look(&search, keys, index);
    if (search.count == 0) {
        search = (Search){section, path, .is_whole = false};
        look(&search, keys, index);
    }
    *found = search.found[0];
    return search.count == 1 || (search.count ? too_many_keys(&search, keys, error)
                                              : no_such_key(keys, dotted(section, path), error));
}
