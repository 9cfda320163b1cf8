#include "fix/edits.h"

#include "base/memory.h"

Edits edits_new(void) {
    return (Edits){NEW_ARRAY(), 0};
}

Edits edits_copy(Edits edits) {
    Edits copy = edits_new();
    for (size_t i = 0; i < edits.count; i++) {
        APPEND(copy.items, copy.count) = edits.items[i];
    }
    return copy;
}

/* They are kept in order of place. Insertions at one place stay in the order of their making. */
void edit_text(Edits *edits, const char *start, const char *end, const char *text) {
    APPEND(edits->items, edits->count) = (struct Edit){0};
    size_t at = edits->count - 1;
    for (; at > 0; at--) {
        struct Edit before = edits->items[at - 1];
        bool is_first =
            start < before.start || (start == before.start && before.end > before.start &&
                                     (start == end || end > before.end));
        if (!is_first) {
            break;
        }
        edits->items[at] = before;
    }
    edits->items[at] = (struct Edit){start, end, text};
}

void edit_node(Edits *edits, const Syntax *node, const char *text) {
    edit_text(edits, syntax_start(node), syntax_end(node), text);
}

static const char *line_start(const SourceToken *token) {
    const char *start = token->start;
    while (start > token->start - token->offset && !strchr("\r\n", start[-1])) {
        start--;
    }
    return start;
}

const char *line_indentation(const SourceToken *token) {
    const char *start = line_start(token);
    return copy_text(start, strspn(start, " \t"));
}

void remove_statement(Edits *edits, const Syntax *statement) {
    const char *start = syntax_start(statement);
    const char *end = syntax_end(statement);
    const char *line = line_start(statement->first);
    end += strspn(end, " \t");
    if (line + strspn(line, " \t") == start && (*end == '\r' || *end == '\n')) {
        start = line;
        end += starts_with(end, "\r\n") ? 2 : 1;
    }
    edit_text(edits, start, end, "");
}

static const char *line_break(const Syntax *statement, const char *line_end) {
    return format("%s%s", line_end, line_indentation(statement->first));
}

void replace_statement(Edits *edits, const Syntax *statement, Words lines, const char *line_end) {
    const char *text = join(lines, line_break(statement, line_end));
    bool is_followed = !statement->last[1].starts_line && source_is_any(statement->last, "; ,");
    edit_node(edits, statement, is_followed && !ends_with(text, ";") ? format("%s;", text) : text);
}

void add_before_statement(Edits *edits, const Syntax *statement, Words lines,
                          const char *line_end) {
    const char *between = line_break(statement, line_end);
    edit_text(edits, syntax_start(statement), syntax_start(statement),
              format("%s%s", join(lines, between), between));
}

void add_after_statement(Edits *edits, const Syntax *statement, Words lines, const char *line_end) {
    const char *between = line_break(statement, line_end);
    const char *at = syntax_end(statement);
    const char *rest = at + strspn(at, " \t");
    bool is_last = statement->last[1].starts_line && !starts_with(rest, "/*");
    at += is_last ? strcspn(at, "\r\n") : 0;
    edit_text(edits, at, is_last ? at : rest,
              format("%s%s%s", between, join(lines, between), is_last ? "" : between));
}

const char *edited(Edits edits, const char *start, const char *end) {
    WordList pieces = word_list();
    for (const struct Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        if (edit->start >= start && edit->end <= end) {
            list_add(&pieces, copy_text(start, (size_t)(edit->start - start)));
            list_add(&pieces, edit->text);
            start = edit->end;
        }
    }
    list_add(&pieces, copy_text(start, (size_t)(end - start)));
    return join(pieces.words, "");
}
