/* Writes declarations, updates and blocks in the user's language, for numbers and for vectors. */
#pragma once

#include "fix/linear.h"
#include "fix/print.h"

/* With a semicolon, where the style has them. */
const char *print_statement(const Style *style, const char *text);

/* A variable of `type`, which is left out in a language that names none. */
const char *print_declaration(Style *style, const char *type, bool changes, const char *name,
                              const char *value);

/* Declares a double that does not change, and returns its name. */
const RuleTerm *declare_weight(Style *style, WordList *lines, const char *words,
                               const RuleTerm *value);

/* A value that does not change when `vector` does, and a statement that assigns one. */
const char *print_clone(Style *style, const RuleTerm *vector);
const char *print_copy(Style *style, const RuleTerm *place, const RuleTerm *vector);

/* place <- place * kept + the parts. */
const char *print_update(Style *style, const RuleTerm *place, const RuleTerm *kept, Parts parts);

/* A part's base that is a - b, for vectors too. */
const RuleTerm *difference(const RuleTerm *a, const RuleTerm *b);

/* A value, which in a library's calls may be such a difference but no other arithmetic. */
const char *print_vector(Style *style, const RuleTerm *value);

/* Adds an if or a while, with `body` indented. */
void print_block(Style *style, WordList *lines, const char *keyword, const char *condition,
                 Words body);
