/* A log with no frame lengths, such as FRAPS writes: they are the steps of its clock. */
#pragma once

#include "formats/framelog/log.h"

/* A list of lengths that only ever grow is a running clock under another name. Makes it the clock.
 */
void recognize_running_clock(FrameLog *log);

/* Gives each frame its length, and both that and its time in seconds. */
bool lengths_from_clock(FrameLog *log, Error *error);
