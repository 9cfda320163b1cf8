/* Tables in JSON: a list of rows at any depth, a row to a line, or a list for each column. */
#pragma once

#include "formats/table/table.h"

/* Whether the file is JSON, perhaps among other lines, rather than a delimited table. */
bool holds_json_table(const File *file, TableHints hints);

/* Fills a table that has its name and no rows. A key that a row lacks is an empty cell. */
bool json_table_parse(const File *file, TableHints hints, Table *table, Error *error);
