/* CSS declarations, custom properties above all, and the variables of SCSS. Each rule's selector is
 * a key around its own. */
#include "base/text.h"
#include "formats/name_map.h"
#include "formats/tuning/pieces.h"

static const Dialect css = {NULL, ":", .c_comments = true};
static const Dialect scss = {"//", ":", .c_comments = true};

/* Leaves `at` on the brace that ends the block, or at the end of the file. */
static bool read_block(Reader *reader, Node *parent, const char **at, int depth) {
    const Dialect *dialect = ends_with(reader->file->name, ".scss") ? &scss : &css;
    while (*(*at = skip_space(dialect, *at)) && **at != '}') {
        Piece whole = scan_piece(dialect, *at, ";{");
        Piece name = scan_piece(dialect, *at, ":;{");
        size_t line = line_of(reader, *at);
        if (!whole.is_closed) {
            return never_closed(reader, *at);
        }
        *at = whole.stop + (*whole.stop && *whole.stop != '}');
        if (*whole.stop == '{') {
            Node *rule = node_add(parent, piece_text(dialect, whole), line);
            rule->kind = NODE_SECTION;
            if (!check_depth(reader, line, depth) || !read_block(reader, rule, at, depth + 1)) {
                return false;
            }
            *at += **at == '}';
        } else if (*name.stop == ':') {
            Node *node = node_add(parent, piece_text(dialect, name), line);
            if (!read_value(reader, dialect, node, scan_piece(dialect, name.stop + 1, ";!"),
                            depth)) {
                return false;
            }
        }
    }
    return true;
}

/* The variables of SCSS that are set within blocks. */
static void gather_nested(const Node *parent, NameMap *nested) {
    for (const Node *node = parent->first; node; node = node->next) {
        if (node->key && *node->key == '$') {
            name_map_add(nested, node->key, node->line);
        }
        gather_nested(node, nested);
    }
}

/* A block may set a variable of the file's top again, and which one wins is up to the compiler. */
static void mark_reassigned(const Reader *reader, Node *root) {
    NameMap nested = name_map_new();
    for (const Node *node = root->first; node; node = node->next) {
        gather_nested(node, &nested);
    }
    for (Node *node = root->first; node; node = node->next) {
        size_t line = name_map_get(&nested, node->key);
        node->problem =
            line ? format("is set again at %s", file_place(reader->file->name, line)) : NULL;
    }
}

bool read_css(Reader *reader, Node *root) {
    const char *at = reader->file->text;
    if (!read_block(reader, root, &at, 0)) {
        return false;
    }
    mark_reassigned(reader, root);
    return !*at || reader_fail(reader, line_of(reader, at), "this } closes nothing");
}
