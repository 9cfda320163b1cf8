#include "request/request.h"

#include "base/file.h"
#include "base/names.h"
#include "formats/table/recording.h"
#include "recipe/registry.h"
#include "request/options.h"
#include "rule/recipe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int by_time(const void *a, const void *b) {
    double difference = ((const Hitch *)a)->time - ((const Hitch *)b)->time;
    return (difference > 0) - (difference < 0);
}

static bool read_hitches(const Arguments *arguments, Timing *timing, Error *error) {
    Words given = option_values(arguments, OPTION_HITCH);
    Hitch *hitches = allocate(given.count, sizeof *hitches);
    for (size_t i = 0; i < given.count; i++) {
        Words parts = split(given.items[i], ':');
        if (parts.count != 2) {
            return FAIL(error, "--hitch: got %s, expected T:LENGTH, such as 0.5:250ms",
                        quoted(given.items[i]));
        }
        if (!quantity_parse(&quantity_wait, "--hitch", parts.items[0], &hitches[i].time, error) ||
            !quantity_parse(&quantity_time, "--hitch: the length", parts.items[1],
                            &hitches[i].length, error)) {
            return false;
        }
    }
    qsort(hitches, given.count, sizeof *hitches, by_time);
    timing->hitches = hitches;
    timing->hitch_count = given.count;
    return true;
}

static bool read_unevenness(const Arguments *arguments, Timing *timing, Error *error) {
    static const Quantity jitter = {UNIT_SHARE, "", 0, 1, BELOW_MAX};
    static const Quantity seeds = {UNIT_WHOLE, "", 0, 0x1p53, 0};
    double seed = 1;
    if (!option_number(arguments, OPTION_JITTER, &jitter, &timing->jitter, error) ||
        !option_number(arguments, OPTION_SEED, &seeds, &seed, error) ||
        !option_number(arguments, OPTION_CLOCK_TICK, &quantity_time, &timing->tick, error)) {
        return false;
    }
    timing->seed = (uint64_t)seed;
    return read_hitches(arguments, timing, error);
}

static bool read_rate(const char *text, bool is_dt, Timing *timing, Error *error) {
    if (!is_dt) {
        return quantity_parse(&quantity_frequency, "--fps", text, &timing->fps, error);
    }
    if (!quantity_parse(&quantity_time, "--dt", text, &timing->dt, error)) {
        return false;
    }
    timing->fps = 1 / timing->dt;
    if (timing->fps >= 1 && 1 / round(timing->fps) == timing->dt) { /* so --dt 1/60 is --fps 60 */
        timing->fps = round(timing->fps);
        timing->dt = 0;
    }
    return true;
}

bool parse_rates(const char *list, bool is_dt, Rates *rates, Error *error) {
    Words texts = list ? split(list, ',') : (Words){0};
    if (texts.count >= MAX_RUNS) {
        return FAIL(error, "%zu frame rates are over the limit of %d", texts.count, MAX_RUNS - 1);
    }
    *rates = (Rates){allocate(texts.count, sizeof(Timing)), texts.count};
    for (size_t i = 0; i < texts.count; i++) {
        if (!read_rate(texts.items[i], is_dt, &rates->items[i], error)) {
            return false;
        }
    }
    return true;
}

bool requested_rates(const Request *request, const char *fallback, Rates *rates, Error *error) {
    Rates given = request->dt.count ? request->dt : request->fps;
    if (request->fps.count && request->dt.count) {
        return FAIL(error, "--fps and --dt set the same thing; give only one of them");
    }
    if (given.count == 0 && !parse_rates(fallback, false, &given, error)) {
        return false;
    }
    *rates = (Rates){NEW_ARRAY(), 0};
    for (size_t i = 0; i < given.count; i++) {
        Timing timing = request->unevenness;
        timing.fps = given.items[i].fps;
        timing.dt = given.items[i].dt;
        APPEND(rates->items, rates->count) = timing;
    }
    return true;
}

static bool read_physics(const Arguments *arguments, Physics *physics, Error *error) {
    physics->blends = has_option(arguments, OPTION_PHYSICS_BLEND);
    if (physics->blends && !has_option(arguments, OPTION_PHYSICS_FPS)) {
        return FAIL(error, "--physics-blend needs a physics step; add --physics-fps 50, say");
    }
    return option_number(arguments, OPTION_PHYSICS_FPS, &quantity_frequency, &physics->fps, error);
}

static bool read_input_timing(const char *text, InputTiming *timing, Error *error) {
    *timing = !text                      ? INPUT_TIMING_UNSAID
              : same_name(text, "frame") ? INPUT_TIMING_FRAME
                                         : INPUT_TIMING_EXACT;
    return *timing != INPUT_TIMING_EXACT || same_name(text, "exact") ||
           FAIL(error, "--input-timing: got %s, expected exact or frame", quoted(text));
}

