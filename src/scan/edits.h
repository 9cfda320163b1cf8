/* Turns a replacement into the smallest changes to a script's text. */
#pragma once

#include "scan/finding.h"

/* These add to the finding's edits, or give it an obstacle. A null text is such an obstacle. */
void edit_span(Finding *finding, Span span, const char *text);
void edit_statements(Finding *finding, const char *text);

/* What the script needs besides: the helper, and math.h. Returns how many edits, up to 2. */
size_t support_edits(const Finding *finding, TextEdit *edits);

/* The text from `start` to `end`, with those of the edits that lie in it. */
const char *with_edits(const Script *script, size_t start, size_t end, const TextEdit *edits,
                       size_t count);
