/* CSS declarations, custom properties above all. Each rule's selector is a key around its own. */
#include "base/text.h"
#include "formats/tuning/tree.h"

static const Dialect css = {NULL, ":", .c_comments = true};

/* Leaves `at` on the brace that ends the block, or at the end of the file. */
static bool read_block(Reader *reader, Node *parent, const char **at, int depth) {
    while (*(*at = skip_space(&css, *at)) && **at != '}') {
        Piece whole = scan_piece(&css, *at, ";{");
        Piece name = scan_piece(&css, *at, ":;{");
        if (!whole.is_closed) {
            return reader_fail(reader, *at,
                               "a quote or a bracket that starts here is never closed");
        }
        *at = whole.stop + (*whole.stop && *whole.stop != '}');
        if (*whole.stop == '{') {
            Node *rule = node_add(reader, parent, piece_text(&css, whole), whole.start);
            if (!check_depth(reader, *at, depth) || !read_block(reader, rule, at, depth + 1)) {
                return false;
            }
            *at += **at == '}';
        } else if (*name.stop == ':' &&
                   !read_value(reader, node_add(reader, parent, piece_text(&css, name), name.start),
                               scan_piece(&css, name.stop + 1, ";!"), depth)) {
            return false;
        }
    }
    return true;
}

bool read_css(Reader *reader, Node *root) {
    const char *at = reader->file->text;
    reader->dialect = &css;
    return read_block(reader, root, &at, 0) &&
           (!*at || reader_fail(reader, at, "this } closes nothing"));
}
