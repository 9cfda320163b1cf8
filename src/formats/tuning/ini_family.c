/* INI and its kin: TOML, Godot's resources and scenes, and Unreal's settings. A value is the rest
 * of its line, unless it opens a quote or a bracket that closes at the end of a later one. */
#include "base/memory.h"
#include "base/names.h"
#include "formats/ini.h"
#include "formats/tuning/keys.h"
#include "formats/tuning/tree.h"

#include <string.h>

static const Dialect ini = {"#", "=:", .raw_quotes = true};

/* TOML's [[name]] is one more item of a list, so each name has a count. */
typedef struct {
    WordList names;
    NameIndex index;
    size_t *counts;
} Repeats;

static const char *numbered(Repeats *repeats, const char *name) {
    int found = name_index_find(repeats->index, repeats->names.words, name);
    size_t count = repeats->names.count;
    if (found < 0) {
        APPEND(repeats->counts, count) = 0;
        list_add(&repeats->names, name);
        name_index_add(&repeats->index, repeats->names.words);
    }
    return format("%s.%zu", name, repeats->counts[found < 0 ? count - 1 : (size_t)found]++);
}

/* TOML groups digits with underscores. */
static const char *without_underscores(const char *text) {
    bool is_number = is_digit(text[strspn(text, "+-")]) && !text[strspn(text, "0123456789_.eE+-")];
    return is_number && strchr(text, '_') ? join(split(text, '_'), "") : text;
}

/* Returns where the entry's last line ends, or null on failure. */
static const char *read_entry(Reader *reader, Node *section, const char *at, size_t used) {
    const char *equals = memchr(at, '=', used) ? memchr(at, '=', used) : memchr(at, ':', used);
    Node *node =
        node_add(reader, section, unquoted(trimmed(at, equals ? (size_t)(equals - at) : used)), at);
    if (!equals) {
        node->is_stray = true;
        return at + strcspn(at, "\n");
    }
    const char *start = equals + 1 + strspn(equals + 1, " \t");
    Piece group = scan_group(&ini, start);
    const char *after = group.stop + strspn(group.stop, " \t");
    size_t left = strcspn(after, "\n");
    if (group.is_closed && length_before_comment(after, left) == 0) {
        return read_value(reader, node, group, 0) ? after + left : NULL;
    }
    node->text =
        without_underscores(unquoted(trimmed(equals + 1, used - (size_t)(equals + 1 - at))));
    return at + strcspn(at, "\n");
}

bool read_ini(Reader *reader, Node *root) {
    Repeats repeats = {word_list(), name_index_new(), NEW_ARRAY()};
    Node *section = root;
    reader->dialect = &ini;
    if (!file_check_lines(reader->file, reader->error)) {
        return false;
    }
    for (const char *at = reader->file->text; *(at += strspn(at, " \t\n"));) {
        size_t length = strcspn(at, "\n");
        size_t used = length_before_comment(at, length);
        if (used > 0 && *at != '[') {
            at = read_entry(reader, section, at, used);
            if (!at) {
                return false;
            }
            continue;
        }
        const char *text = trimmed(at, used);
        if (used > 0 && !ends_with(text, "]")) {
            return reader_fail(
                reader, at,
                format("%s has no ] at its end; a section is written [name]", quoted(text)));
        }
        if (used > 0) {
            size_t brackets = starts_with(text, "[[") && ends_with(text, "]]") ? 2 : 1;
            const char *name = section_name(trimmed(text + brackets, strlen(text) - 2 * brackets));
            section = node_add(reader, root, brackets == 2 ? numbered(&repeats, name) : name, at);
            section->is_section = true;
        }
        at += length;
    }
    return true;
}
