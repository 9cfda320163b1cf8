/* What a name refers to: where it is declared, assigned or defined. Nothing here knows types. */
#pragma once

#include "scan/script.h"

/* No search looks at more entries than this, so that the time for a scan stays in proportion. */
enum { MAX_CANDIDATES = 24 };

#define TIME_WORDS "dt delta* tick time timestep step elapsed frametime gdt seconds secs ms"

typedef struct {
    const SourceToken *name;
    Block *block;                 /* its scope */
    const Statement *declaration; /* null for a parameter, or the variable of a loop */
    int parameter;                /* its place among its function's, from 1; or 0 */
    Span declarator;              /* the name with its type */
    struct Timing *timing;        /* a parameter's, once it is known */
} Local;

/* Fills the tree's lookups of functions, calls and fields that may hold dt. */
void index_tree(Tree *tree);

/* The variable of a function that this use of a name means; null for a field or a global. */
Local *find_local(Block *at, const SourceToken *name);

/* All the script's, by function. */
Lookup locals_of(Script *script);

/* The statements of this function that assign to the name or to a part of it, in order. */
Lookup writes_to(Block *at, const SourceToken *name);

/* The statements anywhere in a script that assign to a field or global with this name. */
Lookup writes_to_field(Script *script, const SourceToken *name);

/* The statement that last gave a local its whole value before this use, if nothing has changed it
 * since; or null. */
const Statement *definition_of(Block *at, const SourceToken *name);

Lookup functions_named(const Script *from, const SourceToken *name);
Lookup functions_in_script(const Script *script, const SourceToken *name);
Lookup calls_named(const Script *from, const SourceToken *name);

/* What a function returns, if that is all it does. Otherwise it is empty. */
Span sole_result(const Block *function);

/* Without a first one that is called self. */
Parts parameters_of(const Block *function);
const SourceToken *parameter_name(const Script *script, Span parameter);
