#include "formats/tuning/keys.h"

#include "base/memory.h"
#include "base/names.h"
#include "formats/tuning/tree.h"

#include <string.h>

const char *dotted(const char *section, const char *key) {
    return *section ? format("%s.%s", section, key) : key;
}

static bool add_key(Keys *keys, Key key, Error *error) {
    if (keys->count == MAX_KEYS || strlen(key.section) > LONGEST_SECTION) {
        return FAIL(error, "%s: over the limit of a million keys, or of %d letters for a section",
                    file_place(keys->name, key.line), LONGEST_SECTION);
    }
    APPEND(keys->items, keys->count) = key;
    return true;
}

/* The value of name="value" or name=value in a header of Godot's, or null. */
static const char *attribute(const char *header, const char *name) {
    const char *at = strstr(header, format(" %s=", name));
    const char *value = at ? at + strlen(name) + 2 : NULL;
    return !value          ? NULL
           : *value == '"' ? copy_text(value + 1, strcspn(value + 1, "\""))
                           : copy_text(value, strcspn(value, " "));
}

const char *section_name(const char *header) {
    if (!strchr(header, '=')) {
        return strchr(header, '"') ? join(split(header, '"'), "") : header;
    }
    const char *name =
        attribute(header, "name") ? attribute(header, "name") : attribute(header, "id");
    const char *parent = attribute(header, "parent");
    return !name ? header
                 : dotted(parent && strcmp(parent, ".") != 0 ? join(split(parent, '/'), ".") : "",
                          name);
}

/* The parts of a plain list, or of a table such as {x: 1, y: 2}, which is how engines save a
 * vector. It has none if it is anything else. */
static bool find_parts(const Node *node, WordList *parts) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    const char *by_axis[COUNT(axes)] = {0};
    size_t named = 0;
    size_t count = 0;
    for (const Node *part = node->first; part; part = part->next, count++) {
        int axis = part->key ? find_name(WORDS_OF(axes), part->key) : -1;
        if (!part->text || node->is_section || (part->key && (axis < 0 || by_axis[axis]))) {
            return false;
        }
        by_axis[axis < 0 ? 0 : axis] = part->key ? part->text : by_axis[0];
        named += part->key != NULL;
    }
    *parts = word_list();
    for (const Node *part = node->first; part && (named == 0 || named == count);
         part = part->next) {
        const char *text = named ? by_axis[parts->count] : part->text;
        if (!text || named == 1) {
            return false;
        }
        list_add(parts, text);
    }
    return count > 0 && parts->count == count;
}

/* Each list within a list repeats the key. The tables within a list are numbered from 0. */
static bool add_node(Keys *keys, const char *section, const char *key, const Node *node,
                     Error *error) {
    WordList parts;
    if (node->text || node->is_stray || strlen(section) > LONGEST_SECTION) {
        return add_key(keys, (Key){section, key, node->text, node->line, false}, error);
    }
    if (*key && find_parts(node, &parts)) {
        return add_key(keys,
                       (Key){section, key, join(parts.words, ","), node->line,
                             parts.count > 1 && parts.count <= 4},
                       error);
    }
    const char *inside = *key ? dotted(section, key) : section;
    size_t index = 0;
    for (const Node *child = node->first; child; child = child->next) {
        bool repeats =
            !child->key && child->first && !child->first->key && find_parts(child, &parts);
        const char *name = repeats ? key : child->key ? child->key : format("%zu", index++);
        if (!add_node(keys, repeats ? section : inside, name, child, error)) {
            return false;
        }
    }
    return true;
}

typedef bool Family(Reader *reader, Node *root);

/* Whether a line is a key with nothing after its colon, above one that is indented. */
static bool has_nested_key(const char *text) {
    const char *colon = strstr(text, ":\n ");
    const char *line = colon;
    while (line && line > text && line[-1] != '\n') {
        line--;
    }
    return colon && strcspn(line, "=#;") > (size_t)(colon - line) && !strstr(text, "\n[") &&
           *text != '[';
}

/* By the file's ending, or failing that by how it starts. */
static Family *family_of(const File *file) {
    static const Dialect any = {"//", ":", .c_comments = true};
    static const struct {
        const char *ending;
        Family *family;
    } endings[] = {{".yaml", read_yaml}, {".yml", read_yaml}, {".lua", read_lua},
                   {".css", read_css},   {".scss", read_css}, {".toml", read_ini}};
    for (size_t i = 0; i < COUNT(endings); i++) {
        if (ends_with(file->name, endings[i].ending)) {
            return endings[i].family;
        }
    }
    const char *start = skip_space(&any, file->text);
    const char *second = *start ? skip_space(&any, start + 1) : start;
    if (*start == '{' ||
        (*start == '[' &&
         (*second == '{' || (*second == '[' && strchr("0123456789-.[{ \n\"", second[1]))))) {
        return read_json5;
    }
    if (starts_with(start, "%YAML") || starts_with(start, "---") || has_nested_key(start)) {
        return read_yaml;
    }
    if (starts_with(start, "local ") || starts_with(start, "return ") ||
        starts_with(start, "return{") || starts_with(start, "-- ") || starts_with(start, "--[")) {
        return read_lua;
    }
    return starts_with(start, ":root") ? read_css : read_ini;
}

bool keys_parse(const File *file, Keys *keys, Error *error) {
    Reader reader = {file, .error = error, .counted = file->text, .line = 1};
    Node root = {.line = 1};
    const char *start = file->text + strspn(file->text, " \t\n");
    *keys = (Keys){.name = file->name, .items = NEW_ARRAY()};
    if (*start == '<' && (ends_with(file->name, ".xml") || start[1] == '?' || strstr(start, "</") ||
                          strstr(start, "/>"))) {
        return FAIL(
            error,
            "%s: it is XML, which settle does not read; save the numbers as INI, JSON or YAML",
            file->name);
    }
    bool is_null = starts_with(start, "null") && !start[4 + strspn(start + 4, " \t\n")];
    if (!*start || is_null) {
        return FAIL(error, "%s: it %s, so it has no keys; check what wrote it", file->name,
                    is_null ? "holds only a JSON null" : "is empty");
    }
    return family_of(file)(&reader, &root) && add_node(keys, "", "", &root, error);
}
