#include "formats/table/points.h"

#include "base/memory.h"

#include <stdio.h>

enum { CELL_SIZE = 32 };

void table_of_points(Table *table, Points points) {
    static const char *const names[] = {"t", "x"};
    size_t cells = points.count * COUNT(names);
    char *store = allocate(cells, CELL_SIZE);
    table->store = store;
    table->cells = allocate(cells, sizeof *table->cells);
    table->columns = WORDS_OF(names);
    table->has_header = table->decimal_dots = true;
    for (size_t cell = 0; cell < cells; cell++) {
        const Point *point = &points.items[cell / COUNT(names)];
        table->cells[cell] = (uint32_t)(cell * CELL_SIZE);
        snprintf(store + cell * CELL_SIZE, CELL_SIZE, "%.17g",
                 cell % COUNT(names) ? point->output : point->input);
    }
    for (size_t row = 0; row < points.count; row++) {
        APPEND(table->lines, table->rows) = (uint32_t)points.items[row].line;
    }
}
