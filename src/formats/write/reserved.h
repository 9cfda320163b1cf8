/* The names that each language keeps for itself. JavaScript, Lua, Rust and CSS need no list: there
 * a name is always joined to another word, or is put in capitals. */
#pragma once

#include <stdbool.h>

/* Each has texts of words with blanks between, and then null. */
extern const char *const reserved_in_c[],
    *const reserved_in_glsl[], *const reserved_in_hlsl[], *const reserved_in_csharp[],
                                                              *const reserved_in_unreal[];

/* `reserved` may be null. */
bool is_reserved(const char *const *reserved, const char *name);
