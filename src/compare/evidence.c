#include "compare/evidence.h"

#include "base/warnings.h"
#include "compare/coverage.h"
#include "sim/rotation.h"

#include <math.h>
#include <string.h>

/* Shares of a frame rate. */
#define WRONG_RATE 0.1
#define UNEVEN 0.15 /* frames that vary by this much are a test, whatever their mean */

/* Shares of the motion's range. */
#define RESTED 0.02      /* the band of a settling time */
#define MOST_UNSEEN 0.05 /* the most that may come before the first row, or after the last */
#define LEAST_SEEN                                                                                 \
    0.25 /* the least that must be seen of a motion that has no end, or began earlier */

#define LONG_FRAME 0.25 /* s: nothing longer counts as a frame, unless it was asked for */

typedef struct {
    const Comparison *comparison;
    Limits limits;
    const Run *runs[MAX_RUNS]; /* slowest first, whatever their order on the command line */
    Spacing spacings[MAX_RUNS];
    size_t count;
    FullMotion motion;
} Evidence;

static bool has_frames(Evidence *evidence, Error *error) {
    const Run *empty = comparison_empty(evidence->comparison);
    return !empty ||
           FAIL(error,
                "at %s no frame ends within %.9g s, so there is nothing to judge; lengthen "
                "--duration",
                empty->label, evidence->comparison->scenario->duration);
}

/* One component of a rotation stands for all four. */
static bool is_compared(const Comparison *comparison, size_t column) {
    const Column *columns = comparison->scenario->recipe->columns;
    for (size_t i = 0; i < exact_column_count(comparison); i++) {
        if (first_measured(columns, comparison->columns[i]) == first_measured(columns, column)) {
            return true;
        }
    }
    return false;
}

static bool has_columns(Evidence *evidence, Error *error) {
    const Comparison *comparison = evidence->comparison;
    const Scenario *scenario = comparison->scenario;
    for (size_t i = 0; i < evidence->count; i++) {
        const Run *run = evidence->runs[i];
        if (run->absent.count > 0) {
            return FAIL(error,
                        "%s has no %s; record it, rename a column with --map COLUMN=NAME, or "
                        "choose the others with --columns %s",
                        run->label, listed(run->absent, "or"), join(comparison->names, ","));
        }
    }
    WordList left_out = word_list();
    for (size_t i = 0;
         scenario && comparison->runs->recording && i < scenario->recipe->column_count; i++) {
        const Column *column = &scenario->recipe->columns[i];
        if (column->flags & COLUMN_MAIN && scenario_has_column(scenario, i) &&
            !is_compared(comparison, i)) {
            list_add(&left_out, column->name);
        }
    }
    if (left_out.count > 0) {
        warning("the comparison is of %s alone, and says nothing of %s",
                listed(comparison->names, "and"), listed(left_out.words, "or"));
    }
    return true;
}

static double rate_gap(double a, double b) {
    return fabs(log(a / b));
}

/* A clock that is printed coarsely repeats its times, and then only the mean rate is true. */
static double shown_rate(const Evidence *evidence, size_t i) {
    const Run *run = evidence->runs[i];
    double usual = evidence->spacings[i].fps;
    double mean = run->recording ? recording_fps(run->recording) : usual;
    return run->asked_fps > 0 && rate_gap(mean, run->asked_fps) < rate_gap(usual, run->asked_fps)
               ? mean
               : usual;
}

static bool fail_rate(const Evidence *evidence, size_t i, Error *error) {
    return FAIL(error,
                "the run at %s has rows 1/%.4g s apart, so it did not have that rate; have the "
                "game take its step from {fps} or {dt}, turn off vsync, and log every frame",
                evidence->runs[i]->label, shown_rate(evidence, i));
}

static bool has_asked_rates(Evidence *evidence, Error *error) {
    for (size_t i = 0; i < evidence->count; i++) {
        const Run *run = evidence->runs[i];
        double gap = run->asked_fps > 0 ? rate_gap(shown_rate(evidence, i), run->asked_fps) : 0;
        if (gap > WRONG_RATE) {
            return fail_rate(evidence, i, error);
        }
        /* A game that ignores the rate may pass the test above, if the asked rates are close. */
        for (size_t j = 0; j < evidence->count; j++) {
            double other = evidence->runs[j]->asked_fps;
            if (run->asked_fps > 0 && other > 0 &&
                gap >= rate_gap(shown_rate(evidence, j), other) &&
                rate_gap(shown_rate(evidence, i), shown_rate(evidence, j)) <
                    rate_gap(run->asked_fps, other) / 4) {
                return fail_rate(evidence, i, error);
            }
        }
        if (gap > SAME_RATE) {
            warning("the run at %s really had %.4g fps", run->label, shown_rate(evidence, i));
        }
    }
    return true;
}

