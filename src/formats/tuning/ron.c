/* RON, Rust's object notation, which has Rust's tokens. */
#include "base/text.h"
#include "formats/tuning/tree.h"

/* The comma, colon or closing bracket after what starts here. */
static const SourceToken *end_of_item(const SourceToken *at) {
    while (at->kind != SOURCE_END && at->partner >= 0 && !source_is_any(at, ", :")) {
        at += at->partner + 1;
    }
    return at;
}

static const char *scalar_text(const SourceToken *first, const SourceToken *end) {
    const char *text = first < end ? source_text(first, end - 1) : "";
    return end - first == 1 && *text == '"' && text[1] ? copy_text(text + 1, strlen(text) - 2)
                                                       : text;
}

/* A name before brackets is a struct's, and says nothing; Some(x) is x. With one value in them it
 * may be a unit, as in Millis(250). */
static bool read_item(const Reader *reader, Node *node, const SourceToken *first,
                      const SourceToken *end, int depth) {
    const SourceToken *opener = first + (first < end && first->kind == SOURCE_NAME);
    if (opener >= end || opener->partner <= 0 || opener + opener->partner + 1 != end) {
        node->text = scalar_text(first, end);
        return true;
    }
    if (!check_depth(reader, first->line, depth)) {
        return false;
    }
    const SourceToken *closer = end - 1;
    const SourceToken *stop = end_of_item(opener + 1);
    if (*opener->start == '(' && stop > opener + 1 && stop + source_is(stop, ",") == closer) {
        node->unit =
            opener > first && !source_is(first, "Some") ? source_text(first, first) : node->unit;
        return read_item(reader, node, opener + 1, stop, depth + 1);
    }
    for (const SourceToken *at = opener + 1; at < closer; at = stop + 1) {
        stop = end_of_item(at);
        Node *child = node_add(node, source_is(stop, ":") ? scalar_text(at, stop) : NULL, at->line);
        if (child->key) {
            at = stop + 1;
            stop = end_of_item(at);
        }
        if (source_is(stop, ":")) {
            return reader_fail(reader, stop->line, "expected a comma between two fields");
        }
        if (!read_item(reader, child, at, stop, depth + 1)) {
            return false;
        }
    }
    return true;
}

bool read_ron(Reader *reader, Node *root) {
    SourceTokens tokens = source_tokens(reader->file->text, source_language(SOURCE_RUST));
    const SourceToken *first = tokens.items;
    if (!check_closed(reader, &tokens)) {
        return false;
    }
    while (source_is(first, "#") && source_is(first + 1, "!")) { /* #![enable(...)] */
        first += 2 + (first[2].partner > 0 ? first[2].partner + 1 : 0);
    }
    return read_item(reader, root, first, tokens.items + tokens.count, 0) &&
           (!root->text ||
            reader_fail(reader, first->line, "expected one value of RON, such as (speed: 4.0)"));
}
