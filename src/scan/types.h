/* The types of variables, as far as declarations show them. They are matched by a variable's last
 * name, in any class of its script or of that script's header. */
#pragma once

#include "scan/script.h"

bool is_whole_number(Script *script, Span variable);

/* Whether it is C#'s decimal: a variable, a literal such as 0.9m, or the type's own name. */
bool is_decimal(Script *script, const SourceToken *token);

/* The code that runs when a property of JavaScript or C# is read; empty for any other name. */
Span getter_of(Script *script, const SourceToken *name);

/* As GDScript's n += (100 - n) / 8 does, where n has no type and starts as 0. */
bool divides_whole_numbers(const Statement *statement);

/* The one type of these statements' targets, by a name that holds outside any class; or null. */
const char *type_of_targets(const Statement *const *statements, size_t count);

/* Whether a script is C++ for Unreal. */
bool is_unreal(Script *script);
