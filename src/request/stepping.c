#include "request/stepping.h"

#include "base/progress.h"
#include "base/warnings.h"
#include "formats/framelog/framelog.h"
#include "recipe/lookup.h"
#include "request/recordings.h"
#include "rule/frame.h"
#include "rule/recipe.h"

#include <math.h>

/* A log is one more run beside a list of rates, and takes the place of a single one. */
static bool read_log(const Request *request, double duration, Stepping *stepping, Error *error) {
    const char *path = request->frame_log;
    const Timing *asked = &stepping->timings[0];
    Replay replay;
    Table table;
    WordList notes = word_list();
    if (!path) {
        return !request->process || FAIL(error, "--process needs a log; add --frames FILE");
    }
    if (!read_table(request, path, frame_log_hints, &table, error) ||
        !replay_from_log(&table, request->process, &replay, &notes, error)) {
        return false;
    }
    Timing timing = {.fps = replay.fps,
                     .hitches = asked->hitches,
                     .hitch_count = asked->hitch_count,
                     .tick = asked->tick,
                     .log = replay.lengths,
                     .log_count = replay.count};
    for (size_t i = 0; i < notes.count; i++) {
        note("%s: %s", table.name, notes.items[i]);
    }
    if (stepping->timing_count == 1 && request->fps.count + request->dt.count == 0) {
        stepping->timing_count = 0;
    }
    APPEND(stepping->timings, stepping->timing_count) = timing;
    double length = (double)timing.log_count / timing.fps;
    if (length < duration - 1 / timing.fps) {
        note("%s ends after %.4g s, and so does its run", table.name, length);
    }
    return true;
}

static bool read_methods(const Request *request, const Recipe *recipe, Stepping *stepping,
                         Error *error) {
    Words names = request->methods;
    stepping->polls = request->input_timing == INPUT_TIMING_FRAME;
    stepping->methods = allocate(names.count, sizeof(void *));
    stepping->method_count = names.count;
    for (size_t i = 0; i < names.count; i++) {
        if (!require_method(recipe, names.items[i], &stepping->methods[i], error)) {
            return false;
        }
        if (request->input_timing == INPUT_TIMING_EXACT &&
            stepping->methods[i]->kind != METHOD_EXACT) {
            return FAIL(error,
                        "--input-timing exact is only for the exact method: %s takes one step a "
                        "frame; leave the option out",
                        stepping->methods[i]->name);
        }
    }
    return true;
}

bool check_stepping(const Stepping *stepping, const Scenario *scenario, Error *error) {
    for (size_t i = 0; i < stepping->timing_count; i++) {
        if (!timing_check(&stepping->timings[i], scenario->duration, error)) {
            return false;
        }
    }
    for (size_t i = 0; i < stepping->method_count; i++) {
        const Method *method = stepping->methods[i];
        for (size_t j = 0; method->objection && j < scenario->definition_count; j++) {
            const char *objection = method->objection(&scenario->definitions[j]);
            if (objection) {
                return FAIL(error, "--method %s: %s%s; use another method", method->name, objection,
                            j > 0 ? " after a retune" : "");
            }
        }
    }
    return true;
}

void warn_of_slow_frames(const Stepping *stepping, const Scenario *scenario) {
    double slowest = INFINITY;
    for (size_t i = 0; i < stepping->timing_count; i++) {
        slowest = fmin(slowest, stepping->timings[i].fps);
    }
    for (size_t i = 0; scenario->recipe->too_fast && i < scenario->definition_count; i++) {
        const char *doubt = scenario->recipe->too_fast(&scenario->definitions[i], slowest);
        if (doubt) {
            warning("%s", doubt);
            return;
        }
    }
}

bool read_stepping(const Request *request, const char *rates, const Scenario *scenario,
                   Stepping *stepping, Error *error) {
    Rates asked;
    if (!requested_rates(request, rates, &asked, error)) {
        return false;
    }
    *stepping = (Stepping){.timings = asked.items, .timing_count = asked.count};
    if (!read_methods(request, scenario->recipe, stepping, error) ||
        !read_log(request, scenario->duration, stepping, error) ||
        !check_stepping(stepping, scenario, error)) {
        return false;
    }
    if (hitches_end(stepping->timings) > scenario->duration + SETTLE_INSTANT) {
        note("a hitch runs past --duration %.9g, so its frame is left out", scenario->duration);
    }
    return true;
}

bool has_one_method(const Stepping *stepping, Error *error) {
    return stepping->method_count == 1 ||
           FAIL(error, "--method: give one here; settle plot takes several");
}

bool read_one_stepping(const Request *request, const Scenario *scenario, Stepping *stepping,
                       Error *error) {
    if (!read_stepping(request, "60", scenario, stepping, error)) {
        return false;
    }
    if (stepping->timing_count > 1 && request->frame_log) {
        return FAIL(error,
                    "--frames takes the place of --fps and --dt here; give only one of them");
    }
    if (stepping->timing_count > 1) {
        return FAIL(error, "give one frame rate here, with a dot for decimals; settle compare and "
                           "settle plot take several");
    }
    return has_one_method(stepping, error);
}

void report_blow_up(const Method *method, const Timing *timing, double time, Error *error) {
    if (strcmp(method->name, RULE_RECIPE) == 0) {
        error_set(error,
                  "the rule blew up at t=%.9g s at %s: " RULE_FAILURES
                  "; check its starts and constants, or raise --fps",
                  time, timing_label(timing));
        return;
    }
    error_set(
        error,
        "method %s is unstable at %s, and blew up at t=%.9g s; raise --fps, or use --method exact",
        method->name, timing_label(timing), time);
}
