/* A table for people to read: cells are added in reading order, and columns come out aligned. */
#pragma once

#include "base/output.h"
#include "base/text.h"

typedef struct {
    size_t columns;
    bool wrap_last; /* the last column is prose */
    WordList cells;
} Grid;

Grid grid_new(size_t columns);

Grid grid_of_prose(void); /* names, and beside each a text that is wrapped */
void grid_add(Grid *grid, const char *cell);
void grid_add_row(Grid *grid, const char *const *cells);
Grid grid_turned(const Grid *grid); /* swaps rows and columns */
void grid_write(const Grid *grid, Output *out, int indent);
