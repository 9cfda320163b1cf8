/* Changes to a text, each of which replaces one stretch of it. All else is kept, byte for byte. */
#pragma once

#include "base/text.h"
#include "formats/source/expression.h"

typedef struct {
    struct Edit {
        const char *start, *end, *text;
    } * items;
    size_t count;
} Edits;

Edits edits_new(void);
Edits edits_copy(Edits edits);
void edit_text(Edits *edits, const char *start, const char *end, const char *text);
void edit_node(Edits *edits, const Syntax *node, const char *text);

/* These keep the statement's indentation, and any comment beside it. */
void remove_statement(Edits *edits, const Syntax *statement);
void replace_statement(Edits *edits, const Syntax *statement, Words lines, const char *line_end);
void add_before_statement(Edits *edits, const Syntax *statement, Words lines, const char *line_end);
void add_after_statement(Edits *edits, const Syntax *statement, Words lines, const char *line_end);

/* The text from `start` to `end`, with the edits that lie within it. One that lies within another
 * is dropped. */
const char *edited(Edits edits, const char *start, const char *end);

/* The blanks that the line of a token starts with. */
const char *line_indentation(const SourceToken *token);
