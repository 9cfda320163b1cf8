#include "formats/table/table.h"

#include "base/memory.h"
#include "base/quantity.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NUMBER = 400 };

#define NO_CELL UINT32_MAX
#define MOST_CELLS 2e8 /* Short rows could otherwise make a small file fill the memory. */

/* Whether 1.234 or 1,234 could be a thousand and more, as well as a fraction. */
static bool could_be_grouped(const char *cell, const char *mark) {
    cell += *cell == '-' || *cell == '+';
    return mark > cell && mark - cell <= 3 && *cell != '0' && strspn(mark + 1, "0123456789") == 3 &&
           !mark[4];
}

static void note_decimal_mark(Table *table, const char *cell) {
    const char *mark = cell + strspn(cell, "+-0123456789");
    if ((*mark == ',' || *mark == '.') && is_digit(mark[1]) &&
        !mark[1 + strspn(mark + 1, "0123456789eE+-")] && !could_be_grouped(cell, mark)) {
        *(*mark == ',' ? &table->decimal_commas : &table->decimal_dots) = true;
    }
}

static uint32_t *add_row(Table *table, size_t line) {
    table->cells = make_room(table->cells, table->rows, table->columns.count * sizeof(uint32_t));
    APPEND(table->lines, table->rows) = (uint32_t)line;
    return table->cells + (table->rows - 1) * table->columns.count;
}

static bool check_width(const Table *table, size_t line, Error *error) {
    return table->columns.count <= MAX_TABLE_COLUMNS ||
           FAIL(error, "%s: over the limit of %d columns", file_place(table->name, line),
                MAX_TABLE_COLUMNS);
}

static bool ragged(const Table *table, size_t line, size_t count, Error *error) {
    return FAIL(error, "%s: this row has %zu cells, but the table has %zu columns%s",
                file_place(table->name, line), count, table->columns.count,
                count > table->columns.count
                    ? "; if commas are decimal marks, separate the cells with ; or tabs"
                    : "; complete the row or remove it");
}

static size_t count_filled(const char *cell, size_t count) {
    size_t filled = 0;
    for (size_t i = 1; i <= count; i++, cell += strlen(cell) + 1) {
        filled = *cell ? i : filled;
    }
    return filled;
}

static Words numbered_columns(size_t count) {
    WordList names = word_list();
    while (names.count < count) {
        list_add(&names, format("%zu", names.count + 1));
    }
    return names.words;
}

/* A short row is read only where it is plain which cells it lacks: under a header, and with a
 * delimiter that would have shown an empty cell. */
static bool row_fits(const Layout *layout, size_t width, const char *cell, size_t count) {
    double number = 0;
    if (count < width) {
        return layout->names.count > 0 && layout->delimiter != ' ' &&
               (count > 1 || parse_number(cell, &number));
    }
    return width > 0 && (count == width || count_filled(cell, count) <= width);
}

bool parse_delimited(const File *file, TableHints hints, Table *table, Error *error) {
    Layout layout = layout_find(file->text, hints);
    char *store = allocate(strlen(layout.rows.at) + 2, 1);
    table->store = store;
    table->columns = (Words){layout.names.items, filled_width(layout.names)};
    table->has_header = table->columns.count > 0;
    size_t previous_count = 0;
    for (TextPlace place = layout.rows; skip_to_record(&layout, &place);) {
        if (place.at >= layout.end) {
            table->trailer_line = place.line;
            break;
        }
        TextPlace start = place;
        size_t line = place.line;
        const char *cell = store;
        size_t count = split_record(&place, layout.delimiter, &store);
        if (count == 0 || has_swallowed_row(&layout, start, place)) {
            return FAIL(
                error,
                "%s: a quote opens here and is never closed in its row; close it or remove it",
                file_place(file->name, line));
        }
        if (table->columns.count == 0) {
            table->columns = numbered_columns(count_filled(cell, count));
        }
        size_t width = table->columns.count;
        if (!check_width(table, line, error)) {
            return false;
        }
        if (!row_fits(&layout, width, cell, count)) {
            return ragged(table, line, count, error);
        }
        if ((double)table->rows * (double)width > MOST_CELLS) {
            return FAIL(error, "%s: over the limit of 2e8 cells", file_place(file->name, line));
        }
        /* A file that stops in the middle of a row may stop in the middle of a number. */
        bool cut_off = count < width && count < previous_count && place.at[-1] != '\n';
        previous_count = count;
        if (cut_off && --count == 0) {
            return ragged(table, line, 1, error);
        }
        uint32_t *cells = add_row(table, line);
        for (size_t i = count; i < width; i++) {
            cells[i] = NO_CELL;
        }
        for (size_t i = 0; i < width && i < count; i++, cell += strlen(cell) + 1) {
            cells[i] = (uint32_t)(cell - table->store);
            if (!table->decimal_dots || strchr(cell, ',')) {
                note_decimal_mark(table, cell);
            }
        }
    }
    return true;
}

const char *table_cell(const Table *table, size_t row, size_t column) {
    uint32_t offset = table->cells[row * table->columns.count + column];
    return offset == NO_CELL ? "" : table->store + offset;
}

