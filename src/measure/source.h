/* The source of a command's data: a recipe or a recording, either way as a curve. `measure` starts
 * here. query.c reads what is asked of it; metrics.c answers, by way of walk.c, rotation.c and
 * judder.c; and report.c prints the answers. */
#pragma once

#include "measure/metrics.h"
#include "request/describe.h"
#include "request/stepping.h"

enum { MAX_KEPT_FRAMES = 10000000 };

typedef struct {
    const char *name;
    Curve *curve;
    Selection columns; /* by --columns, or the default ones */
    Selection all;

    Recording *file; /* null for a recipe */
    Curve *beside;   /* the recipe that the recording is a game's run of; may be null */
    double wrap;     /* the period given for its angles; NaN for none */

    Description description;
    Scenario scenario;
    Stepping stepping;
} Source;

/* Starts at a sweep's first run. */
bool source_open(const Request *request, ColumnSet defaults, Source *source, Error *error);
bool source_go_to_run(Source *source, size_t index, Error *error);

/* The recording that word `index` names. `wrap` is from take_wrap. */
bool source_of_file(const Request *request, size_t index, double wrap, ColumnSet defaults,
                    Source *source, Error *error);

/* One run of a game. `beside` is the recipe that it plays, or null. */
bool source_of_recording(const Request *request, Recording *recording, const Scenario *beside,
                         Source *source, Error *error);

/* A column's index in the curve. A null name is the first of the source's columns. */
bool source_column(Source *source, const char *name, size_t *column, Error *error);

/* How much the gap of the named column shakes. False if a column that it needs cannot be read. */
bool source_judder(Source *source, const char *name, Finding *finding, Error *error);
