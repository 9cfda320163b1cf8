#include "formats/table/json_table.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/warnings.h"
#include "formats/json.h"

#include <stdio.h>
#include <string.h>

/* Sparse rows may fill no more cells than the largest delimited file has. */
enum { MAX_CELLS = MAX_FILE_SIZE / 2, LONGEST_PATH = 1024 };

/* How surely a node is the table. A list is known if it has a column such as the time. */
typedef enum { NO_LIST, PLAIN_LIST, ONE_KNOWN_ROW, KNOWN_LIST, NAMED_ROWS } Likelihood;

typedef struct {
    TableHints hints;
    Likelihood best;
    const JsonNode *node;
    WordList paths; /* of all that are as likely as the best */
} Search;

typedef struct {
    Table *table;
    WordList columns;
    NameIndex index;
    uint32_t *last_rows; /* for each column, the last row to fill it, counted from 1 */
    uint32_t row;
    size_t next;     /* the column after the last that was filled */
    uint32_t *cells; /* the row's; null while the columns are being found */
} Filler;

static size_t count_children(const JsonNode *node) {
    size_t count = 0;
    EACH_CHILD(child, node) {
        count++;
    }
    return count;
}

/* Whether an object has a known key with a value of this kind, or an array is a header. */
static bool has_known(const JsonNode *node, JsonKind kind, TableHints hints) {
    EACH_CHILD(child, node) {
        const char *name = child->key ? child->key : child->text;
        bool is_flat = child->text || (child->size > 1 && child[1].text);
        if (name && child->kind == kind && is_flat && hints.is_known_column(name)) {
            return true;
        }
    }
    return false;
}

static Likelihood likelihood(const JsonNode *node, TableHints hints) {
    if (node->kind == JSON_OBJECT) {
        const JsonNode *names = json_member(node, "columns");
        return names && names->size > 1 && json_member(node, "rows") ? NAMED_ROWS
               : has_known(node, JSON_ARRAY, hints)                  ? KNOWN_LIST
                                                                     : NO_LIST;
    }
    EACH_CHILD(row, node) {
        if (has_known(row, JSON_SCALAR, hints)) {
            return count_children(node) > 1 ? KNOWN_LIST : ONE_KNOWN_ROW;
        }
    }
    return node->size > 1 && !node[1].text ? PLAIN_LIST : NO_LIST;
}

/* A plain list within another list is a part of a row, and no rival to it. */
static void search_in(Search *search, const JsonNode *node, const char *path, bool in_list) {
    Likelihood own = likelihood(node, search->hints);
    if (own > search->best) {
        *search = (Search){search->hints, own, node, word_list()};
    }
    if (own == search->best && own > (in_list ? PLAIN_LIST : NO_LIST)) {
        list_add(&search->paths, *path ? quoted(path) : format("line %u", (unsigned)node->line));
    }
    size_t position = 0;
    EACH_CHILD(child, node) {
        if (own < KNOWN_LIST && !child->text) {
            char inner[LONGEST_PATH];
            if (child->key) {
                snprintf(inner, sizeof inner, "%.500s.%.500s", path, child->key);
            } else {
                snprintf(inner, sizeof inner, "%.500s[%zu]", path, position);
            }
            search_in(search, child, inner, in_list || own != NO_LIST);
        }
        position++;
    }
}

/* The file's values are the rows, unless one of them holds a likelier list. */
static Search find_table(const JsonNode *values, TableHints hints) {
    Search search = {hints, NO_LIST, NULL, word_list()};
    Likelihood as_lines = likelihood(values, hints);
    bool many = count_children(values) > 1;
    EACH_CHILD(value, values) {
        if (as_lines < KNOWN_LIST) {
            search_in(&search, value, "", many);
        }
    }
    bool are_rows = many ? search.best <= PLAIN_LIST : as_lines == ONE_KNOWN_ROW && !search.node;
    return are_rows ? (Search){hints, as_lines, values, word_list()} : search;
}

bool holds_json_table(const File *file, TableHints hints) {
    if (looks_like_json(file->text)) {
        return true;
    }
    if (!strpbrk(file->text, "{[")) {
        return false;
    }
    MemoryMark mark = memory_mark();
    Json json;
    Error error;
    size_t loose_rows = 0;
    bool holds = false;
    if (json_parse_lines(file, &json, &loose_rows, &error)) {
        size_t values = count_children(json.root);
        Likelihood best = find_table(json.root, hints).best;
        holds = (loose_rows < 2 || loose_rows < values) && best != NO_LIST && best != ONE_KNOWN_ROW;
    } else {
        holds = loose_rows < 2 && strstr(file->text, "\":");
    }
    memory_release(mark);
    return holds;
}

