/* Works out how a delimited table was saved: what separates its cells, and where its rows begin. */
#pragma once

#include "base/file.h"
#include "formats/table/cells.h"

typedef struct {
    bool (*is_known_column)(const char *name); /* such as "time", which marks the header */
    bool one_column;                           /* with no header, a comma is a decimal mark */
    /* Rewrites a format that is nearly a table as a plain one, line for line. May be null. */
    char *(*as_plain_table)(char *text);
} TableHints;

typedef struct {
    char delimiter; /* ' ' is any run of blanks, and '\n' is none */
    Words names;    /* none where there is no header */
    TextPlace rows;
    size_t width, numbers; /* the cells of a typical row, and how many of them are numbers */
    bool starts_with_text;
    const char *end; /* where the rows stop, and a trailer or the end of the text is */
} Layout;

Layout layout_find(const char *text, TableHints hints);

/* Moves to the next line that is not blank, a comment, or delimiters alone. False at the end. */
bool skip_to_record(const Layout *layout, TextPlace *place);

/* Whether a record that spans lines has a row inside it, as after a stray quote. */
bool has_swallowed_row(const Layout *layout, TextPlace from, TextPlace to);
