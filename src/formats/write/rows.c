#include "formats/write/rows.h"

#include "base/memory.h"
#include "formats/write/escape.h"

#include <string.h>

enum { SLOTS_IN_A_BATCH = 4096 };

static const char separators[] = {
    [ROWS_CSV] = ',', [ROWS_TSV] = '\t', [ROWS_DAT] = ' ', [ROWS_JSON] = ','};

RowWriter rows_start(Output *out, RowFormat format, Words names, size_t width, int digits) {
    RowWriter writer = {out, format, names, .width = width, .batch = 1 + SLOTS_IN_A_BATCH / width};
    writer.columns = allocate(names.count, sizeof *writer.columns);
    writer.values = allocate(writer.batch * width, sizeof *writer.values);
    writer.cells = allocate(writer.batch * names.count, sizeof *writer.cells);
    for (size_t i = 0; i < names.count; i++) {
        writer.columns[i] = (RowColumn){i, digits};
    }
    return writer;
}

void rows_write_header(const RowWriter *writer) {
    if (writer->format == ROWS_JSON) {
        json_break(writer->json, 1);
        json_texts(writer->json, "columns", writer->names);
        json_break(writer->json, 1);
        json_array(writer->json, "rows");
        return;
    }
    put(writer->out, writer->format == ROWS_DAT ? "# " : "");
    for (size_t i = 0; i < writer->names.count; i++) {
        put_bytes(writer->out, &separators[writer->format], i > 0 ? 1 : 0);
        put(writer->out, csv_cell(writer->names.items[i]));
    }
    put(writer->out, "\n");
}

/* Joins the waiting cells into rows and returns their end. This is the hot loop, so it writes
 * JSON itself and copies in fixed sizes: `text` needs room for a whole Decimal per cell. */
static char *join_cells(char *text, const RowWriter *writer) {
    bool json = writer->format == ROWS_JSON;
    char separator = separators[writer->format];
    size_t rows = writer->waiting;
    const Decimal *end = writer->cells + rows * writer->names.count;
    for (const Decimal *row = writer->cells, *last = row + rows; row < last; row++) {
        if (json) {
            memcpy(text, ",\n[", 4);
            text += 3;
        }
        for (const Decimal *cell = row; cell < end; cell += rows) {
            size_t length = cell->length;
            memcpy(text, cell->text, 16); /* enough for nine digits */
            if (length > 16) {
                memcpy(text + 16, cell->text + 16, 8);
            }
            text[length] = separator;
            text += length + 1;
        }
        text[-1] = json ? ']' : '\n';
    }
    return text;
}

void rows_flush(RowWriter *writer) {
    size_t rows = writer->waiting;
    if (rows == 0) {
        return;
    }
    for (size_t i = 0; i < writer->names.count; i++) {
        decimal_column(writer->cells + i * rows, writer->values + writer->columns[i].slot, rows,
                       writer->width, writer->columns[i].digits);
    }
    char *text = output_room(writer->out, (rows * writer->names.count + 1) * sizeof(Decimal));
    size_t length = (size_t)(join_cells(text, writer) - text);
    if (writer->format == ROWS_JSON && !writer->started) {
        memmove(text, text + 1, --length); /* no comma before the first row */
    }
    writer->out->used += length;
    writer->waiting = 0;
    writer->started = true;
}

void rows_break(RowWriter *writer) {
    rows_flush(writer);
    if (writer->format == ROWS_DAT && writer->started) {
        put(writer->out, "\n\n");
    }
}

void rows_finish(RowWriter *writer) {
    rows_flush(writer);
    if (writer->format == ROWS_JSON) {
        put(writer->out, "\n");
        json_finish(writer->json);
    }
}
