/* A check file that is being edited, a line at a time. */
#pragma once

#include "base/output.h"
#include "check/file.h"

typedef struct {
    const char *text, *end; /* as saved; the last line may lack an end */
    size_t start;           /* in the saved text */
    TextEdit edit;
    const char *added; /* the lines to write after it */
} DraftLine;

typedef struct {
    Verbatim saved;
    File file;        /* as every reader sees it */
    DraftLine *lines; /* line 1 is the first of these */
    size_t count;
    const char *line_end;
} Draft;

/* A file that does not exist is an empty one. */
bool draft_read(const char *path, Draft *draft, Error *error);
void draft_write(const Draft *draft, Output *out);

/* Lines keep their numbers through all of these. `text` is whole lines, each ending in \n. */
void draft_replace(Draft *draft, size_t line, const char *text);
void draft_add_after(Draft *draft, size_t line, const char *text);

/* Changes the number that a claim pins, and nothing else on its line. */
void draft_repin(Draft *draft, const Claim *claim, const char *number);
