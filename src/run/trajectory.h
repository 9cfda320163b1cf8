/* A stepped run, streamed as rows. */
#pragma once

#include "formats/write/rows.h"
#include "request/columns.h"
#include "request/stepping.h"

/* A row is picked from the recipe's columns and these two. */
enum { TIME_SLOT = MAX_COLUMNS, SWEEP_SLOT, SLOT_COUNT };

/* Time, and then the given columns. */
Selection with_time(Selection columns);

RowWriter trajectory_start(Output *out, RowFormat format, int digits, const Recipe *recipe,
                           Selection slots);

/* Steps with the first timing and method. False if that blows up. */
bool trajectory_write(RowWriter *writer, const Scenario *scenario, const Stepping *stepping,
                      double swept, Error *error);

/* Every run of the request's sweep. All is checked before the first byte. */
bool write_run(const Request *request, RowFormat format, int digits, bool with_header, Output *out,
               Error *error);
