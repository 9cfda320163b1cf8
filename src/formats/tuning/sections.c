/* INI and its kin: TOML, Godot's resources and scenes, and Unreal's settings. A value is the rest
 * of its line, unless it opens a quote or a bracket that closes at the end of a later one. */
#include "formats/ini.h"
#include "formats/name_map.h"
#include "formats/tuning/keys.h"
#include "formats/tuning/pieces.h"

#include <string.h>

static const Dialect ini = {"#", "=:", .raw_quotes = true, .triple_quotes = true};

/* TOML's [[name]] is one more item of a list; `lists` has their lengths. A heading within a list's
 * name belongs to its latest item: after two [[level]], [level.camera] is level.1.camera. */
static const char *numbered(NameMap *lists, const char *name, bool adds_item) {
    Words parts = split(name, '.');
    const char *path = "";
    for (size_t i = 0; i < parts.count; i++) {
        path = dotted(path, parts.items[i]);
        size_t length = name_map_get(lists, path);
        if (adds_item && i + 1 == parts.count) {
            name_map_set(lists, path, ++length);
        }
        path = length > 0 ? format("%s.%zu", path, length - 1) : path;
    }
    return path;
}

static Node *add_section(NameMap *lists, Node *root, IniLine line) {
    bool adds_item = *line.text == '[' && ends_with(line.text, "]");
    const char *name =
        section_name(adds_item ? trimmed(line.text + 1, strlen(line.text) - 2) : line.text);
    bool may_be_item = (adds_item || lists->names.count > 0) && strlen(name) <= LONGEST_SECTION;
    Node *section =
        node_add(root, may_be_item ? numbered(lists, name, adds_item) : name, line.number);
    section->kind = NODE_SECTION;
    return section;
}

static bool read_entry(Reader *reader, Node *section, IniLine line, IniCursor *cursor) {
    size_t length = strchr(line.text, '=') ? strcspn(line.text, "=") : strcspn(line.text, ":");
    bool is_update = length > 1 && line.text[length] && strchr("+-*/", line.text[length - 1]);
    Node *node = node_add(section, unquoted(trimmed(line.text, length - is_update)), line.number);
    if (!line.text[length]) {
        node->kind = NODE_STRAY;
        return true;
    }
    /* Unreal writes -Key=value to take a value away. */
    bool is_removal = *line.text == '-' && line.text[1] != '-';
    node->problem = is_update || is_removal ? "changes a value that is set elsewhere" : NULL;
    const char *start = line.start + length + 1;
    Piece group = scan_group(&ini, start + strspn(start, " \t"));
    const char *after = group.stop + strspn(group.stop, " \t");
    if (group.is_closed && length_before_comment(after, strcspn(after, "\n")) == 0) {
        ini_skip_to(cursor, after);
        return read_value(reader, &ini, node, group, 0);
    }
    node->text = unquoted(trimmed(line.text + length + 1, strlen(line.text + length + 1)));
    return true;
}

bool read_ini(Reader *reader, Node *root) {
    NameMap lists = name_map_new();
    IniCursor cursor;
    IniLine line;
    Node *section = root;
    bool is_read = ini_open(reader->file, &cursor, reader->error);
    while (is_read && (is_read = ini_next(&cursor, &line, reader->error)) && line.text) {
        if (line.is_section) {
            section = add_section(&lists, root, line);
        } else {
            is_read = read_entry(reader, section, line, &cursor);
        }
    }
    return is_read;
}
