/* Rows of numbers, streamed as CSV, TSV, gnuplot data or the tail of a JSON object. */
#ifndef SETTLE_IO_ROWS_H
#define SETTLE_IO_ROWS_H

#include "io/output.h"
#include "io/text.h"

typedef enum { ROWS_CSV, ROWS_TSV, ROWS_DAT, ROWS_JSON } RowFormat;

enum { ALL_DIGITS = 17 }; /* enough for any double, and to print any whole number in full */

typedef struct {
    Output *out;
    RowFormat format;
    Words names;
    const int *digits; /* for each column */
    bool started;
} RowWriter;

/* For JSON, the caller has opened the object and written the keys before "columns". */
void rows_write_header(const RowWriter *writer);
void rows_write(RowWriter *writer, const double *values);

/* Starts a new gnuplot index block, in the format that has them. */
void rows_break(const RowWriter *writer);
void rows_finish(const RowWriter *writer);

#endif
