/* Rows that something else made: a user's game, a baseline, or an inexact method. */
#ifndef SETTLE_SIM_RECORDING_H
#define SETTLE_SIM_RECORDING_H

#include "io/text.h"

typedef struct {
    const char *name;
    size_t count;  /* at least 1 */
    double *times; /* never going back; two rows at one time are a jump */
    Words columns;
    double **values; /* for each column; null until it is asked for */
} Recording;

/* The last row that is no later than `time`, or row 0. */
size_t recording_row_at(const Recording *recording, double time);

#endif
