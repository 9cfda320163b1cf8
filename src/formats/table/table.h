/* The one reader of tables: delimited files as people save them, and JSON. Cells stay text until
 * they are asked for, so a bad cell in an unused column is no error. */
#pragma once

#include "formats/table/layout.h"

#include <stdint.h>

typedef struct {
    const char *name;
    Words columns; /* "1", "2"... where there is no header */
    bool has_header;
    size_t rows;         /* at least 1 */
    size_t trailer_line; /* where the text after the rows starts, or 0 if there is none */

    const char *store;
    uint32_t *cells, *lines;
    bool decimal_commas, decimal_dots; /* some cell can only be read that way */
} Table;

/* Fills a table that has its name and no rows. table_file.h reads any kind. */
bool parse_delimited(const File *file, TableHints hints, Table *table, Error *error);

/* A cell that a short row lacks is empty here, and an error as a number. */
const char *table_cell(const Table *table, size_t row, size_t column);
const char *table_place(const Table *table, size_t row);

/* Fails if the row stops before this column. */
bool table_has_cell(const Table *table, size_t row, size_t column, Error *error);

/* An empty cell, NA or N/A is NaN. */
bool table_number(const Table *table, size_t row, size_t column, double *number, Error *error);

/* Reads a whole column as numbers. An empty cell is an error. */
bool table_numbers(const Table *table, size_t column, double **numbers, Error *error);

/* A column's name without a unit in brackets, unless that unit would change its numbers. */
const char *bare_name(const char *column);

/* For a name that is `stem` and perhaps a unit, as "Time (ms)" is for "time": how many of that unit
 * make a second, or `unmarked` if it has none. 0 for any other name. */
double units_per_second(const char *name, const char *stem, double unmarked);
