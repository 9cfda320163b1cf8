/* Every place where a file of source gives a name a value, in the file's order. */
#pragma once

#include "formats/source/targets.h"

typedef enum {
    BINDING_BLOCK, /* the file, a function, or any other block */
    BINDING_CLASS,
    BINDING_DECLARATION,
    BINDING_ASSIGNMENT,
    BINDING_UPDATE,   /* as by +=, which needs an earlier value */
    BINDING_ADDRESS,  /* it is handed to a function, as &lag */
    BINDING_ITEM,     /* of a table */
    BINDING_ARGUMENT, /* a table with no name of its own; its target is the function that takes it
                       */
    BINDING_RESULT,   /* a table that is returned or exported */
} BindingKind;

typedef struct {
    BindingKind kind;
    size_t parent; /* the block or the table that it is in */
    TokenRange target, value;
    const char *label; /* the position or the axis, for an item with no key */
    uint32_t line;
    bool is_table, is_conditional;
} Binding;

typedef struct {
    Binding *items; /* the first is the file */
    size_t count;
} Bindings;

Bindings bindings_find(const SourceTokens *tokens);
