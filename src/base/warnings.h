/* A warning is about something that is doubtful but may be meant. Any layer may raise one. A report
 * that has a place for them takes them; the rest go to stderr once the command has succeeded. */
#pragma once

#include "base/text.h"

/* One that is already waiting is not added again. It outlives any mark. */
void warning(const char *pattern, ...) PRINTF_LIKE(1);

/* Those raised since this was last called. */
Words take_warnings(void);
