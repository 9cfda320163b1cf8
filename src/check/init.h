/* check --init: a section that pins a run's present behaviour. */
#pragma once

#include "base/output.h"
#include "request/request.h"

/* `typed` are the words that the request was made of, for the section's run line. A null `name` is
 * the recipe's. If `out` replaces a file, all of that is kept but a section of the same name. */
bool write_first_section(const Request *request, Words typed, const char *name, Output *out,
                         Error *error);

/* A path, respelled to count from the folder of a check file, which may be null. */
const char *seen_from(const char *check_file, const char *path);
