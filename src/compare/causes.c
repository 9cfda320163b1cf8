#include "compare/causes.h"

#include "compare/lockstep.h"
#include "recipe/lookup.h"

#include <math.h>

static double distance_at(const Comparison *comparison, const Timing *timing, Loop a, Loop b) {
    const Scenario *scenario = comparison->scenario;
    Runner runners[] = {runner_start_loop(scenario, a), runner_start_loop(scenario, b)};
    Frames frames = frames_start(timing, scenario->duration);
    double largest = 0;
    for (double time = 0; frames_next(&frames, &time);) {
        double values[2][MAX_COLUMNS];
        for (size_t i = 0; i < 2; i++) {
            if (!runner_advance(&runners[i], time)) {
                return INFINITY;
            }
            scenario->recipe->read(&runners[i].state, values[i]);
        }
        for (size_t i = 0; i < comparison->names.count; i++) {
            size_t first = first_measured(scenario->recipe->columns, comparison->columns[i]);
            const ValueKind *kind = scenario->recipe->columns[first].group.kind;
            largest = fmax(largest, kind->distance(values[0] + first, values[1] + first));
        }
    }
    return largest;
}

/* The largest distance between two loops, over the comparison's rates and columns. */
static double distance_between_loops(const Comparison *comparison, Loop a, Loop b) {
    double largest = 0;
    for (size_t i = 0; i < comparison->run_count; i++) {
        largest = fmax(largest, distance_at(comparison, comparison->runs[i].timing, a, b));
    }
    return largest;
}

/* Takes the faults out of the loop one by one, and measures each as it goes. */
static void separate_causes(const Comparison *comparison, TargetMotion motion, double *sizes) {
    const Scenario *scenario = comparison->scenario;
    const Recipe *recipe = scenario->recipe;
    bool moves = motion != TARGET_JUMPS;
    Loop loop = loop_of(scenario, comparison->method, comparison->polls);
    if (loop.method->kind == METHOD_APPROXIMATE) {
        loop.samples = loop.samples || moves;
        Loop exact = loop;
        exact.method = method_of_kind(recipe, loop.samples ? METHOD_SAMPLED : METHOD_EXACT);
        sizes[CAUSE_METHOD] = comparison_unstable(comparison)
                                  ? INFINITY
                                  : distance_between_loops(comparison, loop, exact);
        loop = exact;
    }
    if (!loop.polls) {
        return;
    }
    Loop timed = loop;
    timed.splits = true;
    timed.splits_at_jumps = motion != TARGET_TRACKED;
    sizes[CAUSE_WAITING] = distance_between_loops(comparison, loop, timed);
    if (moves && loop.method->kind != METHOD_FOLLOW) {
        Loop follow = timed;
        follow.method = method_of_kind(recipe, METHOD_FOLLOW);
        follow.samples = true;
        sizes[CAUSE_SAMPLING] = distance_between_loops(comparison, timed, follow);
    }
}

static Alternative try_instead(const Comparison *comparison, const Scenario *scenario,
                               MethodKind kind) {
    MemoryMark mark = memory_mark();
    Comparison other = {scenario, method_of_kind(scenario->recipe, kind),
                        .names = {comparison->names.items, exact_column_count(comparison)},
                        .columns = comparison->columns, .run_count = comparison->run_count};
    Timing even[MAX_RUNS];
    for (size_t i = 0; i < other.run_count; i++) {
        const Run *run = &comparison->runs[i];
        even[i] = (Timing){.fps = fmin(run->fps, 1e6 / fmax(scenario->duration, 1e-3))};
        other.runs[i] = (Run){.fps = run->fps, .timing = run->timing ? run->timing : &even[i]};
    }
    compare_in_lockstep(&other);
    Alternative results = {comparison_divergence(&other).found.size,
                           comparison_error(&other).found.size, comparison_judder(&other).size};
    memory_release(mark);
    return comparison_unstable(&other) ? (Alternative){NAN, NAN, NAN} : results;
}

Diagnosis diagnose(const Comparison *comparison, const Scenario *blended) {
    TargetMotion motion = target_motion(comparison->scenario);
    Diagnosis diagnosis = {.target_moves = motion != TARGET_JUMPS};
    if (comparison->runs[0].timing) {
        separate_causes(comparison, motion, diagnosis.sizes);
    }
    if (diagnosis.target_moves) {
        diagnosis.sampled = try_instead(comparison, comparison->scenario, METHOD_SAMPLED);
        diagnosis.follow = try_instead(comparison, comparison->scenario, METHOD_FOLLOW);
    }
    if (diagnosis.target_moves && blended) {
        diagnosis.sizes[CAUSE_PHYSICS] = fmax(0, comparison_judder(comparison).size);
        diagnosis.blended = try_instead(comparison, blended, METHOD_FOLLOW);
    }
    return diagnosis;
}
