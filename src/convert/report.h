/* Writes what `convert` found, as a table, as JSON, or as one spelling's words. */
#pragma once

#include "base/output.h"
#include "recipe/settings.h"

typedef struct {
    const char *engine; /* null for all */
    double dt;          /* of the step whose coefficients are wanted, or NaN */
    bool as_json;
    const char *separator; /* between one engine's words */
} ConvertOptions;

/* The motion in one spelling. */
typedef struct {
    const Spelling *spelling;
    Settings settings;
    const char *objection, *caveat;
} Row;

typedef struct {
    Settings given;
    Terms terms; /* on the first axis */
    Row *rows;
    size_t count;
    double dt; /* NaN: no step was asked for */
} Spellings;

void write_spellings(const Spellings *found, ConvertOptions options, Output *out);