bool table_has_cell(const Table *table, size_t row, size_t column, Error *error) {
    const uint32_t *cells = table->cells + row * table->columns.count;
    if (cells[column] != NO_CELL) {
        return true;
    }
    size_t count = 0;
    while (cells[count] != NO_CELL) {
        count++;
    }
    return FAIL(
        error,
        "%s: this row has %zu whole cells, and none for column %s; complete the row or remove it",
        table_place(table, row), count, quoted(table->columns.items[column]));
}

const char *table_place(const Table *table, size_t row) {
    return file_place(table->name, table->lines[row]);
}

/* Copies a cell with a dot for its decimal mark and without its thousands marks, if those stand
 * between groups of three. With both marks in it, the last is the decimal one. */
static void normalize_number(const char *cell, char *plain) {
    const char *comma = strrchr(cell, ',');
    const char *dot = strrchr(cell, '.');
    const char *decimal = !dot || (comma && comma > dot) ? comma : dot;
    if (decimal && strchr(cell, *decimal) != decimal) {
        decimal = NULL;
    }
    for (const char *at = cell; *at; at++) {
        bool groups = strchr(",.' ", *at) && at > cell && is_digit(at[-1]) &&
                      strspn(at + 1, "0123456789") == 3 && (!decimal || at < decimal);
        if (!groups) {
            *plain++ = at == decimal ? '.' : *at;
        }
    }
    *plain = '\0';
}

static bool is_ambiguous(const Table *table, const char *cell) {
    const char *mark = strpbrk(cell, ",.");
    if (!mark || !could_be_grouped(cell, mark)) {
        return false;
    }
    return *mark == '.' ? table->decimal_commas : table->decimal_dots || !table->decimal_commas;
}

bool table_number(const Table *table, size_t row, size_t column, double *number, Error *error) {
    const char *cell = table_cell(table, row, column);
    if (!table->decimal_commas && parse_number(cell, number)) {
        return true;
    }
    if (!table_has_cell(table, row, column, error)) {
        return false;
    }
    if (is_ambiguous(table, cell)) {
        return FAIL(error,
                    "%s: %s could be a fraction or thousands; save it with one decimal mark and no "
                    "thousands marks",
                    table_place(table, row), quoted(cell));
    }
    char plain[LONGEST_NUMBER + 1] = "";
    if (strlen(cell) <= LONGEST_NUMBER) {
        normalize_number(cell, plain);
    }
    const char *rest = scan_number(plain, number);
    if (rest && isfinite(*number) && (!*rest || strcmp(rest + (*rest == ' '), "%") == 0)) {
        *number /= *rest ? 100 : 1;
        return true;
    }
    bool missing = !*cell || strcasecmp(cell, "NA") == 0 || strcasecmp(cell, "N/A") == 0;
    *number = missing ? NAN : (double)(strcasecmp(cell, "true") == 0);
    return missing || *number == 1 || strcasecmp(cell, "false") == 0 ||
           FAIL(error, "%s: %s in column %s is not a number", table_place(table, row), quoted(cell),
                quoted(table->columns.items[column]));
}

bool table_numbers(const Table *table, size_t column, double **numbers, Error *error) {
    *numbers = resize(NULL, table->rows, sizeof(double));
    for (size_t row = 0; row < table->rows; row++) {
        if (!table_number(table, row, column, &(*numbers)[row], error)) {
            return false;
        }
        if (isnan((*numbers)[row])) {
            return FAIL(error, "%s: column %s has no value; fill it in or remove the row",
                        table_place(table, row), quoted(table->columns.items[column]));
        }
    }
    return true;
}

const char *bare_name(const char *column) {
    size_t length = strcspn(column, "([");
    const char *unit = column + length;
    bool scales = strchr(unit, '%') || strstr(unit, "deg") || strstr(unit, "\xc2\xb0") ||
                  units_per_second(unit, "", 0) > 1;
    return length == 0 || scales ? column : trimmed(column, length);
}

double units_per_second(const char *name, const char *stem, double unmarked) {
    static const struct {
        double per_second;
        const char *spellings[5];
    } units[] = {
        {1, {"s", "sec", "secs", "seconds"}},
        {1e3, {"ms", "msec", "millis", "milliseconds"}},
        {1e6, {"us", "usec", "\xc2\xb5s", "\xce\xbcs", "microseconds"}},
        {1e9, {"ns"}},
    };
    char letters[64] = "";
    for (size_t length = 0; *name && length + 1 < sizeof letters; name++) {
        if (!strchr(" _-/()[]#.", *name)) {
            letters[length++] = (char)tolower((unsigned char)*name);
        }
    }
    if (!starts_with(letters, stem)) {
        return 0;
    }
    const char *unit = letters + strlen(stem);
    for (size_t i = 0; i < COUNT(units); i++) {
        for (size_t j = 0; j < COUNT(units[i].spellings) && units[i].spellings[j]; j++) {
            if (strcmp(unit, units[i].spellings[j]) == 0) {
                return units[i].per_second;
            }
        }
    }
    return *unit ? 0 : unmarked;
}
