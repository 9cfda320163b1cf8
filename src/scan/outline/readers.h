/* There is a reader for each of the three ways to mark a block. */
#pragma once

#include "scan/outline/outliner.h"

void outline_by_braces(Outliner *outliner, Span span);
void outline_by_keywords(Outliner *outliner, Span span); /* Lua's do and end */
void outline_by_indents(Outliner *outliner, Span span);
