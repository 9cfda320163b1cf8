/* CSS declarations, custom properties above all, and the variables of SCSS. Each rule's selector is
 * a key around its own. */
#include "base/text.h"
#include "formats/tuning/pieces.h"

static const Dialect css = {NULL, ":", .c_comments = true};
static const Dialect scss = {"//", ":", .c_comments = true};

/* A block may set a variable of the file's top again, and which one wins is up to the compiler. */
static void mark_reassigned(const Reader *reader, const Node *root, const Node *node) {
    Node *earlier = *node->key == '$' ? node_child(root, node->key) : NULL;
    if (earlier && earlier != node) {
        earlier->problem = format("is set again at %s", file_place(reader->file->name, node->line));
    }
}

/* Leaves `at` on the brace that ends the block, or at the end of the file. */
static bool read_block(Reader *reader, const Node *root, Node *parent, const char **at, int depth) {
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
            if (!check_depth(reader, line, depth) ||
                !read_block(reader, root, rule, at, depth + 1)) {
                return false;
            }
            *at += **at == '}';
        } else if (*name.stop == ':') {
            Node *node = node_add(parent, piece_text(dialect, name), line);
            if (!read_value(reader, dialect, node, scan_piece(dialect, name.stop + 1, ";!"),
                            depth)) {
                return false;
            }
            if (parent != root) {
                mark_reassigned(reader, root, node);
            }
        }
    }
    return true;
}

bool read_css(Reader *reader, Node *root) {
    const char *at = reader->file->text;
    return read_block(reader, root, root, &at, 0) &&
           (!*at || reader_fail(reader, line_of(reader, at), "this } closes nothing"));
}
