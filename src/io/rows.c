#include "io/rows.h"

#include "io/decimal.h"
#include "io/escape.h"

static const char separators[] = {
    [ROWS_CSV] = ',', [ROWS_TSV] = '\t', [ROWS_DAT] = ' ', [ROWS_JSON] = ','};

void rows_write_header(const RowWriter *writer) {
    bool json = writer->format == ROWS_JSON;
    put(writer->out, json ? " \"columns\": [" : writer->format == ROWS_DAT ? "# " : "");
    for (size_t i = 0; i < writer->names.count; i++) {
        const char *name = writer->names.items[i];
        if (i > 0) {
            put_format(writer->out, json ? "%c " : "%c", separators[writer->format]);
        }
        put(writer->out, json ? json_string(name) : csv_cell(name));
    }
    put(writer->out, json ? "],\n \"rows\": [" : "\n");
}

void rows_write(RowWriter *writer, const double *values) {
    size_t count = writer->names.count;
    bool json = writer->format == ROWS_JSON;
    char separator = separators[writer->format];
    char *start = output_room(writer->out, (count + 1) * DECIMAL_ROOM);
    char *end = start;
    if (json) {
        *end = ',';
        end += writer->started;
        *end++ = '\n';
        *end++ = '[';
    }
    for (size_t i = 0; i < count; i++) {
        end = write_decimal(end, values[i], writer->digits[i]);
        *end++ = separator;
    }
    end[-1] = json ? ']' : '\n';
    writer->out->used += (size_t)(end - start);
    writer->started = true;
}

void rows_break(const RowWriter *writer) {
    if (writer->format == ROWS_DAT && writer->started) {
        put(writer->out, "\n\n");
    }
}

void rows_finish(const RowWriter *writer) {
    if (writer->format == ROWS_JSON) {
        put(writer->out, "\n]}\n");
    }
}
