/* Compares a log's frame lengths with its own clock, which shows a bogus first frame, pauses, and
 * rows that are samples rather than every frame. */
#pragma once

#include "formats/framelog/log.h"

/* Sets the lengths of the frames to replay. Fails if they add up to more than the clock allows. */
bool frames_by_clock(FrameLog *log, Replay *replay, Error *error);
