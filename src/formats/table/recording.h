/* Rows that something else made: a user's game, a baseline, or an inexact method. */
#pragma once

#include "base/numbers.h"
#include "formats/table/table.h"

#define LARGEST_TIME 1e6     /* s */
#define LARGEST_LEAD_IN 1e10 /* s, which holds a Unix time */

typedef struct {
    const char *name;
    size_t count;  /* at least 1 */
    double *times; /* never going back; two rows at one time are a jump */
    WordList columns;
    double **values; /* for each column; null until it is asked for */

    Table table;
    size_t clock;       /* the place of the time in the table */
    double clock_units; /* how many of that column's units make a second */
    size_t *sources;    /* each column's place in the table */
    bool *repeated;     /* for each column, whether the table gave another its name */
    size_t skipped;     /* rows of the table that were cropped off the front */
} Recording;

extern const TableHints recording_hints;

/* `fps` turns a column of frame numbers into times; it is 0 if no rate is known. A time must be
 * within LARGEST_TIME of 0, or of `lead_in` unless that is NaN. The clock is not shifted. */
bool recording_from_table(const Table *table, double fps, double lead_in, Recording *recording,
                          Error *error);

/* Makes the clock read 0 where it read `lead_in`. */
void recording_shift(Recording *recording, double lead_in);

/* Whether it can be read with no rate. */
bool table_has_time(const Table *table);

bool recording_load(Recording *recording, size_t column, Error *error);
bool recording_has_numbers(const Recording *recording, size_t column);

/* Keeps the rows from one time to another, which must be enough to make a curve. */
bool recording_crop(Recording *recording, double from, double to, Error *error);

/* The mean rate of its rows. */
double recording_fps(const Recording *recording);

/* The last row that is no later than `time`, or row 0. */
size_t recording_row_at(const Recording *recording, double time);
