/* The two sides of an assignment, found from its operator without parsing the statement. */
#pragma once

#include "formats/source/tokens.h"

/* In parts. No real path or type is longer, and a bound keeps the whole search linear. */
enum { LONGEST_PATH = 32 };

typedef struct {
    const SourceToken *first, *end;
} TokenRange;

/* The token before, or one that matches nothing at the start of the file. */
const SourceToken *token_before(const SourceTokens *tokens, const SourceToken *token);

/* The blanks before a token that starts its line. */
size_t token_indent(const SourceTokens *tokens, const SourceToken *token);

/* Whether statements need a semicolon, and a declaration starts with its type. */
bool is_c_family(const SourceTokens *tokens);
bool is_javascript(const SourceTokens *tokens);

/* A word that starts a declaration, such as var or local. */
bool is_declarer(const SourceToken *token);

/* =, := and those that update, such as +=. */
bool is_assigner(const SourceToken *token);

/* The path, such as a.b["c"], that ends before `end` or that starts at `first`. It may be empty. */
TokenRange path_before(const SourceTokens *tokens, const SourceToken *end);
TokenRange path_from(const SourceToken *first);

/* The name that is declared before the `=`, past any type; empty if this is no declaration. */
TokenRange declared_name(const SourceTokens *tokens, const SourceToken *assigner, bool in_class);

/* The expression that starts at `first`. It stops short at the body of a function. */
TokenRange value_from(const SourceTokens *tokens, const SourceToken *first);

/* The bracket that opens the value's items, if it is a table, a list or a vector; else null. */
const SourceToken *table_opener(const SourceTokens *tokens, TokenRange value, bool *is_vector);
