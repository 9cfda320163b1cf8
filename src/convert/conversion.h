/* One motion, written in each of its recipe's spellings and in other engines' terms. */
#pragma once

#include "convert/report.h"
#include "request/request.h"

/* A request that names no recipe gets the first that knows the most of its names: by default, the
 * spring. */
Request with_implied_recipe(const Request *request);

/* Whether the spelling that `--to engine` picks is one for each frame rate. */
bool is_spelled_per_frame(const Request *request, const char *engine);

/* Whether any spelling depends on the frame rate. */
bool has_frame_rates(const Conversion *conversion);

typedef enum { CONVERTED, NOT_EXPRESSIBLE, NOT_CONVERTED } ConvertResult;

ConvertResult write_conversion(const Request *request, ConvertOptions options, Output *out,
                               Error *error);
