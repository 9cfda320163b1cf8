/* A CSS linear() easing function as a table with the columns t, from 0 to 1, and x. */
#pragma once

#include "formats/table/table.h"

/* Whether the file has a linear(), and no rows of numbers outside it. */
bool holds_css_table(const File *file);

/* Fills a table that has its name and no rows. */
bool css_table_parse(const File *file, Table *table, Error *error);
