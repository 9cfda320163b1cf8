/* A frame log while it is being read. framelog.c takes it through the other files of this folder.
 */
#pragma once

#include "formats/table/table.h"

#define AGREEMENT 1.25 /* Two spans of time within this factor agree. */

typedef struct {
    size_t row;
    /* Each is in its column's unit until convert_to_seconds(), and 0 if there is no such column. */
    double length, time; /* the time is at the frame's start or at its end */
    double fps;
    size_t chain;
    bool follows_gap; /* the row before it has no value */
} LoggedFrame;

typedef struct {
    int index; /* -1 if the log has none */
    double per_second;
    bool unit_is_stated; /* by its name or its cells, and not merely usual */
} TimeColumn;

typedef struct {
    const Table *table;
    TimeColumn lengths, clock;
    int fps_column; /* -1 if the log has none */
    LoggedFrame *frames;
    size_t count;
    WordList *notes;
} FrameLog;

typedef struct {
    const double *lengths; /* s */
    size_t count;
    double fps; /* their mean rate */
} Replay;

static inline double length_of(const FrameLog *log, size_t i) {
    return log->frames[i].length;
}

/* How far the clock moved since the frame before. */
static inline double step_to(const FrameLog *log, size_t i) {
    return i > 0 ? log->frames[i].time - log->frames[i - 1].time : 0;
}

/* The lower median of the values above 0, or 0 if there are none. */
double log_median(const FrameLog *log, double (*value)(const FrameLog *, size_t));

bool within_factor(double a, double b, double factor);

/* Quoted, for a message. */
const char *log_column_name(const FrameLog *log, int column);

/* The option that gives a column another name, ready for a shell. */
const char *map_option(const FrameLog *log, int column, const char *name);
