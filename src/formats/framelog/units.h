/* Decides the units of a log's frame lengths and of its clock. Tools and engines use one name for
 * seconds, milliseconds and microseconds, so what the columns say of each other outweighs what is
 * usual. A unit that a name states is never overruled. */
#pragma once

#include "formats/framelog/log.h"

/* Fails if the lengths agree with neither the clock nor the frame rate, or look wrong alone. */
bool convert_to_seconds(FrameLog *log, Error *error);

/* Whether the lengths are, on the whole, one over the frame rate, within this factor. */
bool agrees_with_fps(const FrameLog *log, double per_second, double factor);
