#include "check/curve.h"

#include "compare/columns.h"
#include "compare/evidence.h"
#include "request/recordings.h"
#include "run/trajectory.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_BASELINE_ROWS 1e6 /* so that it stays within the limit on files */

typedef struct {
    const char *column;
    double time, stored[4], found[4], allowed;
    int components;
    double size;
    double excess; /* the difference, as a multiple of what is allowed */
} Difference;

static void compare_rotation(const SectionRun *run, const Recording *recording,
                             RotationColumns stored, RotationColumns columns, Difference *worst) {
    const Section *section = run->section;
    Curve *curve = run->source.curve;
    double range = section->tolerance_is_share ? recorded_range(recording, stored.at[0]) : 1;
    Difference own = {rotation_name(curve_column_name(curve, columns.at[0])),
                      .allowed = section->tolerance * range + 1e-14, .components = 4};
    for (size_t row = 0; row < recording->count; row++) {
        own.time = recording->times[row];
        rotation_in_row(recording, stored, row, own.stored);
        nearest_rotation(curve, columns, own.time, section->time_tolerance, own.stored, own.found);
        own.size = kind_rotation.distance(own.stored, own.found);
        own.excess = own.size / own.allowed;
        *worst = own.excess > worst->excess ? own : *worst;
    }
}

static const char *numbers_text(const double *numbers, int count) {
    WordList parts = word_list();
    for (int i = 0; i < count; i++) {
        list_add(&parts, format("%.9g", numbers[i]));
    }
    return join(parts.words, ",");
}

static void compare_column(const SectionRun *run, const Recording *recording, size_t index,
                           size_t column, Difference *worst) {
    const Section *section = run->section;
    Curve *curve = run->source.curve;
    RotationColumns theirs;
    RotationColumns ours;
    if (recipe_rotation(run->source.scenario.recipe, column, &ours) &&
        recorded_rotation(recording, index, &theirs)) {
        compare_rotation(run, recording, theirs, ours, worst);
        return;
    }
    const double *stored = recording->values[index];
    Extent extent = extent_of(stored, recording->count);
    double allowed =
        section->tolerance * (section->tolerance_is_share ? extent.high - extent.low : 1) +
        1e-14 * fmax(fabs(extent.low), fabs(extent.high));
    for (size_t row = 0; row < recording->count; row++) {
        double time = recording->times[row];
        double found = nearest_within(curve, column, time, section->time_tolerance, stored[row]);
        double excess = fabs(found - stored[row]) / fmax(allowed, 1e-15);
        if (excess > worst->excess) {
            *worst = (Difference){
                curve_column_name(curve, column), time,  {stored[row]}, {found}, allowed, 1,
                fabs(found - stored[row]),        excess};
        }
    }
}