static bool have_same_rows(const Comparison *comparison, const Run *a, const Run *b) {
    if (!a->recording || a->recording->count != b->recording->count) {
        return false;
    }
    size_t bytes = a->recording->count * sizeof(double);
    bool same = memcmp(a->recording->times, b->recording->times, bytes) == 0;
    for (size_t i = 0; same && i < comparison->names.count; i++) {
        same = memcmp(a->recording->values[a->columns[i]], b->recording->values[b->columns[i]],
                      bytes) == 0;
    }
    return same;
}

static bool has_distinct_runs(Evidence *evidence, Error *error) {
    for (size_t i = 0; i < evidence->count && !has_baseline(evidence->comparison); i++) {
        for (size_t j = i + 1; j < evidence->count; j++) {
            if (have_same_rows(evidence->comparison, evidence->runs[i], evidence->runs[j])) {
                return FAIL(error,
                            "%s and %s have the same rows, so they are one run twice; give "
                            "recordings made at two frame rates",
                            evidence->runs[i]->label, evidence->runs[j]->label);
            }
        }
    }
    return true;
}

static bool has_two_rates(Evidence *evidence, Error *error) {
    const Run *first = evidence->comparison->runs;
    bool differ = false;
    bool uneven = false;
    for (size_t i = 0; i < evidence->count; i++) {
        const Run *run = evidence->runs[i];
        uneven = uneven || evidence->spacings[i].unevenness > UNEVEN;
        for (size_t j = 0; j < i; j++) {
            const Run *other = evidence->runs[j];
            differ = differ ||
                     (run->timing ? run->timing->log || other->timing->log || run->fps != other->fps
                      : run->asked_fps > 0 ? run->asked_fps != other->asked_fps
                                           : rate_gap(evidence->spacings[i].fps,
                                                      evidence->spacings[j].fps) > SAME_RATE);
        }
    }
    bool limited = !isnan(evidence->limits.divergence.size);
    if (differ || has_baseline(evidence->comparison) ||
        (evidence->count == 1 && (first->recording || !limited))) {
        return true;
    }
    if (uneven || (!limited && has_limit(evidence->limits))) {
        warning("every run has about %.4g fps, so this says little of other rates",
                evidence->spacings[0].fps);
        return true;
    }
    return first->timing
               ? FAIL(error, "a divergence needs two frame rates or more; for one, limit the "
                             "error instead (--max-error, or error <= in a check)")
               : FAIL(error,
                      "every run has about %.4g fps, and a divergence needs two frame rates or "
                      "more; record at another rate, with vsync off",
                      evidence->spacings[0].fps);
}

/* The longest that one frame of a run can be taken to last. */
static double frame_of(const Evidence *evidence, size_t i) {
    const Run *run = evidence->runs[i];
    return run->timing          ? fmax(1 / run->fps, run->timing->tick)
           : run->asked_fps > 0 ? 1 / run->asked_fps
                                : fmin(evidence->spacings[i].frame, LONG_FRAME);
}

static bool covers_start(Evidence *evidence, size_t i, Error *error) {
    const Run *run = evidence->runs[i];
    FullMotion *motion = &evidence->motion;
    double first = run->recording ? run->recording->times[0] : motion->start;
    if (first - motion->start <= EDGE_FRAMES * frame_of(evidence, i) + SETTLE_INSTANT) {
        return true;
    }
    const Comparison *comparison = evidence->comparison;
    double share = share_of_motion(motion, motion->start, first);
    if (share <= MOST_UNSEEN) {
        return true;
    }
    /* Whoever says when the motion starts knows that the log starts later. */
    if (motion->exact && comparison->has_lead_in &&
        share_of_motion(motion, first, motion->end) >= LEAST_SEEN) {
        warning("%s is compared from %.6g s on, after %.3g%% of the motion", run->label, first,
                100 * share);
        return true;
    }
    return FAIL(
        error, "%s starts at %.6g s, after %.3g%% of the motion; record from its start, or %s",
        run->label, first, 100 * share,
        motion->exact ? format("if the motion starts then on its clock, add --lead-in %.9g (settle "
                               "fit finds when it starts)",
                               first + comparison->lead_in)
                      : "start every clock with the motion (beside a recipe, --lead-in does that)");
}

