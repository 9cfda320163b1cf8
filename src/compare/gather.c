#include "compare/gather.h"

#include "compare/columns.h"
#include "compare/game.h"
#include "compare/lockstep.h"
#include "compare/recorded.h"
#include "request/describe.h"
#include "request/recordings.h"
#include "request/stepping.h"
#include "sim/build.h"

#include <math.h>

ComparisonKind comparison_kind(const Request *request) {
    bool has_game = request->exec || request->against.count > 0;
    /* A game that is run has no files, so any word but a wrap is meant for a recipe. */
    if (named_recipe(request) || (request->exec && request->words.count > 0 &&
                                  !starts_with(request->words.items[0], "wrap="))) {
        return has_game ? COMPARE_PORT : COMPARE_RATES;
    }
    return request->against.count > 0 ? COMPARE_CHANGE : COMPARE_RECORDINGS;
}

bool comparison_of_rates(Comparison *comparison, const Scenario *scenario, const Stepping *stepping,
                         Selection columns, Error *error) {
    *comparison = (Comparison){.scenario = scenario,
                               .method = stepping->methods[0],
                               .polls = stepping->polls,
                               .names = columns.names.words,
                               .columns = columns.indexes,
                               .run_count = stepping->timing_count};
    for (size_t i = 0; i < stepping->timing_count; i++) {
        const Timing *timing = &stepping->timings[i];
        comparison->runs[i] =
            (Run){.label = timing_label(timing), .fps = timing->fps, .timing = timing};
    }
    warn_of_slow_frames(stepping, scenario);
    return has_one_method(stepping, error);
}

/* Compares, and finds out why the runs differ. */
static bool examine(const Description *description, Comparison *comparison, Diagnosis *diagnosis,
                    Error *error) {
    Spec spec = description->spec;
    Scenario blended;
    bool can_blend = spec.physics.fps > 0 && !spec.physics.blends;
    spec.physics.blends = true;
    spec.duration = comparison->scenario->duration;
    if (can_blend && !scenario_build(&blended, &spec, NULL, 0, error)) {
        return false;
    }
    note_surprises(description);
    if (comparison->runs->timing) {
        compare_in_lockstep(comparison);
    } else if (!compare_recordings(comparison, curve_of_scenario(comparison->scenario), error)) {
        return false;
    }
    *diagnosis = diagnose(comparison, can_blend ? &blended : NULL);
    return true;
}

static bool compare_rates(const Request *request, Comparison *comparison, Diagnosis *diagnosis,
                          Error *error) {
    Description description;
    Scenario *scenario = allocate(1, sizeof *scenario);
    Stepping stepping;
    Selection columns;
    if (!describe_run(request, &description, error) ||
        !build_run(&description, 0, scenario, error) ||
        !read_stepping(request, DEFAULT_RATES, scenario, &stepping, error) ||
        !select_columns(request, scenario, NO_VELOCITIES, &columns, error) ||
        !comparison_of_rates(comparison, scenario, &stepping, columns, error)) {
        return false;
    }
    return examine(&description, comparison, diagnosis, error);
}

/* File `index` of `count`. --fps says what rate a file has only where it gives each its own. */
static bool add_file(const Request *request, const char *path, size_t index, size_t count,
                     Comparison *comparison, Error *error) {
    Rates rates = request->fps.count > 0 ? request->fps : request->dt;
    bool shifts = !isnan(request->lead_in);
    Recording *recording = NULL;
    double fps = 0;
    if (comparison->run_count == MAX_RUNS) {
        return FAIL(error, "the files are over the limit of %d runs", MAX_RUNS);
    }
    if (!stated_fps(request, index, count, &fps, error) ||
        !read_recording(request, path, fps, &recording, error)) {
        return false;
    }
    /* From here on its clock reads 0 when the motion starts. */
    comparison->has_lead_in = shifts;
    comparison->lead_in = shifts ? request->lead_in : 0;
    recording_shift(recording, comparison->lead_in);
    if (!recording_crop(recording, shifts || comparison->scenario ? 0 : -INFINITY,
                        isnan(request->duration) ? INFINITY : request->duration, error)) {
        return FAIL(error, "%s%s", error->text,
                    recording->count < 2 ? ""
                                         : "; --lead-in says when on its clock the motion starts");
    }
    comparison->runs[comparison->run_count++] =
        (Run){recording->name, recording_fps(recording), .recording = recording,
              .asked_fps = rates.count == count && !request->exec ? rates.items[index].fps : 0,
              .asked_end = isnan(request->duration) ? 0 : request->duration};
    return true;
}

/* The files that are named, and then those of --against. */
static bool add_files(const Request *request, Words named, Comparison *comparison, Error *error) {
    size_t count = named.count + request->against.count;
    for (size_t i = 0; i < count; i++) {
        const char *path =
            i < named.count ? named.items[i] : request->against.items[i - named.count];
        if (!add_file(request, path, i, count, comparison, error)) {
            return false;
        }
        comparison->runs[comparison->run_count - 1].is_baseline =
            i >= named.count && !comparison->scenario;
    }
    return true;
}

static bool compare_alone(const Request *whole, Comparison *comparison, Error *error) {
    Request request = *whole;
    if (!take_wrap(&request, &comparison->wrap, error) ||
        !(request.exec ? record_game(&request, comparison, error)
                       : names_a_file(&request, error)) ||
        !add_files(&request, request.words, comparison, error)) {
        return false;
    }
    if (comparison->run_count < 2) {
        return FAIL(
            error,
            "one recording has nothing to differ from; give two, or a recipe and --against FILE");
    }
    return select_compared(&request, comparison, error) &&
           compare_recordings(comparison, NULL, error);
}

/* With no --duration, the run lasts as long as the motion or the longest file, so that a short
 * file cannot cut off the inputs that it misses. */
static bool build_reference(Description *description, const Comparison *comparison,
                            Scenario *scenario, Error *error) {
    double longest = 0;
    for (size_t i = 0; i < comparison->run_count; i++) {
        const Recording *recording = comparison->runs[i].recording;
        longest = fmax(longest, recording->times[recording->count - 1]);
    }
    if (!build_run(description, 0, scenario, error)) {
        return false;
    }
    if (!scenario->open_ended || longest <= scenario->duration) {
        return true;
    }
    description->spec.duration = longest;
    bool built = build_run(description, 0, scenario, error);
    scenario->open_ended = true;
    return built;
}

static bool compare_port(const Request *request, Comparison *comparison, Diagnosis *diagnosis,
                         Error *error) {
    Scenario *scenario = allocate(1, sizeof *scenario);
    Description description;
    comparison->scenario = scenario;
    comparison->wrap = NAN;
    if (!describe_run(request, &description, error) ||
        !add_files(request, (Words){0}, comparison, error) ||
        !build_reference(&description, comparison, scenario, error) ||
        (request->exec && !record_game(request, comparison, error)) ||
        !select_compared(request, comparison, error)) {
        return false;
    }
    return examine(&description, comparison, diagnosis, error);
}

bool run_comparison(const Request *request, Comparison *comparison, Diagnosis *diagnosis,
                    Error *error) {
    ComparisonKind kind = comparison_kind(request);
    return kind == COMPARE_RATES  ? compare_rates(request, comparison, diagnosis, error)
           : kind == COMPARE_PORT ? compare_port(request, comparison, diagnosis, error)
                                  : compare_alone(request, comparison, error);
}
