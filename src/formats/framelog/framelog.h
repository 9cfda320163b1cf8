/* Recorded frame lengths: a plain list, a table with a dt column or a clock, or a capture tool's
 * log. */
#pragma once

#include "formats/framelog/log.h"

extern const TableHints frame_log_hints;

/* `process` picks a program by name or id, where a log has several; it may be null. Whatever
 * was left out or filled in is told in `notes`. */
bool replay_from_log(const Table *table, const char *process, Replay *replay, WordList *notes,
                     Error *error);
