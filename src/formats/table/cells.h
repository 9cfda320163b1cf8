/* Splits the lines of a delimited table into cells, once the delimiter is known or guessed. */
#pragma once

#include "base/text.h"

enum { MAX_TABLE_COLUMNS = 4096 };

typedef struct {
    const char *at;
    size_t line;
} TextPlace;

void next_line(TextPlace *place);

/* A spreadsheet's #DIV/0! or ######## is a broken cell and no comment. */
bool is_comment(const char *line);
/* Whether the line is blank, a comment, or delimiters alone. */
bool holds_no_data(const char *line);

/* Copies a record's cells to *store, each trimmed, unquoted and terminated, and moves past it.
 * Returns their number, or 0 if a quote is never closed. */
size_t split_record(TextPlace *place, char delimiter, char **store);

/* Splits one line. Where blanks are the delimiter, "Time (s)" still counts as one cell. */
Words cells_of(const char *line, char delimiter);

bool looks_numeric(const char *cell);
size_t count_numeric(Words cells);

/* The number of cells, without the empty ones at the end. */
size_t filled_width(Words cells);