static bool never_rests(const Evidence *evidence) {
    const Comparison *comparison = evidence->comparison;
    Outlook outlook = curve_outlook(evidence->motion.exact);
    for (size_t i = 0; i < exact_column_count(comparison); i++) {
        if (isnan(outlook.rest[comparison->columns[i]]) && evidence->motion.ranges[i] > 0) {
            return true;
        }
    }
    return false;
}

static bool covers_end(Evidence *evidence, size_t i, Error *error) {
    const Run *run = evidence->runs[i];
    const Scenario *scenario = evidence->comparison->scenario;
    FullMotion *motion = &evidence->motion;
    double last = run->end;
    double reach = last + EDGE_FRAMES * frame_of(evidence, i) + SETTLE_INSTANT;
    if (run->unstable || reach >= motion->end) {
        return true;
    }
    double share = share_of_motion(motion, last, motion->end);
    /* However small the answer to an input is, it is a part of the motion that was never tried. */
    bool misses_input = scenario && motion->exact->last_input > reach && share > RESTED / 20;
    /* Where the motion has no end and none was given, the duration is only our own choice. */
    bool endless = scenario && scenario->open_ended && never_rests(evidence) &&
                   share_of_motion(motion, 0, last) >= LEAST_SEEN;
    if (misses_input || (share > MOST_UNSEEN && !endless)) {
        return FAIL(error, "%s ends at %.6g s of %.6g, with %.3g%% of the motion to come; %s",
                    run->label, last, motion->end, 100 * share,
                    format("%s, or judge only that part with --duration %.6g",
                           !scenario     ? "record every run for as long"
                           : run->timing ? "give frames that go on to the end"
                                         : "record until it rests",
                           last));
    }
    if (share > RESTED) {
        warning("%s is compared only as far as it goes: %.6g s of %.6g", run->label, last,
                motion->end);
    }
    return true;
}

/* The share of the motion that may pass between two rows. A long wait is either a hitch, which is a
 * fair test, or rows that were lost. Only its length tells which, so a longer one may hide less. */
static double most_hidden(double wait, double usual) {
    if (wait < 4 * usual) {
        return wait > LONG_FRAME ? 0.95 : 1;
    }
    return wait > 2 * LONG_FRAME ? 0.25 : wait > LONG_FRAME / 2 ? 0.75 : 1;
}

static bool has_no_hole(Evidence *evidence, size_t i, Error *error) {
    const Run *run = evidence->runs[i];
    bool warned = false;
    for (size_t row = 1; run->recording && row < run->recording->count; row++) {
        double from = run->recording->times[row - 1];
        double to = run->recording->times[row];
        double most = most_hidden(to - from, evidence->spacings[i].frame);
        if (most == 1 || (run->asked_fps > 0 && to - from <= EDGE_FRAMES / run->asked_fps)) {
            continue;
        }
        double share = share_of_motion(&evidence->motion, fmax(from, evidence->motion.start), to);
        if (share <= MOST_UNSEEN) {
            continue;
        }
        const char *hole = format("%s has no rows from %.6g to %.6g s, over %.3g%% of the motion",
                                  run->label, from, to, 100 * share);
        if (share > most) {
            return FAIL(error, "%s; log every frame", hole);
        }
        if (!warned) {
            warning("%s", hole);
        }
        warned = true;
    }
    return true;
}

static bool covers_motion(Evidence *evidence, Error *error) {
    for (size_t i = 0; i < evidence->count; i++) {
        if (!covers_start(evidence, i, error) || !covers_end(evidence, i, error) ||
            !has_no_hole(evidence, i, error)) {
            return false;
        }
    }
    return true;
}

/* A game that was run for us, or whose log ends in a message, was not stopped by hand. If it ends
 * before the others do it has died, however little of the motion was left. */
static bool has_whole_runs(Evidence *evidence, Error *error) {
    double latest = 0;
    double slowest_frame = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        const Run *run = evidence->runs[i];
        latest = fmax(latest, run->end);
        slowest_frame = fmax(slowest_frame, frame_of(evidence, i));
    }
    for (size_t i = 0; i < evidence->count; i++) {
        const Run *run = evidence->runs[i];
        double due = run->asked_end > 0 ? run->asked_end : latest;
        bool has_message = run->recording && run->recording->table.trailer_line > 0;
        if ((run->is_played || has_message) &&
            run->end + EDGE_FRAMES * slowest_frame + SETTLE_INSTANT < due) {
            return FAIL(error,
                        "the run %s %s ends early, at %.6g s of %.6g; see why the game stopped, or "
                        "judge only that part with --duration %.6g",
                        run->is_played ? "at" : "in", run->label, run->end, due, run->end);
        }
    }
    return true;
}

