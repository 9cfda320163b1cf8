/* Reads a metric off one curve, which includes choosing the column where a claim names none. */
#pragma once

#include "measure/query.h"
#include "measure/source.h"

typedef struct {
    Finding finding;
    const char *where; /* " in y, at 30 fps"; "" if that goes without saying */
} Reading;

bool read_metric(Source *source, const Expectation *expectation, double band, Reading *reading,
                 Error *error);
