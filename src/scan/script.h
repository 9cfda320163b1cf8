/* A source file in outline: its blocks, statements and calls. All later work is done on this, and
 * is the same for every language. */
#pragma once

#include "base/verbatim.h"
#include "scan/lookup.h"
#include "scan/span.h"

typedef struct Script Script;

/* One game among those in a tree. Its code calls no other's. */
typedef struct {
    const char *folder;
    char scopes[SOURCE_LANGUAGE_COUNT]; /* only their addresses matter; see scope_of() */
} Project;

/* Where a game limits its own frame rate. */
typedef struct {
    const char *folder; /* it holds for all under this */
    const char *place;
    double fps; /* NaN if the rate is a setting, or is not limited */
} Cap;

typedef struct {
    Script **scripts;
    size_t script_count;
    Cap *caps;
    size_t cap_count;
    /* By name, in the scope of their project and language. */
    Lookup functions, calls, time_fields, constants;
    Lookup steps, macros; /* made when they are first needed; see ties.c and macros.c */
} Tree;

typedef enum {
    BLOCK_FILE,
    BLOCK_TYPE, /* a class or a namespace */
    BLOCK_FUNCTION,
    BLOCK_PLAIN,
    BLOCK_IF, /* a switch too */
    BLOCK_ELSE,
    BLOCK_LOOP,
} BlockKind;

typedef enum { PACE_UNKNOWN, PACE_FRAME, PACE_FIXED, PACE_ONCE } Pace;

/* How often a block runs, when the function around it does. */
typedef enum { GUARD_NONE, GUARD_STATE, GUARD_EVENT } Guard;

typedef struct Block {
    BlockKind kind;
    Script *script;
    struct Block *parent;
    struct Block *function;   /* itself or the nearest around it; the file outside any */
    const SourceToken *start; /* its keyword, or the start of the statement that it is in */
    Span head;                /* a condition, parameters, or what a class inherits from */
    Span body;
    const SourceToken *name;      /* of a function or a class; may be null */
    const SourceToken *owner;     /* a function's class or table; may be null */
    const SourceToken *passed_to; /* the name of the call that a nameless function is given to */
    size_t first_statement, end_statement, first_call, end_call; /* at any depth within it */

    /* Filled in by pace.c and reach.c. */
    Pace pace;             /* of a callback, or of a loop that runs the game */
    struct Block *routine; /* the nearest function, or loop with a pace */
    int dt_parameter;      /* of a callback, from 1; or 0 */
    double dt_unit;        /* the seconds in 1 of that parameter; or 0 if that is unknown */
    Guard guard;
    const SourceToken *gate; /* from here to its end, the block runs only on an event; or null */
    unsigned reach;
} Block;

typedef enum {
    CHANGE_NONE, /* no assignment */
    CHANGE_SET,
    CHANGE_ADD,
    CHANGE_SUBTRACT,
    CHANGE_MULTIPLY,
    CHANGE_DIVIDE,
    CHANGE_ADD_PRODUCT, /* of two arguments, as in v.addScaledVector(a, dt) */
    CHANGE_OTHER,       /* another operator, or any method that is called on the target */
} Change;

typedef struct {
    Span span; /* without its semicolon */
    Block *block;
    Change change;
    Span target; /* without a type; for a declaration, just the name */
    Span value;  /* the whole statement, if it assigns nothing */
    bool declares;
    bool is_method;   /* as in v.multiplyScalar(0.9) */
    bool is_shared;   /* its span holds other assignments too, as in a, b = 1, 2 */
    bool is_nested;   /* one of those in x += v *= k, which share a span */
    bool is_setter;   /* an argument of a call, whose `target` is what the call stores it in */
    bool holds_block; /* such as a function */
    bool is_patched;  /* set by partners.c */
} Statement;

/* As each side of a, b = 1, 2 is, or the argument of a setter. */
static inline bool is_one_of_several(const Statement *statement) {
    return statement->is_shared && !statement->is_method;
}

typedef struct {
    const SourceToken *name;
    Span arguments;
    Block *block;
} CallSite;

struct Script {
    const char *path;
    Tree *tree;
    const Project *project;
    const Cap *cap; /* or null */
    Verbatim saved;
    SourceTokens tokens;
    SourceToken stem; /* of the file's name, which often names its class */
    Block **blocks;   /* by where they start; the first is the file */
    size_t block_count;
    Statement *statements; /* by where they end */
    size_t statement_count;
    CallSite *calls;
    size_t call_count;
    Lookup locals, writes, fields, constants, types; /* made when they are first needed */
    Script *header;                                  /* likewise; see types.c */
    bool has_guards;
};

/* TypeScript goes with JavaScript, and C++ with C. */
static inline SourceLanguageId family_of(const Script *script) {
    SourceLanguageId own = script->tokens.language->id;
    return own == SOURCE_TYPESCRIPT ? SOURCE_JAVASCRIPT : own == SOURCE_CPP ? SOURCE_C : own;
}

static inline bool script_is(const Script *script, SourceLanguageId family) {
    return family_of(script) == family;
}

static inline bool has_types(const Script *script) {
    return script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP) ||
           script_is(script, SOURCE_RUST);
}

/* Shared by the scripts that can call each other. */
static inline const void *scope_of(const Script *script) {
    return &script->project->scopes[family_of(script)];
}

static inline bool block_holds(const Block *outer, const Block *inner) {
    while (inner && inner != outer) {
        inner = inner->parent;
    }
    return inner != NULL;
}

#define EACH_STATEMENT(statement, block)                                                           \
    for (Statement * (statement) = (block)->script->statements + (block)->first_statement;         \
         (statement) < (block)->script->statements + (block)->end_statement; (statement)++)
#define EACH_CALL(call, block)                                                                     \
    for (CallSite * (call) = (block)->script->calls + (block)->first_call;                         \
         (call) < (block)->script->calls + (block)->end_call; (call)++)
