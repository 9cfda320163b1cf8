/* JSON and JSON5: one value, with comments, trailing commas, bare keys and single quotes. */
#include "base/text.h"
#include "formats/tuning/tree.h"

bool read_json5(Reader *reader, Node *root) {
    static const Dialect json5 = {"//", ":", .c_comments = true, .is_strict = true};
    reader->dialect = &json5;
    Piece whole = scan_group(&json5, skip_space(&json5, reader->file->text));
    const char *rest = skip_space(&json5, whole.stop);
    if (!whole.is_closed) {
        return reader_fail(reader, whole.end,
                           *rest && *rest != '"' && *rest != '\''
                               ? format("it nests past the limit of %d levels", MAX_DEPTH)
                               : "the JSON ends early; a quote or a bracket is never closed");
    }
    return (!*rest ||
            reader_fail(reader, rest, "there is more after the end of the JSON; keep one value")) &&
           read_value(reader, root, whole, 0);
}
