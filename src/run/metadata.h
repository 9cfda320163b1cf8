/* A run, described in JSON. */
#pragma once

#include "formats/write/json_writer.h"
#include "sim/scenario.h"

/* `"parameters": {...}`, at full precision, less the one that is swept, if any. */
void write_json_parameters(JsonWriter *json, const Settings *settings, const Field *swept);

/* `"inputs": [...]`. */
void write_json_inputs(JsonWriter *json, const Timeline *timeline, const Field *swept);
