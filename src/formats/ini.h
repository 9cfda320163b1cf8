/* The lines of an INI file, less its comments and blank lines. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *text; /* trimmed; a section's name has no brackets */
    size_t number;
    bool is_section;
} IniLine;

typedef struct {
    IniLine *lines;
    size_t count;
} Ini;

/* A comment starts with #, ; or //, first on a line or after a blank, and outside quotes. */
bool ini_parse(const File *file, Ini *ini, Error *error);

/* Returns the text without the quotes around it, if it has them. */
const char *unquoted(const char *text);

/* How much of a line comes before its comment. */
size_t length_before_comment(const char *line, size_t length);
