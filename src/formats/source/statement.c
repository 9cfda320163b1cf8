#include "formats/source/statement.h"

#define ASSIGNMENTS "= := += -= *= /= %= **= ^="
#define DECLARERS "var let const local auto"

/* Where the name of a declaration is, after `let mut` or `const glm::vec3 &`; or null. */
static const SourceToken *declared_name(const SyntaxReader *reader) {
    SyntaxReader ahead = *reader;
    const SourceToken *name = NULL;
    for (int words = 0; ahead.at < ahead.end && ahead.at->kind == SOURCE_NAME; words++) {
        if (words > 0 && ahead.at->starts_line) {
            break;
        }
        name = words > 0 ? ahead.at : NULL;
        ahead.at++;
        while (ahead.at + 1 < ahead.end && reader_takes(&ahead, ":: .")) {
            name = NULL;
            ahead.at++;
        }
        reader_takes(&ahead, "& *");
    }
    bool is_typed = name && name + 1 < reader->end && source_is_any(name + 1, "= ; ,");
    return is_typed || reader_sees(reader, DECLARERS) ? name : NULL;
}

static const Syntax *read_name(SyntaxReader *reader) {
    if (reader->at >= reader->end || reader->at->kind != SOURCE_NAME) {
        return reader_expected(reader, "a name");
    }
    Syntax *name = syntax_begin(SYNTAX_NAME, reader->at, reader->at);
    reader->at++;
    if (reader_takes(reader, ":")) { /* a type */
        while (reader->at < reader->end && !reader->at->starts_line &&
               !reader_sees(reader, "= ; ,")) {
            reader->at++;
        }
    }
    return name;
}

/* One, or with commas a list, as in Lua's a, b = b, a. */
static const Syntax *read_several(SyntaxReader *reader, const Syntax *(*read)(SyntaxReader *)) {
    const Syntax *first = read(reader);
    if (!first || !reader_sees(reader, ",")) {
        return first;
    }
    Syntax *list = syntax_begin(SYNTAX_LIST, first->first, reader->at);
    syntax_add(list, first);
    while (reader_takes(reader, ",")) {
        if (!syntax_add(list, read(reader))) {
            return NULL;
        }
    }
    return syntax_finish(reader, list);
}

static const Syntax *read_value(SyntaxReader *reader, const SourceToken *first,
                                const Syntax *place) {
    Syntax *node = syntax_begin(SYNTAX_ASSIGN, first, reader->at++);
    syntax_add(node, place);
    bool is_list = place->kind == SYNTAX_LIST;
    return syntax_add(node, is_list ? read_several(reader, read_expression)
                                    : read_assigned_to(reader, read_expression(reader)))
               ? syntax_finish(reader, node)
               : NULL;
}

static const Syntax *read_declaration(SyntaxReader *reader, const SourceToken *name) {
    const SourceToken *first = reader->at;
    Syntax *block = syntax_begin(SYNTAX_BLOCK, first, first);
    reader->at = name;
    do {
        const Syntax *place =
            source_is(first, "local") ? read_several(reader, read_name) : read_name(reader);
        if (!place ||
            (reader_sees(reader, "= :=") && !syntax_add(block, read_value(reader, first, place)))) {
            return NULL;
        }
    } while (reader_takes(reader, ","));
    return block->count == 1 && block->items[0]->last == reader->at - 1
               ? block->items[0]
               : syntax_finish(reader, block);
}

static const Syntax *read_assignment(SyntaxReader *reader) {
    const SourceToken *first = reader->at;
    bool counts_first = reader_takes(reader, "++ --");
    const Syntax *place = read_several(reader, read_expression);
    if (!place) {
        return NULL;
    }
    if (counts_first || reader_takes(reader, "++ --")) {
        Syntax *node = syntax_begin(SYNTAX_ASSIGN, first, counts_first ? first : reader->at - 1);
        syntax_add(node, place);
        return syntax_finish(reader, node);
    }
    if (reader_sees(reader, ASSIGNMENTS)) {
        return read_value(reader, first, place);
    }
    return place->kind == SYNTAX_CALL ? place : reader_expected(reader, "= or += or the like");
}

static size_t indentation(const SourceToken *token) {
    return column_in_line(token->start - token->offset, token->start);
}

/* Statements until one of `closers`, or with no closers to the end of the text. With an `indent`,
 * the block also ends at a line that has less. */
static const Syntax *read_block(SyntaxReader *reader, const char *closers, size_t indent) {
    Syntax *block = syntax_begin(SYNTAX_BLOCK, reader->at, reader->at);
    while (reader->at < reader->end && !reader_sees(reader, closers) &&
           !(indent && reader->at->starts_line && indentation(reader->at) < indent)) {
        if (!reader_takes(reader, "; pass") && !syntax_add(block, read_statement(reader))) {
            return NULL;
        }
    }
    return syntax_finish(reader, block);
}

