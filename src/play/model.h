/* What lets a page run a recipe as the command line does: its descriptor as data, and its stepper
 * and formulas translated to JavaScript. page/types.js describes the data. */
#pragma once

#include "formats/write/json_writer.h"
#include "sim/scenario.h"

/* Adds the members of a page's Recipe that come from the descriptor. `reach` is the size of the
 * motion. */
void write_model(JsonWriter *json, const Recipe *recipe, double reach);

/* Writes `classes`, as page/data.js declares it. */
bool write_classes(Output *out, const Spec *specs, size_t count, Error *error);
