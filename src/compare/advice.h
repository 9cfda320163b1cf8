/* The part of a comparison's report that says why the runs differ, and what to do about it. */
#pragma once

#include "compare/causes.h"
#include "formats/write/json_writer.h"

/* Whether the runs and the exact curve are the same code, so that an error of 0 shows only that
 * its steps agree with each other. */
bool is_own_reference(const Comparison *comparison);

/* `clean` says that no divergence or error was found. */
void write_advice(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                  bool clean);

/* Ends a report with the `settle code` command that mends the fault, if code can. `faulty` says
 * that the recordings show one, and `exec` is the command that made them, or null. */
void write_mend(Output *out, const Comparison *comparison, const Diagnosis *diagnosis, bool faulty,
                const char *exec);

void write_advice_json(JsonWriter *json, const Comparison *comparison, const Diagnosis *diagnosis,
                       int digits);