/* Beside a recipe, the rule is left for the command to use or refuse. */
static bool read_rule(const Arguments *arguments, Request *request, Error *error) {
    if (!request->rule || named_recipe(request)) {
        return true;
    }
    WordList words = word_list();
    list_add(&words, RULE_RECIPE);
    for (size_t i = 0; i < request->words.count; i++) {
        list_add(&words, rule_plain_word(request->words.items[i]));
    }
    request->words = words.words;
    if (!has_option(arguments, OPTION_METHOD)) {
        request->methods = (Words){words.words.items, 1};
    }
    if (option_values(arguments, OPTION_RULE).count > 1) {
        return FAIL(error,
                    "--rule is given twice; put all of its statements in one, with ; between");
    }
    return recipe_of_rule(request->rule, (Words){words.words.items + 1, words.count - 1},
                          &request->rule_recipe, error) ||
           FAIL_AT(error, "--rule");
}

bool request_read(const Arguments *arguments, Request *request, Error *error) {
    static const Quantity clock_time = {UNIT_SECONDS, "s", -LARGEST_LEAD_IN, LARGEST_LEAD_IN, 0};
    const char *const *values = arguments->values;
    *request = (Request){
        .words = arguments->words,
        .rule = values[OPTION_RULE],
        .timed_inputs = option_values(arguments, OPTION_AT),
        .sweeps = option_values(arguments, OPTION_SWEEP),
        .track = values[OPTION_INPUT],
        .tuning_file = values[OPTION_PARAMS],
        .tuning_section = values[OPTION_SECTION],
        .interpolates = has_option(arguments, OPTION_INTERPOLATE),
        .frame_log = values[OPTION_FRAMES],
        .process = values[OPTION_PROCESS],
        .methods = split(values[OPTION_METHOD] ? values[OPTION_METHOD] : "exact", ','),
        .names_stepping = has_any_option(arguments, STEPPING_OPTIONS),
        .columns = values[OPTION_COLUMNS] ? split(values[OPTION_COLUMNS], ',') : (Words){0},
        .renames = option_values(arguments, OPTION_MAP),
        .against = option_values(arguments, OPTION_AGAINST),
        .exec = values[OPTION_EXEC]};
    request->used = allocate(1, sizeof *request->used);
    request->used->renames = allocate(request->renames.count, sizeof(bool));
    request->duration = request->timeout = request->lead_in = request->window.from = NAN;
    return read_rule(arguments, request, error) &&
           read_physics(arguments, &request->physics, error) &&
           option_number(arguments, OPTION_DURATION, &quantity_wait, &request->duration, error) &&
           parse_rates(values[OPTION_FPS], false, &request->fps, error) &&
           parse_rates(values[OPTION_DT], true, &request->dt, error) &&
           read_unevenness(arguments, &request->unevenness, error) &&
           read_input_timing(values[OPTION_INPUT_TIMING], &request->input_timing, error) &&
           option_number(arguments, OPTION_TIMEOUT, &quantity_time, &request->timeout, error) &&
           option_number(arguments, OPTION_LEAD_IN, &clock_time, &request->lead_in, error) &&
           (!values[OPTION_WINDOW] ||
            parse_interval(&quantity_wait, "--window", values[OPTION_WINDOW], &request->window,
                           error));
}

bool request_of_check(Words line, const char *folder, Request *request, Error *error) {
    Arguments arguments;
    if (!parse_arguments(line, &arguments, error) ||
        !check_options(&arguments, RUN_OPTIONS | WITH(RULE) | WITH(WINDOW), "a check's run",
                       error) ||
        !request_read(&arguments, request, error)) {
        return false;
    }
    request->folder = folder;
    return check_source_options(&arguments, request, 0, error);
}

const Recipe *named_recipe(const Request *request) {
    return request->rule_recipe   ? request->rule_recipe
           : request->words.count ? find_recipe(request->words.items[0])
                                  : NULL;
}

bool names_a_file(const Request *request, Error *error) {
    if (request->words.count == 0) {
        return FAIL(error, "name a recipe, such as spring, or a file of rows");
    }
    const char *word = request->words.items[0];
    return strcmp(word, "-") == 0 || strpbrk(word, "./") ||
           access(path_in(request->folder, word), F_OK) == 0 ||
           FAIL(error, "%s is not a recipe or a file; %s", quoted(word),
                name_hint(recipe_names(), word));
}

bool check_source_options(const Arguments *arguments, const Request *request, uint64_t own,
                          Error *error) {
    return named_recipe(request)
               ? check_options(arguments, ~WITH(WINDOW), "a recipe", error)
               : names_a_file(request, error) &&
                     check_options(arguments,
                                   own | RECORDING_OPTIONS | WITH(WINDOW) | WITH(LEAD_IN),
                                   "a recording", error);
}

bool is_no_option(const char *name, const char *value, Error *error) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (same_name(option_table[i].name, name)) {
            return FAIL(error, "%s is an option, not a parameter; write --%s %s", name,
                        option_table[i].name, option_table[i].argument ? value : "");
        }
    }
    return true;
}
