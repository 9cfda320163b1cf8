#include "check/curve.h"

#include "compare/columns.h"
#include "compare/evidence.h"
#include "compare/lockstep.h"
#include "compare/recorded.h"
#include "compare/verdict.h"
#include "measure/rotation.h"
#include "recipe/lookup.h"
#include "request/recordings.h"
#include "run/trajectory.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_BASELINE_ROWS 1e6 /* so that it stays within the limit on files */

/* One number of a curve, or the four of a rotation. */
static const char *value_at(Curve *curve, size_t column, bool is_rotation, double time) {
    RotationColumns columns = {{column}};
    WordList parts = word_list();
    if (is_rotation) {
        curve_rotation(curve, column, &columns);
    }
    for (int i = 0; i < (is_rotation ? 4 : 1); i++) {
        list_add(&parts, format("%.9g", curve_value(curve, columns.at[i], time)));
    }
    return join(parts.words, ",");
}

static void describe_miss(const SectionRun *run, const Claim *claim, const Comparison *compared,
                          Worst worst, Error *message) {
    size_t column = worst.column;
    bool turns = compares_rotation(compared, column);
    Curve *stored = curve_of_recording(compared->runs->recording);
    error_set(message, "%s is off %s by %.3g%s at t=%.6g s: expected %s, found %s, tolerance %.3g",
              compared_name(compared, column), claim->path, worst.size, turns ? " rad" : "",
              worst.time, value_at(stored, compared->runs->columns[column], turns, worst.time),
              value_at(run->source.curve, compared->columns[column], turns, worst.time),
              limit_in(compared, section_tolerance(run->section), column));
}

/* Of the columns whose error is over the tolerance, the one that is over it most; or null. */
static const Bounds *most_off(const Section *section, const Comparison *compared, Side side) {
    return most_over_limit(compared, compared->runs->errors, side, section_tolerance(section));
}

static bool read_compared(SectionRun *run, Recording *recording, Words columns,
                          Comparison *compared, Error *error) {
    Request request = {.columns = columns};
    *compared =
        (Comparison){&run->source.scenario, .time_tolerance = run->section->time_tolerance,
                     .runs = {{recording->name, recording_fps(recording), .recording = recording}},
                     .run_count = 1};
    return select_compared(&request, compared, error) &&
           compare_recordings(compared, run->source.curve, error);
}

static Limits limits_of(const Section *section) {
    return (Limits){NO_LIMIT, section_tolerance(section)};
}

static Verdict agrees(const Claim *claim, const Comparison *compared, Error *message) {
    error_set(message, "%s agrees, to %.6g s", claim->path, compared->runs->end);
    return VERDICT_PASS;
}

Verdict check_matches(SectionRun *run, const Claim *claim, Error *message) {
    const Section *section = run->section;
    const Source *source = &run->source;
    Recording *recording = NULL;
    Comparison compared;
    Request here = run->request;
    double fps = 0;
    here.folder = NULL; /* a claim's path counts from the working folder already */
    bool bounded =
        source->curve->recording || !isnan(here.duration) || source->scenario.endless_axes;
    if (!stated_fps(&here, 0, 1, &fps, message) ||
        !read_recording(&here, claim->path, fps, &recording, message) ||
        !recording_crop(recording, 0, bounded ? source->curve->end : INFINITY, message) ||
        !read_compared(run, recording, here.columns, &compared, message)) {
        return VERDICT_ERROR;
    }
    bool is_shown = has_evidence(&compared, limits_of(section), message);
    const Bounds *miss = most_off(section, &compared, SIDE_LOWER);
    /* The default is about the last digit of a usual log, so it is a limit on the rows as printed.
     */
    const Bounds *doubt =
        most_off(section, &compared, has_key(section, KEY_TOLERANCE) ? SIDE_UPPER : SIDE_FOUND);
    if (miss) {
        describe_miss(run, claim, &compared, miss->found, message);
        return VERDICT_FAIL;
    }
    if (is_shown && doubt) {
        error_set(message, "%s: no verdict: %s, or raise the tolerance", claim->path,
                  why_undecided(&compared, doubt, "error"));
    }
    return is_shown && !doubt ? agrees(claim, &compared, message) : VERDICT_ERROR;
}

Selection baseline_columns(const SectionRun *run) {
    return run->request.columns.count > 0 ? run->source.columns
                                          : scenario_columns(&run->source.scenario, ALL_COLUMNS);
}

static bool can_have_baseline(const SectionRun *run, Error *error) {
    const Source *source = &run->source;
    return source->scenario.duration * source->stepping.timings->fps <= MOST_BASELINE_ROWS ||
           FAIL(error,
                "a baseline has a limit of a million rows; lower --fps or shorten --duration");
}

