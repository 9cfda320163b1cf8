/* The names that a class cannot have, since the language or its engine has them. Each list is for
 * is_reserved(). */
#pragma once

extern const char *const taken_in_javascript[];
extern const char *const taken_in_csharp[];
extern const char *const taken_in_unity[];
extern const char *const taken_in_godot[];
