/* Measures each run and column of a request, and reports the metrics as text, JSON or CSV. */
#pragma once

#include "base/output.h"
#include "formats/write/report_kind.h"
#include "request/request.h"

typedef struct {
    Words metrics; /* none: the default ones */
    double band;
    ReportKind kind;
    int digits,
        sweep_digits; /* the second is for a sweep's text, which has a column for each metric */
} MeasureOptions;

bool write_measurements(const Request *request, MeasureOptions options, Output *out, Error *error);
