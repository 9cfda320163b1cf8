/* The part of a comparison's report that says why the runs differ, and what to do about it. */
#pragma once

#include "compare/causes.h"
#include "formats/write/json_writer.h"

/* `clean` says that no divergence or error was found. */
void write_advice(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                  bool clean);

/* Ends a report with the `settle code` or `settle fix` command that mends the fault, if code can.
 * `faulty` says that the recordings show one, and `exec` is the command that made them, or null. */
void write_mend(Output *out, const Comparison *comparison, const Diagnosis *diagnosis, bool faulty,
                const char *exec);

void write_advice_json(JsonWriter *json, const Comparison *comparison, const Diagnosis *diagnosis,
                       int digits);
