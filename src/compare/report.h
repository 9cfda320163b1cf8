/* A finished comparison, as text, JSON or CSV. */
#pragma once

#include "base/output.h"
#include "compare/causes.h"
#include "compare/verdict.h"

/* Text and JSON take the warnings that wait. CSV has no place for them, so they go to stderr.
 * `exec` is the command that ran the game, or null. */
void write_comparison_text(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           const Judgement *judgement, const char *exec);
void write_comparison_json(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           const Judgement *judgement, int digits);
void write_comparison_csv(Output *out, const Comparison *comparison, const Judgement *judgement,
                          int digits);
