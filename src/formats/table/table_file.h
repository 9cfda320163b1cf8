/* Reads a table from a file of any kind: delimited text, JSON or CSS. */
#pragma once

#include "formats/table/table.h"

bool table_parse(const File *saved, TableHints hints, Table *table, Error *error);
