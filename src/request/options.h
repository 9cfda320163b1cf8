/* Every option, described once, and the words of a command line sorted into them. Only the
 * commands see this; all else is handed a Request. */
#pragma once

#include "base/quantity.h"
#include "base/text.h"

#include <stdint.h>

typedef enum {
    OPTION_RULE,
    OPTION_AT,
    OPTION_INPUT,
    OPTION_MAP,
    OPTION_INTERPOLATE,
    OPTION_PHYSICS_FPS,
    OPTION_PHYSICS_BLEND,
    OPTION_PARAMS,
    OPTION_SECTION,
    OPTION_DURATION,
    OPTION_FPS,
    OPTION_DT,
    OPTION_JITTER,
    OPTION_SEED,
    OPTION_HITCH,
    OPTION_CLOCK_TICK,
    OPTION_FRAMES,
    OPTION_PROCESS,
    OPTION_INPUT_TIMING,
    OPTION_METHOD,
    OPTION_SWEEP,
    OPTION_COLUMNS,
    OPTION_AGAINST,
    OPTION_EXEC,
    OPTION_TIMEOUT,
    OPTION_TIME_TOLERANCE,
    OPTION_TOLERANCE,
    OPTION_MAX_ERROR,
    OPTION_WINDOW,
    OPTION_XY,
    OPTION_TITLE,
    OPTION_SIZE,
    OPTION_METRIC,
    OPTION_BAND,
    OPTION_NORMALIZE,
    OPTION_LOOP,
    OPTION_NAME,
    OPTION_TYPE,
    OPTION_KEYS,
    OPTION_UPDATE,
    OPTION_ACCEPT,
    OPTION_ALLOW_EXEC,
    OPTION_INIT,
    OPTION_TO,
    OPTION_GOAL,
    OPTION_FREE,
    OPTION_LEAD_IN,
    OPTION_FUNCTION,
    OPTION_NAMESPACE,
    OPTION_FOLLOW,
    OPTION_LANGUAGE,
    OPTION_DIFF,
    OPTION_STEPS,
    OPTION_FORMAT,
    OPTION_DIGITS,
    OPTION_NO_HEADER,
    OPTION_OUTPUT,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef uint64_t OptionSet;
_Static_assert(OPTION_COUNT <= 64, "OptionSet has a bit for each option, so it must be widened");

#define WITH(id) ((OptionSet)1 << OPTION_##id)

/* What happens in a run; how it is cut into frames; and how results are written. */
#define SCENARIO_OPTIONS                                                                           \
    (WITH(AT) | WITH(INPUT) | WITH(MAP) | WITH(INTERPOLATE) | WITH(PARAMS) | WITH(SECTION) |       \
     WITH(DURATION) | WITH(PHYSICS_FPS) | WITH(PHYSICS_BLEND) | WITH(LEAD_IN))
#define STEPPING_OPTIONS                                                                           \
    (WITH(FPS) | WITH(DT) | WITH(JITTER) | WITH(SEED) | WITH(HITCH) | WITH(CLOCK_TICK) |           \
     WITH(FRAMES) | WITH(PROCESS) | WITH(INPUT_TIMING) | WITH(METHOD))
#define RUN_OPTIONS (SCENARIO_OPTIONS | STEPPING_OPTIONS | WITH(COLUMNS))
#define RECORDING_OPTIONS (WITH(MAP) | WITH(FPS) | WITH(DT) | WITH(COLUMNS))
#define AGAINST_OPTIONS (WITH(AGAINST) | WITH(LEAD_IN))
#define EXEC_OPTIONS (WITH(EXEC) | WITH(TIMEOUT) | WITH(DURATION))
#define OUTPUT_OPTIONS (WITH(FORMAT) | WITH(OUTPUT))

typedef struct {
    const char *name;
    const char *argument; /* null for a switch */
    const char *help;
} Option;

extern const Option option_table[OPTION_COUNT];

typedef struct {
    OptionId id;
    const char *value;
} GivenOption;

typedef struct Arguments {
    Words typed; /* all of it */
    Words words; /* those that are not options */
    GivenOption *given;
    size_t count;
    const char *values[OPTION_COUNT]; /* the last of each; "" for a switch; null if absent */
} Arguments;

bool parse_arguments(Words typed, Arguments *arguments, Error *error);

/* Refuses any option outside `allowed`, naming who does not take it. */
bool check_options(const Arguments *arguments, OptionSet allowed, const char *user, Error *error);

bool has_option(const Arguments *arguments, OptionId id);
bool has_any_option(const Arguments *arguments, OptionSet set);
Words option_values(const Arguments *arguments, OptionId id);
Words option_list(const Arguments *arguments, OptionId id); /* the same, split at commas */

/* Leaves `value` as it is when the option is absent. */
bool option_number(const Arguments *arguments, OptionId id, const Quantity *quantity, double *value,
                   Error *error);
