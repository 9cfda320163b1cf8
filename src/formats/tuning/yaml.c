/* YAML, which nests by indentation. */
#include "base/text.h"
#include "formats/tuning/pieces.h"

#include <string.h>

static const Dialect yaml = {"#", ":", .raw_quotes = true};

/* The tables and lists that are open, from the document inward. */
typedef struct {
    Node *nodes[MAX_DEPTH + 1];
    /* Doubled, and one more for an item, since a list may be indented no further than its key. */
    long indents[MAX_DEPTH + 1];
    int depth;
} Nest;

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at != '\0');
}

/* Of a bare value, which ends with its line or at a comment. */
static size_t length_before_hash(const char *start) {
    size_t used = 0;
    for (size_t i = 0; start[i] && start[i] != '\n' && !(start[i] == '#' && i > used); i++) {
        used = is_blank(start[i]) ? used : i + 1;
    }
    return used;
}

static bool is_mark(const char *at, char mark) {
    return *at == mark && strchr(" \t\n", at[1]);
}

/* The colon after a key that starts at `at`, or null. */
static const char *find_colon(const char *at) {
    if (strchr("\"'", *at)) {
        at = scan_group(&yaml, at).end;
        return is_mark(at + strspn(at, " "), ':') ? at + strspn(at, " ") : NULL;
    }
    for (bool is_flow = strchr("{[", *at); !is_flow && *at && *at != '\n' && !starts_with(at, " #");
         at++) {
        if (is_mark(at, ':')) {
            return at;
        }
    }
    return NULL;
}

/* Past an anchor, as in &base, and a tag. A tag of the file's own may be a unit, as !ms is. */
static const char *read_properties(Node *node, const char *at) {
    while (*at == '&' || *at == '!') {
        size_t length = strcspn(at, " \t\n");
        if (node && at[1] != '!') {
            *(*at == '&' ? &node->anchor : &node->unit) = copy_text(at + 1, length - 1);
        }
        at += length + strspn(at + length, " \t");
    }
    return at;
}

static Node *open_node(Reader *reader, Nest *nest, long indent, const char *key, const char *at) {
    while (nest->depth > 0 && nest->indents[nest->depth] >= indent) {
        nest->depth--;
    }
    if (!check_depth(reader, line_of(reader, at), nest->depth)) {
        return NULL;
    }
    Node *node = node_add(nest->nodes[nest->depth], key, line_of(reader, at));
    nest->indents[++nest->depth] = indent;
    return nest->nodes[nest->depth] = node;
}

/* A value takes with it every line below that is indented further, whatever those look like. */
static bool read_scalar(Reader *reader, Nest *nest, const char **at) {
    const char *start = *at;
    Piece piece = {start, start + length_before_hash(start), start, true};
    if (strchr("\"'{[", *start)) {
        piece = scan_piece(&yaml, start, "\n");
        if (!piece.is_closed) {
            return never_closed(reader, start);
        }
    }
    *at = next_line(piece.end);
    for (const char *line = *at; *line; line = next_line(line)) {
        size_t indent = strspn(line, " \t");
        if (line[indent] && !strchr("\n#", line[indent])) {
            if (2 * (long)indent <= nest->indents[nest->depth] || nest->depth == 0) {
                break;
            }
            piece.end = line + strcspn(line, "\n");
            *at = next_line(line);
        }
    }
    Node *node = nest->nodes[nest->depth];
    nest->depth -= nest->depth > 0;
    return read_value(reader, &yaml, node, piece, nest->depth);
}

static Piece key_piece(const char *start, const char *colon) {
    while (colon > start && is_blank(colon[-1])) {
        colon--;
    }
    return (Piece){start, colon, colon, true};
}

static bool read_line(Reader *reader, Nest *nest, const char **at) {
    const char *line = *at;
    const char *rest = line + strspn(line, " \t");
    for (; is_mark(rest, '-'); rest += 1 + strspn(rest + 1, " \t")) {
        if (!open_node(reader, nest, 2 * (rest - line) + 1, NULL, rest)) {
            return false;
        }
    }
    const char *key = read_properties(NULL, rest);
    const char *colon = *key && *key != '#' ? find_colon(key) : NULL;
    if (colon && !open_node(reader, nest, 2 * (rest - line),
                            piece_text(&yaml, key_piece(key, colon)), rest)) {
        return false;
    }
    rest = read_properties(nest->nodes[nest->depth],
                           colon ? colon + 1 + strspn(colon + 1, " \t") : rest);
    if (strchr("\n#", *rest)) {
        *at = next_line(rest);
        return true;
    }
    if (nest->nodes[nest->depth]->first) {
        return reader_fail(reader, line_of(reader, rest),
                           "expected KEY: VALUE, with a blank after the colon");
    }
    *at = rest;
    return read_scalar(reader, nest, at);
}

bool read_yaml(Reader *reader, Node *root) {
    Nest nest = {{node_add(root, "", 1)}, {-1}, 0};
    for (const char *at = reader->file->text; *at;) {
        if (starts_with(at, "---")) {
            const char *anchor = at + strcspn(at, "&\n");
            const char *id =
                *anchor == '&' ? copy_text(anchor + 1, strcspn(anchor + 1, " \n")) : "";
            nest = (Nest){{node_add(root, id, line_of(reader, at))}, {-1}, 0};
        }
        if (*at == '%' || starts_with(at, "---") || starts_with(at, "...")) {
            at = next_line(at);
        } else if (!read_line(reader, &nest, &at)) {
            return false;
        }
    }
    label_unity_documents(root);
    follow_yaml_aliases(root);
    return true;
}
