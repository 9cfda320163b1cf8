/* The `c` format: the library's own text, cut down to what the wanted recipes reach. */
#pragma once

#include "base/error.h"
#include "code/parse/library.h"
#include "code/parse/order.h"

/* The library is all of library_files. Fails on a name that the code already uses. */
bool write_c_header(const Order *order, const Library *library, const char **text, Error *error);