static const Syntax *block_of(SyntaxReader *reader, const Syntax *statement) {
    Syntax *block = statement ? syntax_begin(SYNTAX_BLOCK, statement->first, NULL) : NULL;
    return syntax_add(block, statement) ? syntax_finish(reader, block) : NULL;
}

/* GDScript's, after the colon: the rest of the line, or the lines that are indented. */
static const Syntax *read_indented(SyntaxReader *reader) {
    if (reader->at >= reader->end) {
        return reader_expected(reader, "a statement");
    }
    return read_block(reader, "", reader->at->starts_line ? indentation(reader->at) : SIZE_MAX);
}

static const Syntax *read_branch(SyntaxReader *reader);

static bool read_lua_branches(SyntaxReader *reader, Syntax *node) {
    if (!syntax_add(node, read_block(reader, "elseif else end", 0))) {
        return false;
    }
    if (node->kind == SYNTAX_IF && reader_sees(reader, "elseif")) {
        return syntax_add(node, block_of(reader, read_branch(reader)));
    }
    if (node->kind == SYNTAX_IF && reader_takes(reader, "else") &&
        !syntax_add(node, read_block(reader, "end", 0))) {
        return false;
    }
    return reader_takes(reader, "end") || reader_expected(reader, "end");
}

static bool read_gdscript_branches(SyntaxReader *reader, Syntax *node) {
    if (!syntax_add(node, read_indented(reader))) {
        return false;
    }
    if (node->kind != SYNTAX_IF || !reader_sees(reader, "elif else") ||
        indentation(reader->at) < indentation(node->first)) {
        return true;
    }
    if (!reader_takes(reader, "else")) {
        return syntax_add(node, block_of(reader, read_branch(reader)));
    }
    return (reader_takes(reader, ":") || reader_expected(reader, ":")) &&
           syntax_add(node, read_indented(reader));
}

static bool read_c_branches(SyntaxReader *reader, Syntax *node) {
    return syntax_add(node, block_of(reader, read_statement(reader))) &&
           (node->kind != SYNTAX_IF || !reader_takes(reader, "else") ||
            syntax_add(node, block_of(reader, read_statement(reader))));
}

/* In `if (a) *b = c` the condition ends with its bracket, and in `if (a) * b > c:` it does not. */
static const Syntax *read_condition(SyntaxReader *reader) {
    SyntaxReader whole = *reader;
    const Syntax *condition = read_expression(&whole);
    const SourceToken *closer = reader->at + reader->at->partner;
    if ((condition && reader_sees(&whole, "then do : {")) || !reader_sees(reader, "(") ||
        closer == reader->at || closer >= reader->end) {
        *reader = whole;
        return condition;
    }
    const SourceToken *end = reader->end;
    reader->end = closer + 1;
    condition = read_expression(reader);
    reader->end = end;
    return condition;
}

/* From its keyword, an if, elif, elseif or while. */
static const Syntax *read_branch(SyntaxReader *reader) {
    Syntax *node = syntax_begin(reader_sees(reader, "while") ? SYNTAX_WHILE : SYNTAX_IF, reader->at,
                                reader->at);
    reader->at++;
    bool read = reader_descends(reader) && syntax_add(node, read_condition(reader)) &&
                (reader_takes(reader, "then do") ? read_lua_branches
                 : reader_takes(reader, ":")     ? read_gdscript_branches
                                                 : read_c_branches)(reader, node);
    reader->nesting--;
    return read ? syntax_finish(reader, node) : NULL;
}

static const Syntax *read_braces(SyntaxReader *reader) {
    Syntax *braces = syntax_begin(SYNTAX_BLOCK, reader->at, reader->at);
    reader->at++;
    bool read = reader_descends(reader) && syntax_add(braces, read_block(reader, "}", 0)) &&
                (reader_takes(reader, "}") || reader_expected(reader, "}"));
    reader->nesting--;
    return read ? syntax_finish(reader, braces) : NULL;
}

const Syntax *read_statement(SyntaxReader *reader) {
    if (reader_sees(reader, "if while")) {
        return read_branch(reader);
    }
    if (reader_sees(reader, "{")) {
        return read_braces(reader);
    }
    if (reader_sees(reader, "for foreach do repeat switch match return break continue function "
                            "func fn void")) {
        return reader_expected(reader, "an assignment, a call, if or while");
    }
    const SourceToken *name = declared_name(reader);
    const Syntax *statement = name ? read_declaration(reader, name) : read_assignment(reader);
    if (!statement || !reader_takes(reader, "; ,")) {
        return statement;
    }
    Syntax *ended = syntax_begin(statement->kind, statement->first, statement->token);
    *ended = *statement;
    return syntax_finish(reader, ended);
}

const Syntax *read_statements(SyntaxReader *reader) {
    return read_block(reader, "", 0);
}
