/* A note must never be false, so each test gives one only where it is sure. An option that merely
 * spells out a default, such as --fps 60, is not idle. */
#include "cli/idle.h"

#include "base/names.h"
#include "convert/conversion.h"
#include "measure/query.h"
#include "recipe/lookup.h"
#include "request/describe.h"

#include <math.h>
#include <string.h>

/* Every use of these counts. Of any other option, only the last does. */
#define REPEATING_OPTIONS                                                                          \
    (WITH(AT) | WITH(MAP) | WITH(HITCH) | WITH(SWEEP) | WITH(AGAINST) | WITH(METRIC) |             \
     WITH(GOAL) | WITH(FREE))
#define JITTER_OPTIONS (WITH(JITTER) | WITH(SEED))
#define UNEVEN_OPTIONS                                                                             \
    (JITTER_OPTIONS | WITH(HITCH) | WITH(CLOCK_TICK) | WITH(FRAMES) | WITH(PROCESS))

static bool writes(const Call *call, const char *name) {
    return strcmp(call->command->formats().items[call->format], name) == 0;
}

/* Counts the metrics of --metric or --goal that pass a test. */
static size_t count_queries(const Call *call, bool (*passes)(const Query *)) {
    Words metrics = option_list(&call->arguments, OPTION_METRIC);
    Words goals = option_values(&call->arguments, OPTION_GOAL);
    Expectation parsed;
    Error unused; /* the command has parsed them before */
    size_t count = 0;
    for (size_t i = 0; i < metrics.count; i++) {
        count += parse_query(metrics.items[i], &parsed.query, &unused) && passes(&parsed.query);
    }
    for (size_t i = 0; i < goals.count; i++) {
        count += parse_expectation(goals.items[i], &parsed, &unused) && passes(&parsed.query);
    }
    return count;
}

static bool is_settle_time(const Query *query) {
    return query->kind == QUERY_METRIC && query->metric == METRIC_SETTLE_TIME;
}

static bool is_judder(const Query *query) {
    return query->kind == QUERY_JUDDER;
}

static bool names_no_column(const Query *query) {
    return !query->column;
}

static bool has_exact_method(const Request *request) {
    const Recipe *recipe = named_recipe(request);
    for (size_t i = 0; recipe && i < request->methods.count; i++) {
        const Method *method = NULL;
        Error unused;
        if (require_method(recipe, request->methods.items[i], &method, &unused) &&
            method->kind == METHOD_EXACT) {
            return true;
        }
    }
    return false;
}

static bool has_exact_curve(const Request *request) {
    return has_exact_method(request) && request->input_timing != INPUT_TIMING_FRAME;
}

/* Judder is read at frames even on the exact curve, and is a default under --physics-fps. */
static bool measures_without_frames(const Call *call) {
    bool judders = has_option(&call->arguments, OPTION_METRIC) ? count_queries(call, is_judder) > 0
                                                               : call->request.physics.fps > 0;
    return has_exact_curve(&call->request) && !judders;
}

static bool bakes_without_frames(const Call *call) {
    return has_exact_curve(&call->request);
}

/* Only compare keeps its default rates beside a log. */
static bool has_only_logged_frames(const Call *call) {
    const Request *request = &call->request;
    return request->frame_log && request->fps.count + request->dt.count == 0 &&
           call->command != &command_compare;
}

static bool has_no_jitter(const Call *call) {
    return call->request.unevenness.jitter == 0;
}

static bool polls_anyway(const Call *call) {
    return !has_exact_method(&call->request);
}

/* Whether all that the recipe is fed comes at time 0. A file may be a stream, which cannot be read
 * again, so a run with one is given the benefit of the doubt, and so is a sweep. */
static bool is_left_alone(const Request *request) {
    Description description;
    Scenario scenario;
    Error unused;
    return !request->track && !request->tuning_file && request->sweeps.count == 0 &&
           describe_run(request, &description, &unused) &&
           timeline_last(&description.spec.timeline) == 0 &&
           build_run(&description, 0, &scenario, &unused) && timeline_last(&scenario.played) == 0;
}

/* Elsewhere --input-timing frame also turns the exact curve into frames, or changes what the runs
 * are compared with. */
static bool has_no_timed_input(const Call *call) {
    const Command *command = call->command;
    return (command == &command_run || command == &command_plot) && is_left_alone(&call->request);
}

/* A physics step also changes how an inexact method is fed, adds judder to measure's metrics, and
 * is recorded in JSON and in a check file. */
static bool has_still_target(const Call *call) {
    return call->command != &command_measure && call->command != &command_check &&
           !writes(call, "json") && call->request.methods.count == 1 &&
           has_exact_method(&call->request) && is_left_alone(&call->request);
}

static bool reads_no_table(const Call *call) {
    return named_recipe(&call->request) &&
           !has_any_option(&call->arguments,
                           WITH(INPUT) | WITH(FRAMES) | WITH(AGAINST) | WITH(EXEC));
}

/* A comparison checks each recording against the rate that is given for it, and --exec passes it
 * on. */
static bool recordings_have_time(const Call *call) {
    const Request *request = &call->request;
    const Command *command = call->command;
    bool only_reads =
        command == &command_fit ||
        ((command == &command_measure || command == &command_lut || command == &command_plot) &&
         !named_recipe(request) && !request->exec);
    return only_reads && !request->used->rate;
}

static bool rates_match_no_file(const Call *call) {
    const Request *request = &call->request;
    size_t rates = request->fps.count + request->dt.count;
    size_t files = named_recipe(request) ? request->against.count : request->words.count;
    return !request->exec && files > 0 && rates != files && !request->used->rate;
}

