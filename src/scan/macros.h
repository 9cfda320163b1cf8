/* The macros of C and C++, which are pasted as text, and so may not be moved as a name may. */
#pragma once

#include "scan/script.h"

/* Whether the name is a macro whose value, or a parameter within that, lacks brackets. */
bool is_loose_macro(const Script *from, const SourceToken *name);
