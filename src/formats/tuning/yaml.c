/* YAML, which nests by indentation. Aliases and merges are not followed, so they stay text. */
#include "base/memory.h"
#include "base/text.h"
#include "formats/ini.h"
#include "formats/tuning/tree.h"

#include <stdlib.h>
#include <string.h>

static const Dialect yaml = {"#", ":", .raw_quotes = true};

/* The tables and lists that are open, from the document inward. */
typedef struct {
    Node *nodes[MAX_DEPTH + 1];
    long indents[MAX_DEPTH +
                 1]; /* doubled, and one more for an item: a list may stand level with its key */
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

/* Unity saves a property Lag as <Lag>k__BackingField. */
static const char *key_name(const char *start, const char *colon) {
    const char *name = unquoted(trimmed(start, (size_t)(colon - start)));
    return *name == '<' && ends_with(name, ">k__BackingField")
               ? copy_text(name + 1, strcspn(name, ">") - 1)
               : name;
}

static Node *open_node(Reader *reader, Nest *nest, long indent, const char *key, const char *at) {
    while (nest->depth > 0 && nest->indents[nest->depth] >= indent) {
        nest->depth--;
    }
    if (!check_depth(reader, at, nest->depth)) {
        return NULL;
    }
    Node *node = node_add(reader, nest->nodes[nest->depth], key, at);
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
            return reader_fail(reader, start,
                               "a quote or a bracket that starts here is never closed");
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
    return read_value(reader, node, piece, nest->depth);
}

static bool read_line(Reader *reader, Nest *nest, const char **at) {
    const char *line = *at;
    const char *rest = line + strspn(line, " \t");
    for (; is_mark(rest, '-'); rest += 1 + strspn(rest + 1, " \t")) {
        if (!open_node(reader, nest, 2 * (rest - line) + 1, NULL, rest)) {
            return false;
        }
    }
    const char *colon = *rest && *rest != '#' ? find_colon(rest) : NULL;
    if (colon && !open_node(reader, nest, 2 * (rest - line), key_name(rest, colon), rest)) {
        return false;
    }
    rest = colon ? colon + 1 + strspn(colon + 1, " \t") : rest;
    while (*rest == '&' || *rest == '!') { /* an anchor or a tag */
        rest += strcspn(rest, " \t\n");
        rest += strspn(rest, " \t");
    }
    if (strchr("\n#", *rest)) {
        *at = next_line(rest);
        return true;
    }
    if (nest->nodes[nest->depth]->first) {
        return reader_fail(reader, rest, "expected KEY: VALUE, with a blank after the colon");
    }
    *at = rest;
    return read_scalar(reader, nest, at);
}

static const Node *child(const Node *node, const char *key) {
    const Node *found = node ? node->first : NULL;
    while (found && !(found->key && strcmp(found->key, key) == 0)) {
        found = found->next;
    }
    return found;
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const Node *)a)->key, ((const Node *)b)->key);
}

/* A document of Unity's is known by its id. Put the name of its object after that, for people. */
static void name_documents(Node *root) {
    Node *sorted = NEW_ARRAY();
    size_t count = 0;
    for (const Node *document = root->first; document; document = document->next) {
        if (*document->key) {
            APPEND(sorted, count) = *document;
        }
    }
    qsort(sorted, count, sizeof *sorted, by_key);
    for (Node *document = root->first; document; document = document->next) {
        const Node *id = child(child(document->first, "m_GameObject"), "fileID");
        const Node *owner = id && id->text ? bsearch(&(Node){.key = id->text}, sorted, count,
                                                     sizeof *sorted, by_key)
                                           : NULL;
        const Node *name = child((owner ? owner : document)->first, "m_Name");
        if (*document->key && name && name->text && *name->text) {
            document->key = format("%s.%s", document->key, name->text);
        }
    }
}

bool read_yaml(Reader *reader, Node *root) {
    Nest nest = {{node_add(reader, root, "", reader->file->text)}, {-1}, 0};
    reader->dialect = &yaml;
    for (const char *at = reader->file->text; *at;) {
        if (starts_with(at, "---")) {
            const char *anchor = at + strcspn(at, "&\n");
            const char *id =
                *anchor == '&' ? copy_text(anchor + 1, strcspn(anchor + 1, " \n")) : "";
            nest = (Nest){{node_add(reader, root, id, at)}, {-1}, 0};
        }
        if (*at == '%' || starts_with(at, "---") || starts_with(at, "...")) {
            at = next_line(at);
        } else if (!read_line(reader, &nest, &at)) {
            return false;
        }
    }
    name_documents(root);
    return true;
}
