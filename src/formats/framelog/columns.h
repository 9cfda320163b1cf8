/* Finds a log's frame lengths, clock and frame rate by their names, and reads them. */
#pragma once

#include "formats/framelog/log.h"

bool is_log_column(const char *name);

/* Fills a log that has its table and its notes. `process` is as in framelog.h. */
bool read_log_columns(FrameLog *log, const char *process, Error *error);
