/* Tells code that runs frame after frame from code that waits for a press, a hit or a timer. */
#pragma once

#include "scan/script.h"

/* Of the code at this token of the block, counting from the start of its routine. */
Guard guard_at(const Block *block, const SourceToken *token);

/* As OnHit, spawn and reset are. */
bool is_named_for_event(const SourceToken *name);
