/* Finds and reads the source files that a game's makers wrote. */
#pragma once

#include "base/text.h"
#include "scan/script.h"

#define SCANNED_LANGUAGES "C#, GDScript, JavaScript, TypeScript, Lua, C, C++ or Rust"
#define READING_SHARE 0.6 /* of a scan's time, for showing progress */

typedef struct {
    const char *path; /* a folder's ends with a slash */
    const char *reason;
} LeftOut;

typedef struct {
    LeftOut *items;
    size_t count;
} LeftOutList;

typedef struct {
    LeftOutList ignored; /* vendored, generated, minified, or a link */
    LeftOutList skipped; /* unreadable, or not understood */
} Omissions;

/* Fails only if one of the paths itself is missing or is not source. What is named outright is
 * read even if it would otherwise be ignored. */
bool read_tree(Words paths, Tree *tree, Omissions *omissions, Error *error);

/* Adds one file that is already in memory. Returns why it is not understood, or null. */
const char *add_script(Tree *tree, const Project *project, const char *path, Verbatim saved);
