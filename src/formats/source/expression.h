/* Reads the expressions of any of the source languages into one kind of tree. Each node keeps its
 * tokens, so that a change to one part leaves the rest of the text as it was typed. */
#pragma once

#include "base/error.h"
#include "formats/source/tokens.h"

/* Of a tree. Each operator of a chain such as a + b + c is one level. */
enum { MAX_SYNTAX_DEPTH = 100 };

/* What `items` holds follows each name. */
typedef enum {
    SYNTAX_NUMBER,
    SYNTAX_NAME,
    SYNTAX_OPAQUE, /* a string, a lambda or a {...} literal, which is not looked into */
    SYNTAX_GROUP,  /* the expression in the parentheses */
    SYNTAX_LIST,   /* the items of (a, b) or [a, b] */
    SYNTAX_MEMBER, /* the owner; `token` is the name after the . -> :: : or ?. */
    SYNTAX_INDEX,  /* the owner, then the indexes */
    SYNTAX_CALL,   /* what is called, then the arguments */
    SYNTAX_CAST,   /* the operand; `token` is the type */
    SYNTAX_UNARY,  /* the operand; `token` is - + ! ~ * & not new ref or out */
    SYNTAX_BINARY, /* the two operands; `token` is the operator */
    SYNTAX_CHOICE, /* the condition, the value if it holds, and the value if not */

    /* Those of statement.h. An assignment may also be a value. */
    SYNTAX_ASSIGN, /* the place, then the value unless `token` is ++ or --; either may be a list */
    SYNTAX_IF,     /* the condition, a block, and the block of its else if it has one */
    SYNTAX_WHILE,  /* the condition and a block */
    SYNTAX_BLOCK,  /* statements; a call is one too */
} SyntaxKind;

typedef struct Syntax {
    SyntaxKind kind;
    const SourceToken *first, *last, *token;
    const struct Syntax **items;
    size_t count;
    int depth;
} Syntax;

/* Reads the tokens from `at` to just before `end`. A failure costs nothing: it only sets
 * `expected`, and leaves `at` on the token that was not understood. */
typedef struct {
    const SourceLanguage *language;
    const SourceToken *at, *end;
    const char *expected;
    int nesting, brackets, choices; /* how many of each are open */
} SyntaxReader;

SyntaxReader syntax_reader(const SourceLanguage *language, const SourceToken *first,
                           const SourceToken *end);

/* The longest expression that starts at the reader, or null. */
const Syntax *read_expression(SyntaxReader *reader);

/* As read_expression, but it must use every token. */
const Syntax *read_whole_expression(SyntaxReader *reader);

/* Says why a reader failed, as "expected ..., not ...". */
const char *syntax_failure(const SyntaxReader *reader);

static inline const char *syntax_start(const Syntax *node) {
    return node->first->start;
}

static inline const char *syntax_end(const Syntax *node) {
    return node->last->start + node->last->length;
}

static inline const char *syntax_text(const Syntax *node) {
    return source_text(node->first, node->last);
}

const Syntax *without_parentheses(const Syntax *node);

/* Gives the value of a part that is not plain arithmetic, such as a name, a.b or a call. */
typedef bool SyntaxLookup(void *context, const Syntax *node, double *value, Error *error);

/* Works out numbers, signs, casts, + - * / % and powers. In the languages where 7 / 2 is 3, it is
 * 3 here too, for whole literals. */
bool evaluate_arithmetic(const Syntax *node, const SourceLanguage *language, SyntaxLookup *lookup,
                         void *context, double *value, Error *error);

/* The first division such as 1 / 10, if the language makes a whole number of it; or null. */
const Syntax *find_lost_remainder(const Syntax *node, const SourceLanguage *language);

bool is_power_operator(const SourceToken *token, const SourceLanguage *language);
bool is_whole_type(const SourceToken *type);
bool is_whole_literal(const Syntax *node);

/* For statement.c. */

/* An assignment that is used as a value, as in x += v *= k. If none follows, it gives `place`. */
const Syntax *read_assigned_to(SyntaxReader *reader, const Syntax *place);

bool reader_sees(const SyntaxReader *reader, const char *words);
bool reader_takes(SyntaxReader *reader, const char *words);
const Syntax *reader_expected(SyntaxReader *reader, const char *expected); /* returns null */

/* Counts one level of nesting, which the caller takes off again. False if that is too deep. */
bool reader_descends(SyntaxReader *reader);

Syntax *syntax_begin(SyntaxKind kind, const SourceToken *first, const SourceToken *token);

/* False if `item` is null, so that a failure passes up. */
bool syntax_add(Syntax *node, const Syntax *item);

/* Ends a node at the last token that was read. Null if the tree has grown too deep. */
const Syntax *syntax_finish(SyntaxReader *reader, Syntax *node);