static Selection baseline_columns(const SectionRun *run) {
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

static Limits limits_of(const Section *section) {
    return (Limits){NAN, section->tolerance_is_share ? NAN : section->tolerance};
}

/* A baseline's rows are the run's own frames, so they cover whatever it does. What can be missing
 * is the motion itself. */
static bool is_worth_a_baseline(const SectionRun *run, Error *error) {
    const Source *source = &run->source;
    const Timing *timing = source->stepping.timings;
    Selection columns = baseline_columns(run);
    Comparison comparison = {
        &source->scenario, .names = columns.names.words, .columns = columns.indexes,
        .runs = {{timing_label(timing), timing->fps, .timing = timing}}, .run_count = 1};
    comparison_reset(&comparison);
    for (size_t i = 0; i < columns.names.count; i++) {
        Frames frames = frames_start(timing, source->scenario.duration);
        Extent extent = {INFINITY, -INFINITY};
        Spread spread = {0};
        RotationColumns parts;
        bool turns = recipe_rotation(source->scenario.recipe, columns.indexes[i], &parts);
        for (double time = 0; frames_next(&frames, &time);) {
            double value = curve_value(source->curve, columns.indexes[i], time);
            extent = (Extent){fmin(extent.low, value), fmax(extent.high, value)};
            if (turns) {
                double rotation[4];
                rotation_at(source->curve, parts, time, rotation);
                spread_add(&spread, rotation);
            }
            comparison.runs->end = time > 0 ? source->scenario.duration : 0;
        }
        comparison.ranges[i] = turns ? spread.angle : extent.high - extent.low;
    }
    return has_evidence(&comparison, limits_of(run->section), error);
}

static bool is_worth_matching(const SectionRun *run, Comparison *theirs, Error *error) {
    const Recording *recording = theirs->runs->recording;
    comparison_reset(theirs);
    for (size_t i = 0; i < theirs->names.count; i++) {
        theirs->ranges[i] = recorded_range(recording, theirs->runs->columns[i]);
    }
    return has_evidence(theirs, limits_of(run->section), error);
}

static bool read_theirs(SectionRun *run, const Claim *claim, Comparison *theirs, Error *error) {
    Recording *recording = NULL;
    Source *source = &run->source;
    Request here = run->request;
    double fps = 0;
    here.folder = NULL; /* a claim's path counts from the working folder already */
    bool bounded =
        source->curve->recording || !isnan(here.duration) || source->scenario.endless_axes;
    if (!stated_fps(&here, 0, 1, &fps, error) ||
        !read_recording(&here, claim->path, fps, &recording, error) ||
        !recording_crop(recording, 0, bounded ? source->curve->end : INFINITY, error)) {
        return false;
    }
    *theirs =
        (Comparison){&source->scenario,
                     .runs = {{recording->name, recording_fps(recording), .recording = recording}},
                     .run_count = 1};
    return select_compared(&here, theirs, error);
}

Verdict check_curve(SectionRun *run, const Claim *claim, Error *message) {
    bool is_baseline = claim->kind == CLAIM_BASELINE;
    const char *fix = is_baseline ? "; if that is meant, run settle check --update" : "";
    Selection own = baseline_columns(run);
    Comparison compared = {.names = own.names.words, .columns = own.indexes};
    Recording *recording = NULL;
    const size_t *indexes = NULL;
    if (is_baseline && access(claim->path, F_OK) != 0) {
        error_set(message, "the baseline %s is missing; settle check --update writes it",
                  claim->path);
        return VERDICT_FAIL;
    }
    if (is_baseline ? !can_have_baseline(run, message) ||
                          !read_recording(&(Request){0}, claim->path, 0, &recording, message)
                    : !read_theirs(run, claim, &compared, message)) {
        return VERDICT_ERROR;
    }
    recording = is_baseline ? recording : compared.runs->recording;
    Error shape;
    bool reshaped = is_baseline && !has_shape_of_run(run, recording, &shape);
    Difference worst = {0};
    bool loaded = load_columns(recording, compared.names, &indexes, message);
    for (size_t i = 0; loaded && i < compared.names.count; i++) {
        compare_column(run, recording, indexes[i], compared.columns[i], &worst);
    }
    Error lack;
    bool shown = loaded && (is_baseline ? is_worth_a_baseline(run, &lack)
                                        : is_worth_matching(run, &compared, &lack));
    if (worst.excess > 1) {
        error_set(message,
                  "%s is off %s by %.3g%s at t=%.6g s: expected %s, found %s, tolerance %.3g%s",
                  worst.column, claim->path, worst.size, worst.components > 1 ? " rad" : "",
                  worst.time, numbers_text(worst.stored, worst.components),
                  numbers_text(worst.found, worst.components), worst.allowed, fix);
    } else if (reshaped) {
        error_set(message, "%s%s", shape.text, fix);
    } else if (loaded && !shown) {
        *message = lack;
    } else if (loaded) {
        error_set(message, "%s agrees, to %.6g s", claim->path,
                  recording->times[recording->count - 1]);
    }
    return worst.excess > 1 || reshaped ? VERDICT_FAIL : shown ? VERDICT_PASS : VERDICT_ERROR;
}

static void make_folders(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(copy_text(path, (size_t)(slash - path)), 0777); /* if it fails, so will the write */
    }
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
    File old;
    bool existed = file_read(claim->path, &old, message);
    if (existed && strcmp(old.text, output_text(&fresh)) == 0) {
        error_set(message, "%s is unchanged", claim->path);
        return VERDICT_PASS;
    }
    Output out;
    make_folders(claim->path);
    if (!output_open(&out, claim->path, message)) {
        return VERDICT_ERROR;
    }
    put_bytes(&out, fresh.buffer, fresh.used);
    if (!output_close(&out, message)) {
        return VERDICT_ERROR;
    }
    error_set(message, "%s %s", claim->path, existed ? "changed" : "is new");
    return VERDICT_UPDATED;
}
