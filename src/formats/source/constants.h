/* The named values in a file of source: constants, fields with defaults, macros, and the keys of
 * tables. Nothing is run. It never fails, and takes linear time. */
#pragma once

#include "formats/source/tokens.h"

typedef enum {
    CONSTANT_SCOPE, /* the file, a class, a function or a block */
    CONSTANT_UNSET, /* declared or mentioned, but given no value */
    CONSTANT_TABLE, /* a table, object, list or vector that is written out; its keys follow it */
    CONSTANT_VALUE,
} ConstantKind;

typedef struct {
    ConstantKind kind;
    const char *name; /* "" for a block; the position, for an item of a list */
    size_t parent;    /* an earlier one, which holds it */
    bool is_positional;
    const SourceToken *first, *end; /* what it is first set to; none if they are equal */
    double value;                   /* NaN unless that is a plain number */
    uint32_t line;
    uint32_t changed_line; /* where it, or a table around it, is or may be set again; or 0 */
    uint32_t getter_line;  /* of a getter that may give another value, or 0 */
    uint32_t type_line;    /* of a whole type that may not hold the value, or 0 */
    const SourceToken *whole_type; /* that it, or the list around it, is declared with; or null */
    bool is_conditional; /* it is set only in a branch, or in a function that may never run */
    bool is_local;       /* to a function or a block */
} Constant;

typedef struct {
    const Constant *items; /* the first is the file */
    size_t count;
} Constants;

Constants constants_find(const SourceTokens *tokens);

/* Whether `value` is what the game has: a plain number that nothing in the file changes. */
bool constant_is_fixed(const Constant *constant);
