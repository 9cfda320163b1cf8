#include "compare/gather.h"

#include "compare/columns.h"
#include "compare/game.h"
#include "compare/recorded.h"
#include "request/describe.h"
#include "request/recordings.h"
#include "request/stepping.h"
#include "sim/build.h"

#include <math.h>

ComparisonKind comparison_kind(const Request *request) {
    if (request->against.count > 0 || (request->exec && request->words.count > 0)) {
        return COMPARE_PORT;
    }
    return request->exec || !named_recipe(request) ? COMPARE_RECORDINGS : COMPARE_RATES;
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
    compare_to_exact(comparison);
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

/* --fps says what rate a file has only where it gives each file its own. */
static void add_recording(const Request *request, size_t files, Comparison *comparison,
                          Recording *recording) {
    Rates rates = request->fps.count > 0 ? request->fps : request->dt;
    size_t index = comparison->run_count++;
    comparison->runs[index] =
        (Run){recording->name, recording_fps(recording), .recording = recording,
              .asked_fps = rates.count == files ? rates.items[index].fps : 0};
}

static bool read_files(const Request *request, Comparison *comparison, Error *error) {
    if (request->words.count > MAX_RUNS) {
        return FAIL(error, "%zu files are over the limit of %d", request->words.count, MAX_RUNS);
    }
    for (size_t i = 0; i == 0 || i < request->words.count; i++) {
        Recording *recording = NULL;
        if (!read_named_recording(request, i, &recording, error)) {
            return false;
        }
        add_recording(request, request->words.count, comparison, recording);
    }
    return true;
}

static bool compare_alone(const Request *request, Comparison *comparison, Error *error) {
    if (!(request->exec ? record_game : read_files)(request, comparison, error)) {
        return false;
    }
    if (comparison->run_count < 2) {
        return FAIL(
            error,
            "one recording has nothing to differ from; give two, or a recipe and --against FILE");
    }
    return select_compared(request, comparison, error) && compare_recordings(comparison, error);
}

static bool read_against(const Request *request, const Spec *spec, Comparison *comparison,
                         Error *error) {
    Words paths = request->against;
    comparison->lead_in = isnan(request->lead_in) ? 0 : request->lead_in;
    if (paths.count > MAX_RUNS) {
        return FAIL(error, "%zu files are over the limit of %d", paths.count, MAX_RUNS);
    }
    for (size_t i = 0; i < paths.count; i++) {
        Recording *recording = NULL;
        double fps = 0;
        if (!stated_fps(request, i, paths.count, &fps, error) ||
            !read_recording(request, paths.items[i], fps, &recording, error)) {
            return false;
        }
        /* From here on its clock reads 0 when the motion starts. */
        recording_shift(recording, comparison->lead_in);
        if (!recording_crop(recording, 0, isnan(spec->duration) ? INFINITY : spec->duration,
                            error)) {
            return FAIL(
                error, "%s%s", error->text,
                recording->count < 2 ? "" : "; --lead-in says when on its clock the motion starts");
        }
        add_recording(request, paths.count, comparison, recording);
    }
    return true;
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
    if (!describe_run(request, &description, error) ||
        !read_against(request, &description.spec, comparison, error) ||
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
    return kind == COMPARE_RECORDINGS ? compare_alone(request, comparison, error)
           : kind == COMPARE_RATES    ? compare_rates(request, comparison, diagnosis, error)
                                      : compare_port(request, comparison, diagnosis, error);
}
