/* Writes recipes in another language, from the C that defines them. */
#pragma once

#include "base/error.h"
#include "code/parse/lexer.h"
#include "code/parse/order.h"

/* The text of settle.h and motion/, with motion/portable/ first. The build embeds it. */
extern const SourceFile library_files[];
extern const size_t library_file_count;

/* Fails on a name that the language cannot take, or on C that is outside the subset. */
bool translate(const Order *order, const char **text, Error *error);
