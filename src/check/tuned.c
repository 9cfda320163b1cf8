#include "check/tuned.h"

#include "base/names.h"
#include "base/output.h"

#include <string.h>

static const char *one_line(const char *text) {
    return join(split(join(split(text, '\n'), " "), '\r'), " ");
}

/* One for each key, however often it was taken. The values of a list's key are joined. */
static TakenValues by_key(TakenValues taken) {
    TakenValues keys = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < taken.count; i++) {
        Taken own = {one_line(taken.items[i].path), one_line(taken.items[i].name),
                     one_line(taken.items[i].value), taken.items[i].field};
        size_t known = 0;
        while (known < keys.count && !same_name(keys.items[known].path, own.path)) {
            known++;
        }
        if (known == keys.count) {
            APPEND(keys.items, keys.count) = own;
        } else if (strcmp(keys.items[known].value, own.value) != 0) {
            keys.items[known].value = format("%s %s", keys.items[known].value, own.value);
        }
    }
    return keys;
}

const char *tuned_comments(TakenValues taken) {
    TakenValues keys = by_key(taken);
    Output comments = output_to_memory();
    for (size_t i = 0; i < keys.count; i++) {
        put_format(&comments, REMEMBERED "%s = %s\n", keys.items[i].path, keys.items[i].value);
    }
    return output_text(&comments);
}

static bool same_value(const char *a, const char *b) {
    double first = 0;
    double second = 0;
    return strcmp(a, b) == 0 ||
           (parse_number(a, &first) && parse_number(b, &second) && first == second);
}

/* A key goes by its own name, unless another has the same. */
static const char *short_name(TakenValues keys, const Taken *key) {
    for (const Taken *other = keys.items; other < keys.items + keys.count; other++) {
        if (other != key && same_name(other->name, key->name)) {
            return key->path;
        }
    }
    return key->name;
}

const char *tuned_changes(const Section *section, TakenValues taken) {
    TakenValues keys = by_key(taken);
    WordList changes = word_list();
    bool *is_used = allocate(section->remembered_count, sizeof *is_used);
    for (const Taken *key = keys.items; section->remembered_count && key < keys.items + keys.count;
         key++) {
        const char *was = "unused";
        for (size_t i = 0; i < section->remembered_count; i++) {
            if (same_name(section->remembered[i].path, key->path)) {
                was = section->remembered[i].value;
                is_used[i] = true;
            }
        }
        if (!same_value(was, key->value)) {
            list_add(&changes, format("%s: %s, now %s", short_name(keys, key), was, key->value));
        }
    }
    for (size_t i = 0; i < section->remembered_count; i++) {
        if (!is_used[i]) {
            list_add(&changes, format("%s: %s, now unused", section->remembered[i].path,
                                      section->remembered[i].value));
        }
    }
    return join(changes.words, "; ");
}
