#include "formats/write/grid.h"

#include "base/memory.h"

#include <string.h>

Grid grid_new(size_t columns) {
    return (Grid){.columns = columns, .cells = word_list()};
}

void grid_add(Grid *grid, const char *cell) {
    list_add(&grid->cells, cell);
}

void grid_add_row(Grid *grid, const char *const *cells) {
    for (size_t i = 0; i < grid->columns; i++) {
        grid_add(grid, cells[i]);
    }
}

Grid grid_turned(const Grid *grid) {
    Grid turned = grid_new(grid->cells.count / grid->columns);
    for (size_t i = 0; i < grid->cells.count; i++) {
        grid_add(&turned,
                 grid->cells.items[i % turned.columns * grid->columns + i / turned.columns]);
    }
    return turned;
}

void grid_write(const Grid *grid, Output *out, int indent) {
    int *widths = allocate(grid->columns, sizeof *widths);
    for (size_t i = 0; i < grid->cells.count; i++) {
        int width = (int)strlen(grid->cells.items[i]) + 2;
        if (width > widths[i % grid->columns]) {
            widths[i % grid->columns] = width;
        }
    }
    for (size_t first = 0; first < grid->cells.count; first += grid->columns) {
        const char **row = grid->cells.items + first;
        size_t last = grid->columns - 1;
        while (last > 0 && !*row[last]) {
            last--;
        }
        int column = indent;
        put_format(out, "%*s", indent, "");
        for (size_t i = 0; i < last; i++) {
            put_format(out, "%-*s", widths[i], row[i]);
            column += widths[i];
        }
        if (grid->wrap_last) {
            put_wrapped(out, row[last], column);
        } else {
            put_format(out, "%s\n", row[last]);
        }
    }
}

Grid grid_of_prose(void) {
    return (Grid){2, true, word_list()};
}