/* Finds or adds the column. A name that comes twice in one row gets a second column. */
static size_t column_for(Filler *filler, const char *name) {
    size_t column = filler->next;
    if (column >= filler->columns.count || strcmp(filler->columns.items[column], name) != 0 ||
        filler->last_rows[column] == filler->row) {
        int found = name_index_find(filler->index, filler->columns.words, name);
        column = found < 0 ? filler->columns.count : (size_t)found;
    }
    while (column < filler->columns.count && (filler->last_rows[column] == filler->row ||
                                              !same_name(filler->columns.items[column], name))) {
        column++;
    }
    if (column == filler->columns.count && !filler->cells) {
        list_add(&filler->columns, copy_text(name, strlen(name)));
        name_index_add(&filler->index, filler->columns.words);
    }
    return column;
}

/* The parts of a vector "pos" are pos.x, pos.y and so on; those of a longer array count from 1. */
static void fill(Filler *filler, const JsonNode *node, const char *name) {
    if (node->text && filler->columns.count <= MAX_TABLE_COLUMNS) {
        size_t column = column_for(filler, name);
        filler->last_rows[column] = filler->row;
        filler->next = column + 1;
        if (filler->cells && column < filler->columns.count) {
            filler->cells[column] = (uint32_t)(node->text - filler->table->store);
        }
    }
    size_t position = 0;
    EACH_CHILD(part, node) {
        char path[LONGEST_PATH];
        if (part->key) {
            snprintf(path, sizeof path, "%.500s.%.500s", name, part->key);
        } else if (node->size <= 5) {
            snprintf(path, sizeof path, "%.500s.%c", name, "xyzw"[position]);
        } else {
            snprintf(path, sizeof path, "%.500s.%zu", name, position + 1);
        }
        fill(filler, part, path);
        position++;
    }
}

/* The rows, and the names of the cells of those that are arrays. */
typedef struct {
    const JsonNode *first, *end;
    WordList names;
} RowList;

static bool fill_rows(Filler *filler, RowList rows, Error *error) {
    Table *table = filler->table;
    for (const JsonNode *row = rows.first; row < rows.end; row = json_after(row)) {
        size_t count = count_children(row);
        if (row->text || (row->kind == JSON_ARRAY && count != rows.names.count)) {
            return FAIL(error,
                        "%s: this row has %zu cells, but the table has %zu columns; complete the "
                        "row or remove it",
                        file_place(table->name, row->line), count,
                        rows.names.count ? rows.names.count : filler->columns.count);
        }
        filler->row++;
        filler->next = 0;
        size_t position = 0;
        EACH_CHILD(cell, row) {
            fill(filler, cell, cell->key ? cell->key : rows.names.items[position]);
            position++;
        }
        if (filler->cells) {
            APPEND(table->lines, table->rows) = row->line;
            filler->cells += filler->columns.count;
        }
    }
    return true;
}

static bool allocate_cells(Table *table, size_t rows, uint32_t line, Error *error) {
    size_t width = table->columns.count;
    if (width > MAX_TABLE_COLUMNS) {
        return FAIL(error, "%s: over the limit of %d columns", file_place(table->name, line),
                    MAX_TABLE_COLUMNS);
    }
    if (width == 0 || rows > MAX_CELLS / width) {
        return width == 0
                   ? FAIL(error, "%s: found no rows of numbers in it", table->name)
                   : FAIL(error,
                          "%s: %zu rows of %zu different keys are over the limit of %d cells",
                          table->name, rows, width, MAX_CELLS);
    }
    table->cells = allocate(rows * width, sizeof *table->cells);
    return true;
}

/* One pass finds the columns, and a second fills them. */
static bool read_rows(Table *table, RowList rows, Error *error) {
    Filler filler = {table, word_list(), name_index_new(),
                     .last_rows = allocate(MAX_TABLE_COLUMNS + 1, sizeof(uint32_t))};
    if (!fill_rows(&filler, rows, error)) {
        return false;
    }
    table->columns = filler.columns.words;
    if (!allocate_cells(table, filler.row, filler.row ? rows.first->line : 1, error)) {
        return false;
    }
    filler.cells = table->cells;
    return fill_rows(&filler, rows, error);
}

