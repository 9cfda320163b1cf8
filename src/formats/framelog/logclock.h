/* Holds a log's frame lengths against its own clock, which shows swap chains that overlap, a bogus
 * first frame, and rows that are samples rather than every frame. */
#pragma once

#include "formats/table/table.h"

typedef struct {
    size_t row;
    double length; /* s */
    double time;   /* on the log's clock, at the frame's start or at its end */
    size_t chain;
} LoggedFrame;

typedef struct {
    const Table *table;
    LoggedFrame *frames;
    size_t count;
    WordList *notes;
} FrameLog;

typedef struct {
    const double *lengths; /* s */
    size_t count;
    double fps; /* their mean rate */
} Replay;

/* Sets the lengths of the frames to replay. Only `row` and `length` need be filled in. */
bool frames_by_clock(FrameLog *log, Replay *replay, Error *error);
