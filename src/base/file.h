/* Whole text files, however they were saved. */
#pragma once

#include "base/path.h"
#include "base/verbatim.h"

#include <stddef.h>

enum { MAX_FILE_SIZE = 256 << 20, MAX_LINE_LENGTH = 1 << 20 };

typedef struct {
    const char *name; /* for messages */
    char *text;       /* UTF-8 with LF line ends, no BOM and no NUL */
} File;

/* From now on file_read refuses the file at this path, as it would be lost. Null lifts that. */
void file_will_replace(const char *path);

/* The path "-" means standard input. */
bool file_read_verbatim(const char *path, Verbatim *verbatim, Error *error);

/* Makes every line end an LF, drops byte-order marks, and turns the no-break spaces, quotes and
 * minus signs of typesetting into ASCII. Lines keep their numbers. */
File file_normalize(const char *name, const char *text);

/* Both decode and normalize: one a file, and the other bytes that are already in memory. */
bool file_read(const char *path, File *file, Error *error);
bool file_decode(const char *name, const char *bytes, size_t size, File *file, Error *error);

/* Refuses a line over MAX_LINE_LENGTH. JSON is often one long line, so its reader skips this. */
bool file_check_lines(const File *file, Error *error);

/* "FILE:LINE". */
const char *file_place(const char *name, size_t line);
