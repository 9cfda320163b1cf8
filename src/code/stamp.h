/* A file's second line holds a checksum of the rest, so that a user's changes are never lost. */
#pragma once

#include "base/error.h"

/* Adds that line. The text's first line must be a comment, or open one. */
const char *stamped(const char *text);

/* Fails, and says how to go on, if a file at `path` holds anything that settle did not write. */
bool may_replace(const char *path, Error *error);
