/* A warning is about something that is doubtful but may be meant. Any layer may raise one. A report
 * that has a place for them takes them; the rest go to stderr once the command has succeeded. */
#pragma once

#include "base/text.h"

/* A repeat of a pending warning is dropped. The text is copied, so it survives memory_release(). */
void warning(const char *pattern, ...) PRINTF_LIKE(1);

/* The warnings raised since this was last called. */
Words take_warnings(void);
