/* --input: a table becomes inputs. */
#ifndef SETTLE_CLI_TRACK_H
#define SETTLE_CLI_TRACK_H

#include "cli/options.h"
#include "sim/scenario.h"

/* Adds to the spec's timeline, and names the columns that are no input. */
bool read_track(const Arguments *arguments, Spec *spec, Words *skipped, Error *error);

/* The name of the column that holds one axis of an input: "to", or "to-x". */
const char *input_column(const Field *field, int axis, int dimensions);

#endif