static bool asks_no_settle_time(const Call *call) {
    return has_any_option(&call->arguments, WITH(METRIC) | WITH(GOAL)) &&
           count_queries(call, is_settle_time) == 0;
}

static bool metrics_name_columns(const Call *call) {
    return has_option(&call->arguments, OPTION_METRIC) && count_queries(call, names_no_column) == 0;
}

static bool writes_json(const Call *call) {
    return writes(call, "json");
}

static bool writes_script(const Call *call) {
    return writes(call, "gnuplot");
}

static bool writes_text(const Call *call) {
    return writes(call, "text");
}

static bool writes_no_name(const Call *call) {
    return writes(call, "csv") || writes(call, "godot") || writes(call, "godot3");
}

static bool converts_to_no_rate(const Call *call) {
    const char *engine = call->arguments.values[OPTION_TO];
    return engine && !is_spelled_per_frame(&call->request, engine);
}

static bool accepts(const Call *call) {
    return has_option(&call->arguments, OPTION_ACCEPT);
}

#define EXACT_CURVE "the exact curve is read, not frames; --method or --input-timing frame steps it"

/* For each option, the first rule that holds gives the reason. */
static const struct {
    OptionSet options;
    const Command *command; /* null: any */
    bool (*holds)(const Call *call);
    const char *reason;
} rules[] = {
    {UNEVEN_OPTIONS | WITH(FPS) | WITH(DT), &command_measure, measures_without_frames, EXACT_CURVE},
    {UNEVEN_OPTIONS, &command_lut, bakes_without_frames, EXACT_CURVE},
    {JITTER_OPTIONS, NULL, has_only_logged_frames, "--frames gives the length of every frame"},
    {WITH(SEED), NULL, has_no_jitter, "there is no --jitter for it to vary"},
    {WITH(INPUT_TIMING), NULL, polls_anyway, "an inexact method takes inputs at frames anyway"},
    {WITH(INPUT_TIMING), NULL, has_no_timed_input, "no input comes after the start"},
    {WITH(PHYSICS_FPS) | WITH(PHYSICS_BLEND), NULL, has_still_target, "the target never moves"},
    {WITH(FPS) | WITH(DT), NULL, recordings_have_time, "the recording has its own times"},
    {WITH(FPS) | WITH(DT), &command_compare, rates_match_no_file,
     "each recording is one run, at its own rate; give one for each rate, or use --exec"},
    {WITH(MAP), NULL, reads_no_table, "no table is read"},
    {WITH(BAND), NULL, asks_no_settle_time, "only settle-time uses it"},
    {WITH(COLUMNS), &command_measure, metrics_name_columns, "each metric names its own column"},
    {WITH(NO_HEADER), &command_run, writes_json, "JSON always names its columns"},
    {WITH(NO_HEADER) | WITH(DIGITS), &command_run, writes_script,
     "a gnuplot script has a fixed form"},
    {WITH(DIGITS), &command_compare, writes_text,
     "the text report has fixed digits; it is for --format json or csv"},
    {WITH(NAME), &command_lut, writes_no_name, "this format holds no name"},
    {WITH(FPS), &command_convert, converts_to_no_rate, "--to names no per-frame factor"},
    {WITH(UPDATE), &command_check, accepts, "--accept writes the baselines too"},
};

/* Null if the option counts. */
static const char *why_idle(const Call *call, OptionId id) {
    for (size_t i = 0; has_option(&call->arguments, id) && i < COUNT(rules); i++) {
        if (rules[i].options >> id & 1 &&
            (!rules[i].command || rules[i].command == call->command) && rules[i].holds(call)) {
            return rules[i].reason;
        }
    }
    return NULL;
}

/* What an option still does when it has no other effect, or null. */
static const char *side_effect(const Call *call, OptionId id, OptionSet idle) {
    if (id == OPTION_HITCH && isnan(call->request.duration)) {
        return "keep the run going until it is over";
    }
    bool alone_asks_for_frames = call->command == &command_plot && STEPPING_OPTIONS >> id & 1 &&
                                 !has_any_option(&call->arguments, STEPPING_OPTIONS & ~idle);
    return alone_asks_for_frames ? "draw frames in place of the smooth curve" : NULL;
}

void note_idle(OptionId id, const char *reason) {
    note("--%s has no effect: %s", option_table[id].name, reason);
}

static void note_overridden(const Arguments *arguments, OptionId id) {
    Words values = option_values(arguments, id);
    for (size_t i = 0; !(REPEATING_OPTIONS >> id & 1) && i < values.count; i++) {
        if (strcmp(values.items[i], arguments->values[id]) != 0) {
            note("--%s is given more than once, and only the last counts: %s",
                 option_table[id].name, quoted(arguments->values[id]));
            return;
        }
    }
}

static void note_unmatched_renames(const Request *request) {
    for (size_t i = 0; i < request->renames.count; i++) {
        if (!request->used->renames[i]) {
            note("--map %s has no effect: no column has that name",
                 quoted(request->renames.items[i]));
        }
    }
}

void note_idle_options(const Call *call) {
    const char *reasons[OPTION_COUNT];
    OptionSet idle = 0;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        reasons[id] = why_idle(call, id);
        idle |= (OptionSet)(reasons[id] != NULL) << id;
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const char *effect = side_effect(call, id, idle);
        if (!reasons[id]) {
            note_overridden(&call->arguments, id);
        } else if (effect) {
            note("--%s has no effect but to %s: %s", option_table[id].name, effect, reasons[id]);
        } else {
            note_idle(id, reasons[id]);
        }
    }
    if (!reasons[OPTION_MAP]) {
        note_unmatched_renames(&call->request);
    }
}
