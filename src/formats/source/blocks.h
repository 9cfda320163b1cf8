/* Where the blocks of a file of source start, and what each belongs to. */
#pragma once

#include "formats/source/targets.h"

typedef struct {
    enum { BLOCK_NONE, BLOCK_CLASS, BLOCK_FUNCTION, BLOCK_BRANCH } kind; /* a loop is a branch */
    TokenRange name;                                                     /* may be empty */
} Block;

/* The block that this keyword of Lua's or GDScript's starts, if any. */
Block block_of_keyword(const SourceTokens *tokens, const SourceToken *keyword);

/* The block that this brace opens, by the words before it. */
Block block_of_brace(const SourceTokens *tokens, const SourceToken *brace);

/* Whether a function's name says that it runs when its object or its game starts. */
bool is_initializer(TokenRange name);

/* Whether the statement that starts here is the body of an if, an else or a loop with no braces. */
bool is_unbraced_branch(const SourceTokens *tokens, const SourceToken *first);
