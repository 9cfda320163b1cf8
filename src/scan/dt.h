/* Finds the frame's length for a statement that does not use it yet. */
#pragma once

#include "scan/timing.h"

typedef struct {
    const char *text; /* an expression that is in scope there; null if none is sure to be */
    Timing timing;
} FrameTime;

FrameTime frame_time_at(const Statement *statement);