/* Reads {"t": [0, 1], "x": [2, 3]}. A column that ends early has empty cells from there on. */
static bool read_columns(Table *table, const JsonNode *object, Error *error) {
    WordList names = word_list();
    size_t rows = 0;
    EACH_CHILD(list, object) {
        if (list->kind == JSON_ARRAY) {
            list_add(&names, list->key);
            rows = count_children(list) > rows ? count_children(list) : rows;
        }
    }
    table->columns = names.words;
    if (!allocate_cells(table, rows, object->line, error)) {
        return false;
    }
    size_t column = 0;
    EACH_CHILD(list, object) {
        size_t row = 0;
        for (const JsonNode *cell = list + 1; list->kind == JSON_ARRAY && cell < json_after(list);
             cell = json_after(cell)) {
            table->cells[row * names.count + column] =
                cell->text ? (uint32_t)(cell->text - table->store) : 0;
            if (row++ == table->rows) {
                APPEND(table->lines, table->rows) = cell->line;
            }
        }
        column += list->kind == JSON_ARRAY;
    }
    return true;
}

static bool shares_a_key(const JsonNode *value, NameIndex index, Words keys) {
    EACH_CHILD(cell, value) {
        if (cell->key && name_index_find(index, keys, cell->key) >= 0) {
            return true;
        }
    }
    return false;
}

/* An engine may print objects of its own before and after the rows. One that shares a key with
 * the rows is a row, so that a row which lacks its time is still an error. */
static void trim_chatter(const char *name, TableHints hints, RowList *rows) {
    WordList keys = word_list();
    NameIndex index = name_index_new();
    RowList all = *rows;
    for (const JsonNode *row = all.first; row < all.end; row = json_after(row)) {
        bool is_known = row->kind == JSON_OBJECT && has_known(row, JSON_SCALAR, hints);
        EACH_CHILD(cell, row) {
            if (is_known && name_index_find(index, keys.words, cell->key) < 0) {
                list_add(&keys, cell->key);
                name_index_add(&index, keys.words);
            }
        }
    }
    bool started = false;
    for (const JsonNode *row = all.first; row < all.end; row = json_after(row)) {
        if (shares_a_key(row, index, keys.words)) {
            rows->first = started ? rows->first : row;
            rows->end = json_after(row);
            started = true;
        }
    }
    if (rows->first > all.first || rows->end < all.end) {
        warning("%s: skipped JSON that has none of the keys of the rows",
                file_place(name, (rows->first > all.first ? all.first : rows->end)->line));
    }
}

static WordList cell_names(const JsonNode *list, bool is_header) {
    WordList names = word_list();
    EACH_CHILD(cell, list) {
        const char *given = cell->key ? cell->key : is_header ? cell->text : NULL;
        list_add(&names, given ? given : format("%zu", names.count + 1));
    }
    return names;
}

bool json_table_parse(const File *file, TableHints hints, Table *table, Error *error) {
    Json json;
    size_t loose_rows = 0;
    if (!json_parse_lines(file, &json, &loose_rows, error)) {
        return false;
    }
    Search search = find_table(json.root, hints);
    const JsonNode *node = search.node;
    if (!node) {
        return FAIL(error,
                    "%s: found no list of rows in this JSON; expected one such as [{\"t\": 0, "
                    "\"x\": 1}], or \"columns\" and \"rows\", as settle run writes",
                    file->name);
    }
    if (search.paths.count > 1) {
        return FAIL(
            error,
            "%s: several lists could be the rows: %s; keep one, or pick it with a tool such as jq",
            file->name, listed(search.paths.words, "and"));
    }
    table->store = json.strings;
    table->decimal_dots = table->has_header = true;
    if (search.best == NAMED_ROWS) {
        const JsonNode *list = json_member(node, "rows");
        return read_rows(
            table,
            (RowList){list + 1, json_after(list), cell_names(json_member(node, "columns"), true)},
            error);
    }
    if (node->kind == JSON_OBJECT) {
        return read_columns(table, node, error);
    }
    RowList rows = {.first = node + 1, .end = json_after(node)};
    if (node == json.root) {
        trim_chatter(file->name, hints, &rows);
    }
    bool is_header = rows.first->kind == JSON_ARRAY && has_known(rows.first, JSON_SCALAR, hints);
    rows.names = cell_names(rows.first, is_header);
    table->has_header = is_header || rows.first->kind == JSON_OBJECT;
    rows.first = is_header ? json_after(rows.first) : rows.first;
    return read_rows(table, rows, error);
}
