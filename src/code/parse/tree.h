/* Recipes as a language with classes sees them. Every name is still in C's snake case, but for the
 * names of types.
 *
 * A struct is a class, and a function of a pointer to one is its method. No pointer is left: a
 * local array or struct has become a field, so that a step allocates nothing, and a function that
 * returned a struct fills in its last argument and returns that. */
#pragma once

#include "code/parse/lexer.h"

typedef struct Class Class;
typedef struct Expression Expression;
typedef struct Function Function;
typedef struct Statement Statement;
typedef struct Variable Variable;

typedef struct {
    const char *name;
    Variable **items; /* Their values count from 0. */
    size_t count;
} Enumeration;

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_LONG,
    TYPE_REAL,
    TYPE_ENUM,
    TYPE_ARRAY, /* of doubles */
    TYPE_CLASS,
    TYPE_HIDDEN /* a callback, or the owner that it is called with */
} TypeKind;

typedef struct {
    TypeKind kind;
    int length, rows; /* An array's doubles in a row, and its rows if it has two dimensions. */
    bool borrowed;    /* It refers to an array or an object that is kept elsewhere. */
    Class *of;
    const Enumeration *enumeration;
} Type;

/* What a name stands for, which decides how a language spells it. */
typedef enum {
    ROLE_LOCAL,
    ROLE_PUBLIC_FIELD,
    ROLE_PRIVATE_FIELD,
    ROLE_PUBLIC_METHOD,
    ROLE_PRIVATE_METHOD,
    ROLE_FUNCTION,
    ROLE_CONSTANT,
    ROLE_ITEM,
    ROLE_COUNT
} NameRole;

struct Variable {
    const char *name, *comment;
    Type type;
    NameRole role;
    Expression *initial;     /* A constant's value, or a default in a definition. */
    bool changes;            /* It is assigned after it is declared. */
    bool is_used;            /* It is a field that some function names. */
    bool is_unused;          /* It is a parameter that the C casts to void. */
    bool counts_from_zero;   /* It is the counter of a loop from 0. */
    const Function *scratch; /* For a field that is only working space, the function it serves. */
    const Variable *spare;   /* For a vector that a user passes, a field to convert it into. */
    const Token *source;     /* Where a constant is declared, or a callback's function named. */
};

typedef struct {
    Variable **items;
    size_t count;
} Variables;

typedef enum {
    EXPRESSION_NUMBER,   /* text */
    EXPRESSION_VARIABLE, /* a local, a constant or an item of an enumeration */
    EXPRESSION_SELF,
    EXPRESSION_FIELD,   /* variable, of operand 0 */
    EXPRESSION_INDEX,   /* operand 0 at operand 1 */
    EXPRESSION_CALL,    /* function; a method's object is operand 0 */
    EXPRESSION_BUILTIN, /* text names something that the language has, such as sqrt or true */
    EXPRESSION_UNARY,   /* text is the operator */
    EXPRESSION_BINARY,
    EXPRESSION_CHOICE,
    EXPRESSION_GROUP, /* The source's parentheses are kept, since they decide the rounding. */
    EXPRESSION_LIST
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    Type type;
    const char *text;
    Variable *variable;
    const Function *function;
    Expression **operands;
    size_t count;
};

typedef struct {
    Statement **items;
    size_t count;
} Block;

typedef enum {
    STATEMENT_DECLARE, /* variable = value */
    STATEMENT_ASSIGN,  /* target sign value */
    STATEMENT_CALL,
    STATEMENT_IF,
    STATEMENT_WHILE,
    STATEMENT_FOR, /* variable goes from value while it is `sign` target */
    STATEMENT_BREAK,
    STATEMENT_RETURN
} StatementKind;

struct Statement {
    StatementKind kind;
    const char *comment, *sign;
    bool comment_is_above; /* It may speak of the statements that follow, too. */
    Variable *variable;
    Expression *target, *value;
    Block body, otherwise;
};

struct Function {
    const char *name, *source_name, *comment;
    NameRole role;
    Class *owner;
    Type result;
    Variables parameters, locals; /* The locals include the parameters. */
    Block body;
    bool uses_self, fills_result;
    /* For a method such as `try_follow`, the language adds a `follow`, which calls it, fails loudly
     * if it refuses, and returns this field. */
    const Variable *answer;
};

typedef struct {
    Function **items;
    size_t count;
} Functions;

/* A second spelling of a definition's field. `set` converts a parameter that is called value. */
typedef struct {
    const Variable *field, *stored;
    const Expression *get, *set;
} Alias;

/* A recipe that a game cannot reach, such as a wobble's spring, is a part, as is its definition. */
typedef enum { CLASS_PART, CLASS_DEFINITION, CLASS_RECIPE } ClassKind;

struct Class {
    const char *name, *source_name, *comment;
    ClassKind kind;
    bool wanted; /* It is, or defines, a recipe that was asked for, and not just a part of one. */
    Variables fields;
    Functions methods;
    Function *copy; /* copy_from, if it has one */
    Alias *aliases;
    size_t alias_count;
    /* A recipe has the rest. Its constructor calls `init`. `tune` takes a whole definition, so the
     * language starts it by merging the user's changes into a copy of `tuning`. */
    Class *definition;
    const Function *init, *tune;
    Variable *tuning;
    bool adds_tuning;              /* The C has no such field, so `init` does not fill it. */
    const Function *follow_number; /* A shortcut for `follow` to try first, or null. */
};

/* All that goes into one file. A function comes after those that it calls. */
typedef struct {
    Variables constants;
    Enumeration **enumerations;
    size_t enumeration_count;
    Functions functions;
    Class **classes;
    size_t class_count;
} Module;
