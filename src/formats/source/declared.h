/* What a declaration does to the value that is written in it: a type may cut it to a whole number,
 * and a getter may give another. */
#pragma once

#include "formats/name_map.h"
#include "formats/source/targets.h"

typedef struct {
    const SourceTokens *tokens;
    const SourceToken **types; /* for each token that declares whole numbers, their type */
    NameMap lines;             /* where each such name is first declared, in C and C++ */
    NameMap functions;         /* GDScript's, as the index of each one's name */
} Declarations;

Declarations declarations_find(const SourceTokens *tokens);

/* The type of a name that is declared here to hold whole numbers, or a list of them; else null. */
const SourceToken *whole_type_of(const Declarations *declarations, const SourceToken *name);

/* As Vector2i does. */
bool holds_whole_items(const SourceToken *type);

/* Whether a whole number is within the type's range with every compiler. */
bool type_holds(const SourceToken *type, double number);

/* The line of the getter of a property that is declared with this name and value; or 0 if it has
 * none, or one that only returns it. */
uint32_t getter_line(const Declarations *declarations, const SourceToken *name, TokenRange value);
