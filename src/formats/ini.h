/* The lines of an INI file, less its comments and blank lines. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *text; /* trimmed; a section's name has no brackets */
    size_t number;
    bool is_section;
    const char *start; /* in the file's text */
} IniLine;

typedef struct {
    IniLine *lines;
    size_t count;
} Ini;

/* A comment starts with #, ; or //, first on a line or after a blank, and outside quotes. */
bool ini_parse(const File *file, Ini *ini, Error *error);

/* For a reader that takes one line at a time, since a value may run over several. */
typedef struct {
    const char *name, *at;
    size_t number;
} IniCursor;

bool ini_open(const File *file, IniCursor *cursor, Error *error);

/* At the end of the file, the line's text is null. */
bool ini_next(IniCursor *cursor, IniLine *line, Error *error);

/* Moves on to the end of the line that holds `at`. */
void ini_skip_to(IniCursor *cursor, const char *at);

/* Returns the text without the quotes around it, if it has them. */
const char *unquoted(const char *text);

/* How much of a line comes before its comment. */
size_t length_before_comment(const char *line, size_t length);
