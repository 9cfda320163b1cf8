/* A curve from another program, as a table with the columns t and x. */
#pragma once

#include "formats/table/table.h"

typedef struct {
    double input, output;
    size_t line;
} Point;

typedef struct {
    Point *items;
    size_t count;
} Points;

/* Fills a table that has its name and no rows. */
void table_of_points(Table *table, Points points);
