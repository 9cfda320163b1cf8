/* What a command says on stderr while it works: notes, and a percentage for work of over a second.
 * The percentage is silent until cli/ turns it on. */
#pragma once

#include "base/error.h"

/* A line that starts with the program's name. */
void note(const char *pattern, ...) PRINTF_LIKE(1);

/* Loops report once in this many iterations, so that reading the clock costs nothing. */
enum { PROGRESS_INTERVAL = 1 << 14 };

void progress_enable(void);
void progress_report(double share_done);
void progress_clear(void);

/* Seconds from an arbitrary start, never going back. */
double monotonic_seconds(void);
