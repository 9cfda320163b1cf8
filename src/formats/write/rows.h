/* Rows of numbers, streamed as CSV, TSV, gnuplot data or the tail of a JSON object. */
#pragma once

#include "base/decimal.h"
#include "formats/write/json_writer.h"

typedef enum { ROWS_CSV, ROWS_TSV, ROWS_DAT, ROWS_JSON } RowFormat;

enum { ALL_DIGITS = 17 }; /* enough for any double, and to print any whole number in full */

typedef struct {
    size_t slot; /* where its value stands in a row */
    int digits;
} RowColumn;

/* Rows wait until there is a batch, which is then turned into text a column at a time. */
typedef struct {
    Output *out;
    RowFormat format;
    Words names;
    RowColumn *columns;
    size_t width, batch, waiting;
    double *values;
    Decimal *cells;
    bool started;
    JsonWriter *json; /* for ROWS_JSON, the caller sets this to the object that it has begun */
} RowWriter;

/* A row holds `width` values. Column i shows value i to `digits`, until the caller changes it. */
RowWriter rows_start(Output *out, RowFormat format, Words names, size_t width, int digits);

/* In JSON this adds "columns" and opens "rows". Then rows_finish ends the whole document. */
void rows_write_header(const RowWriter *writer);

void rows_flush(RowWriter *writer);

/* Room for the next row, for the caller to fill. */
static inline double *rows_add(RowWriter *writer) {
    if (writer->waiting == writer->batch) {
        rows_flush(writer);
    }
    return writer->values + writer->waiting++ * writer->width;
}

/* Starts a new gnuplot index block, in gnuplot's data format only. */
void rows_break(RowWriter *writer);
void rows_finish(RowWriter *writer);
