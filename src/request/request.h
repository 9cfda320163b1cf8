/* A request is all that a command line says about a run, parsed once. It is plain data, so a
 * command that needs a variation, such as another frame rate, changes a copy. */
#pragma once

#include "request/series.h"
#include "sim/frames.h"
#include "sim/scenario.h"

#define DEFAULT_RATES "30,60,144,240"

typedef struct {
    Timing *items;
    size_t count;
} Rates;

typedef enum { INPUT_TIMING_UNSAID, INPUT_TIMING_EXACT, INPUT_TIMING_FRAME } InputTiming;

/* What the tables that were read have made use of. The copies of a request share one. */
typedef struct {
    bool *renames; /* for each of --map, whether it matched a column */
    bool rate;     /* a recording counts frames, so it needs one */
} TableUse;

/* What was not given is null, empty or NaN. Words that need a recipe to be read are still text. */
typedef struct {
    Words words;               /* a recipe and its NAME=VALUE words, or the names of recordings */
    const char *rule;          /* the text of --rule */
    const Recipe *rule_recipe; /* where that stands for a recipe; the first word is then its name */
    const char *folder;        /* where paths count from */

    Words timed_inputs, sweeps;
    const char *track, *tuning_file, *tuning_section;
    const struct Tuning *tuning; /* that file, where many requests share one parse of it */
    bool interpolates;
    Physics physics;
    double duration;

    Rates fps, dt;
    Timing unevenness; /* the jitter, hitches and ticks that every rate gets */
    const char *frame_log, *process;
    Words methods;
    InputTiming input_timing;
    bool names_stepping; /* any of the above, from the rates on */

    Words columns, renames;
    TableUse *used;
    Words against; /* recordings of the user's game */
    const char *exec;
    double timeout, lead_in;
    Series window;
} Request;

typedef struct Arguments Arguments;

bool request_read(const Arguments *arguments, Request *request, Error *error);

/* From the run line of a check file in `folder`. */
bool request_of_check(Words line, const char *folder, Request *request, Error *error);

/* Refuses the options that do not suit what the request names, be that a recipe or a recording.
 * `own` is the set of the command's options that suit both. */
bool check_source_options(const Arguments *arguments, const Request *request, uint64_t own,
                          Error *error);

/* The recipe that the first word names or that --rule makes; or null. */
const Recipe *named_recipe(const Request *request);

/* For a request whose first word is no recipe: refuses it if it looks like a misspelled one. */
bool names_a_file(const Request *request, Error *error);

/* Refuses NAME=VALUE where NAME is an option, and says how to write it. */
bool is_no_option(const char *name, const char *value, Error *error);

bool parse_rates(const char *list, bool is_dt, Rates *rates, Error *error);

/* Those of --fps or --dt, or else of the list `fallback`, each with the request's unevenness. */
bool requested_rates(const Request *request, const char *fallback, Rates *rates, Error *error);
