#include "formats/tuning/tree.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static size_t line_of(Reader *reader, const char *at) {
    while (reader->counted != at) {
        if (reader->counted < at) {
            reader->line += *reader->counted++ == '\n';
        } else {
            reader->line -= *--reader->counted == '\n';
        }
    }
    return reader->line;
}

bool reader_fail(Reader *reader, const char *at, const char *problem) {
    return FAIL(reader->error, "%s: %s", file_place(reader->file->name, line_of(reader, at)),
                problem);
}

bool check_depth(Reader *reader, const char *at, int depth) {
    return depth < MAX_DEPTH ||
           reader_fail(reader, at, format("it nests past the limit of %d levels", MAX_DEPTH));
}

Node *node_add(Reader *reader, Node *parent, const char *key, const char *at) {
    Node *node = allocate(1, sizeof *node);
    *node = (Node){key, .line = line_of(reader, at)};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    return parent->last = node;
}

const char *piece_text(const Dialect *dialect, Piece piece) {
    size_t length = (size_t)(piece.end - piece.start);
    bool is_quoted = length >= 2 && strchr("\"'", *piece.start) &&
                     scan_group(dialect, piece.start).end == piece.end;
    char *text = is_quoted ? trimmed(piece.start + 1, length - 2) : copy_text(piece.start, length);
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (is_quoted && at[0] == '\\' && at[1] == 'u' &&
            strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
            unsigned code = (unsigned)strtoul(format("%.4s", at + 2), NULL, 16);
            end += utf8_write(end, code ? code : '?');
            at += 5;
        } else {
            at += is_quoted && *at == '\\' && at[1] && strchr("\\\"'/", at[1]);
            *end++ = *at;
        }
    }
    *end = '\0';
    return text;
}

/* The items between two brackets, each perhaps with a key. Lua writes a quoted key in brackets. */
static bool read_items(Reader *reader, Node *node, const char *at, const char *end, int depth) {
    const Dialect *dialect = reader->dialect;
    const char *separators = dialect->is_lua ? ",;" : ",";
    char stops[8];
    strcat(strcpy(stops, separators), dialect->assigns); // NOLINT(*strcpy): both are short
    while (at < end) {
        Piece item = scan_piece(dialect, at, stops);
        const char *key = NULL;
        if (*item.stop && strchr(dialect->assigns, *item.stop)) {
            bool in_brackets =
                item.end - item.start > 2 && *item.start == '[' && item.end[-1] == ']';
            key = piece_text(dialect, in_brackets ? scan_piece(dialect, item.start + 1, "") : item);
            item = scan_piece(dialect, item.stop + 1, separators);
        }
        if ((key || item.end > item.start) &&
            !read_value(reader, node_add(reader, node, key, item.start), item, depth + 1)) {
            return false;
        }
        at = item.stop + (*item.stop != '\0');
    }
    return true;
}

bool read_value(Reader *reader, Node *node, Piece piece, int depth) {
    Piece group = scan_group(reader->dialect, piece.start);
    bool is_group = group.is_closed && group.end == piece.end;
    const char *opener = is_group ? piece.start + strcspn(piece.start, "{[(\"'") : "\"";
    bool has_items = !strchr("\"'", *opener) &&
                     (opener == piece.start || names_a_vector(piece.start, opener, piece.end));
    if (has_items && !(reader->dialect->is_lua && *opener != '{' && opener == piece.start)) {
        return check_depth(reader, opener, depth) &&
               read_items(reader, node, opener + 1, piece.end - 1, depth);
    }
    node->text = piece_text(reader->dialect, piece);
    return !reader->dialect->is_strict || is_group ||
           (*node->text && !strpbrk(node->text, " \t\n\"")) ||
           reader_fail(reader, piece.start,
                       format("got %s, expected one value and then a comma", quoted(node->text)));
}
