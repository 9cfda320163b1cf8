/* Keeps --update from writing over a file that is needed. */
#ifndef SETTLE_CLI_CHECK_PATHS_H
#define SETTLE_CLI_CHECK_PATHS_H

#include "cli/check_file.h"

/* Refuses a baseline that is also another baseline, a recording to match, or a check file. */
bool check_baseline_paths(const Checks *checks, Error *error);

#endif
