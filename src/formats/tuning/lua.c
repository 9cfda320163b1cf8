/* A plain Lua table: what is assigned or returned at the top of the file. Nothing is run, so
 * functions and conditions are passed over, and a value that is computed stays text. */
#include "base/text.h"
#include "formats/tuning/tree.h"

#include <string.h>

static const Dialect lua = {"--", "=", .is_lua = true};

/* An expression ends with its line, unless an operator carries it on. */
static Piece scan_expression(const char *at) {
    Piece whole = scan_piece(&lua, skip_space(&lua, at), "\n;");
    while (whole.is_closed && *whole.stop == '\n' && whole.end > whole.start) {
        const char *next = skip_space(&lua, whole.stop);
        if (!*next || !(strchr("+-*/^%", *next) || strchr("+-*/^%", whole.end[-1]) ||
                        starts_with(next, "or ") || starts_with(next, "and "))) {
            break;
        }
        Piece more = scan_piece(&lua, next, "\n;");
        whole = (Piece){whole.start, more.end, more.stop, more.is_closed};
    }
    return whole;
}

bool read_lua(Reader *reader, Node *root) {
    reader->dialect = &lua;
    for (const char *at = reader->file->text; *(at = skip_space(&lua, at));) {
        bool returns = starts_with(at, "return") && at[6] && strchr(" \t\n{", at[6]);
        Piece name = scan_piece(&lua, starts_with(at, "local ") ? at + 6 : at, "=\n;");
        Piece value = returns             ? scan_expression(at + 6)
                      : *name.stop == '=' ? scan_expression(name.stop + 1)
                                          : name;
        if (!value.is_closed) {
            return reader_fail(reader, at,
                               "a quote, a bracket or a block that starts here is never closed");
        }
        if (returns ? *value.start == '{' : *name.stop == '=') {
            Node *node = returns ? root : node_add(reader, root, piece_text(&lua, name), at);
            if (!read_value(reader, node, value, 0)) {
                return false;
            }
        }
        at = value.stop + (*value.stop != '\0');
    }
    return true;
}
