/* Warnings about checks that hold too easily, or that may not say what was meant. */
#pragma once

#include "check/file.h"
#include "measure/source.h"

/* `source` is null for a section with no run. */
void doubt_section(const Section *section, const Source *source);

/* `found` is the value that was measured in the column of `metrics`. */
void doubt_metric(const Expectation *expectation, ColumnMetrics *metrics, double found);

/* Whether a column ever has a second value. */
bool column_moves(ColumnMetrics *metrics);