/* A baseline must have every row and column of the run, or a cut one would check too little. */
static bool has_shape_of_run(const SectionRun *run, const Recording *baseline, Error *error) {
    Frames frames = frames_start(run->source.stepping.timings, run->source.scenario.duration);
    Words columns = baseline_columns(run).names.words;
    size_t rows = 0;
    double end = 0;
    bool same_times = true;
    for (double time = 0; frames_next(&frames, &time); rows++, end = time) {
        same_times = same_times && rows < baseline->count &&
                     fabs(baseline->times[rows] - time) <= 1e-8 * (1 + time);
    }
    if (baseline->columns.count != columns.count) {
        return FAIL(error, "%s has the columns %s, but the run has %s", baseline->name,
                    listed(baseline->columns.words, "and"), listed(columns, "and"));
    }
    return (same_times && rows == baseline->count) ||
           FAIL(error, "%s has %zu rows to %.6g s, but the run has %zu to %.6g s%s", baseline->name,
                baseline->count, baseline->times[baseline->count - 1], rows, end,
                rows == baseline->count ? ", at other times" : "");
}

/* A baseline's rows are the run's own frames, so they cover whatever it does. What can be missing
 * is the motion itself. */
static bool is_worth_a_baseline(const SectionRun *run, Error *error) {
    const Source *source = &run->source;
    const Timing *timing = source->stepping.timings;
    Selection columns = baseline_columns(run);
    Comparison comparison = {&source->scenario,
                             exact_method(source->scenario.recipe),
                             .names = columns.names.words,
                             .columns = columns.indexes,
                             .runs = {{timing_label(timing), timing->fps, .timing = timing}},
                             .run_count = 1};
    compare_in_lockstep(&comparison);
    comparison.runs->end = comparison.runs->end > 0 ? source->scenario.duration : 0;
    return has_evidence(&comparison, limits_of(run->section), error);
}

bool baseline_exists(const Claim *claim, Error *message) {
    return access(claim->path, F_OK) == 0 ||
           FAIL(message, "the baseline %s is missing; settle check --update writes it",
                claim->path);
}

/* Its rows have full precision, so the difference that is found is the true one. */
Verdict check_baseline(SectionRun *run, const Claim *claim, Error *message) {
    Recording *recording = NULL;
    Comparison compared;
    Error shape;
    if (!baseline_exists(claim, message)) {
        return VERDICT_FAIL;
    }
    if (!can_have_baseline(run, message) ||
        !read_recording(&(Request){0}, claim->path, 0, &recording, message)) {
        return VERDICT_ERROR;
    }
    bool has_shape = has_shape_of_run(run, recording, &shape);
    bool is_read =
        read_compared(run, recording, baseline_columns(run).names.words, &compared, message);
    const Bounds *miss = is_read ? most_off(run->section, &compared, SIDE_FOUND) : NULL;
    if (miss) {
        describe_miss(run, claim, &compared, miss->found, message);
    }
    if (miss || !has_shape) {
        error_set(message, "%s" UPDATE_ADVICE, miss ? message->text : shape.text);
        return VERDICT_FAIL;
    }
    return is_read && is_worth_a_baseline(run, message) ? agrees(claim, &compared, message)
                                                        : VERDICT_ERROR;
}

static void make_folders(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(copy_text(path, (size_t)(slash - path)), 0777); /* if it fails, so will the write */
    }
}

Verdict save_baseline(const Claim *claim, Output *fresh, Error *message) {
    File old;
    bool existed = file_read(claim->path, &old, message);
    if (existed && strcmp(old.text, output_text(fresh)) == 0) {
        error_set(message, "%s is unchanged", claim->path);
        return VERDICT_PASS;
    }
    Output out;
    make_folders(claim->path);
    if (!output_open(&out, claim->path, message)) {
        return VERDICT_ERROR;
    }
    put_bytes(&out, fresh->buffer, fresh->used);
    if (!output_close(&out, message)) {
        return VERDICT_ERROR;
    }
    error_set(message, "%s %s", claim->path, existed ? "changed" : "is new");
    return VERDICT_UPDATED;
}

Verdict update_baseline(SectionRun *run, const Claim *claim, Error *message) {
    const Source *source = &run->source;
    Output fresh = output_to_memory();
    RowWriter writer = trajectory_start(&fresh, ROWS_CSV, ALL_DIGITS, source->scenario.recipe,
                                        with_time(baseline_columns(run)));
    rows_write_header(&writer);
    if (!can_have_baseline(run, message) || !is_worth_a_baseline(run, message) ||
        !trajectory_write(&writer, &source->scenario, &source->stepping, 0, message)) {
        return VERDICT_ERROR;
    }
    rows_finish(&writer);
    return save_baseline(claim, &fresh, message);
}
