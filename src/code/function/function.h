/* `code --function`: a decay or a spring as one plain function, to paste into a game.
 *
 * Each is written by hand for each language, in templates/, since it must read as that language's
 * own programmers would have written it. A test compares them all with a numerical solution.
 * The JavaScript is in three parts because V8 inlines a function only up to 460 bytes of bytecode,
 * and a call that is not inlined boxes every number: that made it eight times as slow. */
#pragma once

#include "recipe/settings.h"

typedef struct {
    const char *format;
    const char *command; /* It heads the file. */
    const char *name;    /* What follows "smooth" in the function's name; null for the recipe's. */
    const char *name_space;   /* For C#; may be null. It must have been checked. */
    const Settings *settings; /* Complete, as in a scenario. */
} FunctionOrder;

Words function_formats(void);
bool has_function(const Recipe *recipe);

bool write_function(const FunctionOrder *order, const char **text, Error *error);
