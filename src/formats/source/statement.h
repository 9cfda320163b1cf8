/* Reads the statements that a frame's motion is made of: assignments, declarations, calls, if and
 * while, as any of the source languages writes them. Semicolons are optional. */
#pragma once

#include "formats/source/expression.h"

/* One statement, with its semicolon if it has one; or null. A declaration is an assignment whose
 * first token comes before its place. One of several names, or with no value, is a block of them.
 */
const Syntax *read_statement(SyntaxReader *reader);

/* A block of all the statements that are left, or null. */
const Syntax *read_statements(SyntaxReader *reader);

static inline bool is_declaration(const Syntax *node) {
    return node->kind == SYNTAX_ASSIGN && node->first->kind == SOURCE_NAME &&
           node->first != node->items[0]->first;
}
