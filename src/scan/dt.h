/* Finds the frame's length for a statement that does not use it yet. */
#pragma once

#include "scan/script.h"

typedef struct {
    const char *text; /* an expression that is in scope there; null if none is sure to be */
    double unit;      /* the seconds in 1 of it */
    bool is_guess;    /* as in a Timing */
} FrameTime;

FrameTime frame_time_at(const Statement *statement);