static void warn_of_short_duration(Evidence *evidence) {
    const Comparison *comparison = evidence->comparison;
    const Scenario *scenario = comparison->scenario;
    if (!scenario || scenario->open_ended) {
        return;
    }
    if (scenario->leaves_out_inputs) {
        warning("the inputs after --duration %.9g are left out", scenario->duration);
        return;
    }
    /* Inputs that go on to the end leave no time to rest, so no duration would be long enough. */
    if (evidence->motion.exact->last_input >=
        scenario->duration - 1 / ranked_run(comparison, 0)->fps) {
        return;
    }
    Outlook outlook = curve_outlook(evidence->motion.exact);
    for (size_t i = 0; i < exact_column_count(comparison); i++) {
        size_t column = comparison->columns[i];
        double left = fabs(curve_value(evidence->motion.exact, column, scenario->duration) -
                           outlook.rest[column]);
        RotationColumns columns;
        if (recipe_rotation(scenario->recipe, column, &columns) && !isnan(left)) {
            double rotation[4];
            rotation_at(evidence->motion.exact, columns, scenario->duration, rotation);
            left = kind_rotation.distance(rotation, outlook.rest + columns.at[0]);
        }
        if (scenario->recipe->columns[column].flags & COLUMN_MAIN &&
            left > MOST_UNSEEN * comparison->scales[i].range + 1e-12 * fabs(outlook.rest[column])) {
            warning("--duration %.9g cuts the motion short: %s is still %.3g from its rest",
                    scenario->duration, compared_name(comparison, i), left);
            return;
        }
    }
}

/* Beside a recipe the ranges are its own, and say nothing of whether the game moved. */
static bool has_moving_game(Evidence *evidence, Error *error) {
    const Comparison *comparison = evidence->comparison;
    bool ought_to = false;
    for (size_t i = 0; comparison->runs->recording && i < exact_column_count(comparison); i++) {
        ought_to = ought_to || comparison->scales[i].range > 0;
        for (const Run *run = comparison->runs; run < comparison->runs + evidence->count; run++) {
            if (recorded_range(run->recording, run->columns[i]) > 0) {
                return true;
            }
        }
    }
    return !ought_to ||
           FAIL(error, "%s moves, but the game never does; set the motion off while recording",
                comparison->scenario->recipe->name);
}

static bool has_movement(Evidence *evidence, Error *error) {
    const Comparison *comparison = evidence->comparison;
    const Scenario *scenario = comparison->scenario;
    double widest = widest_range(comparison);
    for (size_t i = 0; i < comparison->names.count; i++) {
        Scale scale = comparison->scales[i];
        double limit = fmin(limit_in(comparison, evidence->limits.divergence, i),
                            limit_in(comparison, evidence->limits.error, i));
        if (isfinite(limit) && scale.range > scale.noise && limit >= scale.range) {
            warning("the limit of %g is no less than the whole motion of %s, which spans %.3g",
                    limit, compared_name(comparison, i), scale.range);
            break;
        }
    }
    /* A --duration that stops before the first input may be meant, so it gets only a warning. */
    return widest > 0 || comparison_unstable(comparison) ||
           (scenario && comparison->runs->timing && scenario->leaves_out_inputs) ||
           FAIL(error, "nothing moves in %s, so there is nothing to judge; %s",
                listed(comparison->names, "or"),
                scenario ? "give the recipe an input that moves it, or choose other --columns"
                         : "set the motion off while recording, or choose other --columns");
}

bool has_evidence(const Comparison *comparison, Limits limits, Error *error) {
    /* Only the first failure is reported, so a cause is tested before its effects. */
    static bool (*const tests[])(Evidence *, Error *) = {
        has_frames,    has_columns,    has_asked_rates, has_distinct_runs, has_two_rates,
        covers_motion, has_whole_runs, has_movement,    has_moving_game,
    };
    MemoryMark mark = memory_mark();
    Evidence evidence = {comparison, limits, .count = comparison->run_count,
                         .motion = full_motion_of(comparison)};
    for (size_t i = 0; i < evidence.count; i++) {
        size_t rank = run_rank(comparison, i);
        evidence.runs[rank] = &comparison->runs[i];
        evidence.spacings[rank] = spacing_of(&comparison->runs[i]);
    }
    bool enough = true;
    for (size_t i = 0; enough && i < COUNT(tests); i++) {
        enough = tests[i](&evidence, error);
    }
    warn_of_short_duration(&evidence);
    memory_release(mark);
    return enough;
}
