/* One spring or decay, written in every engine's terms. */
#pragma once

#include "base/output.h"
#include "request/request.h"

typedef struct {
    const char *engine; /* null for all */
    double dt;          /* of the step whose coefficients are wanted, or NaN */
    bool as_json;
    const char *separator; /* between one engine's words */
} ConvertOptions;

/* If it names no recipe, it gets the spring, unless it has a name that only another one has. */
Request with_implied_recipe(const Request *request);

/* Whether the spelling that `--to engine` picks is one for each frame rate. */
bool is_spelled_per_frame(const Request *request, const char *engine);

typedef enum { CONVERTED, NOT_EXPRESSIBLE, NOT_CONVERTED } ConvertResult;

ConvertResult write_conversion(const Request *request, ConvertOptions options, Output *out,
                               Error *error);
