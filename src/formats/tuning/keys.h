/* A tuning file in any of the families of tree.h, as a flat list of keys and values. */
#pragma once

#include "base/file.h"

enum { MAX_KEYS = 1000000, LONGEST_SECTION = 1000 };

typedef struct {
    const char *section; /* "" at the top; else the path to it, with dots */
    const char *key;
    const char *value; /* a list has commas; null for a line that is not KEY = VALUE */
    size_t line;
    bool has_axes; /* its parts may be picked as x, y, z and w */
} Key;

typedef struct {
    const char *name;
    Key *items;
    size_t count;
} Keys;

bool keys_parse(const File *file, Keys *keys, Error *error);

/* "section.key". */
const char *dotted(const char *section, const char *key);

/* What a section goes by, from the text between its brackets. For one of Godot's that is its name,
 * after those of its parents, or else its id. */
const char *section_name(const char *header);
