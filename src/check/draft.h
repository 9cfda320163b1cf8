/* A check file that is being edited. All that is not edited is written back byte for byte: the
 * encoding, a byte-order mark, line ends and typeset characters. */
#pragma once

#include "base/output.h"
#include "check/file.h"

typedef struct {
    const char *text, *end; /* its own bytes, and those of its line end, which the last may lack */
} DraftLine;

typedef struct {
    File file;        /* as every reader sees it */
    DraftLine *lines; /* line 1 is the first of these */
    size_t count;
    const char *bom, *line_end;
    int high_byte; /* which byte of a UTF-16 unit is the high one; -1 if it is not UTF-16 */
} Draft;

/* A file that does not exist is an empty one. */
bool draft_read(const char *path, Draft *draft, Error *error);
void draft_write(const Draft *draft, Output *out);

/* Lines keep their numbers through all of these. `text` is whole lines, each ending in \n. */
void draft_replace(Draft *draft, size_t line, const char *text);
void draft_add_after(Draft *draft, size_t line, const char *text);

/* Changes the number that a claim pins, and nothing else on its line. */
void draft_repin(Draft *draft, const Claim *claim, const char *number);
