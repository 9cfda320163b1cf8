#include "compare/report.h"

#include "base/names.h"
#include "base/warnings.h"
#include "compare/advice.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"

#include <math.h>

bool is_within_limits(const Comparison *comparison, Limits limits) {
    if (comparison_unstable(comparison)) {
        return !has_limit(limits);
    }
    return !(comparison_divergence(comparison).size > limits.divergence) &&
           !(comparison_error(comparison).size > limits.error);
}

static bool is_stepped(const Comparison *comparison) {
    return comparison->runs[0].timing != NULL;
}

/* Our own runs are held to the bound that we promise, and recordings to what printing keeps. */
static bool is_negligible(const Comparison *comparison, Worst worst) {
    double range = comparison->ranges[worst.column];
    return worst.size <= (is_stepped(comparison) ? 1e-9 : 1e-5) * range;
}

static const char *amount(const Comparison *comparison, Worst worst) {
    double range = comparison->ranges[worst.column];
    const char *size =
        format("%.3g%s", worst.size, compares_rotation(comparison, worst.column) ? " rad" : "");
    return range > 1e-6 * worst.size
               ? format("%s (%.3g%% of its range)", size, 100 * worst.size / range)
               : size;
}

static const char *pair(const Comparison *comparison, Worst worst) {
    return format("%s and %s", comparison->runs[worst.runs[0]].label,
                  comparison->runs[worst.runs[1]].label);
}

static const char *when(Worst worst) {
    return worst.size > 0 ? format("%.4g s", worst.time) : "";
}

static void write_divergences(Output *out, const Comparison *comparison) {
    Grid grid = grid_new(4);
    WordList rotations = word_list(); /* each gets one row */
    grid_add_row(&grid, (const char *[]){"column", "divergence", "at", "between"});
    for (size_t i = 0; i < comparison->names.count; i++) {
        Worst worst = comparison->divergences[i];
        const char *name = compared_name(comparison, i);
        if (compares_rotation(comparison, i)) {
            if (find_name(rotations.words, name) >= 0) {
                continue;
            }
            list_add(&rotations, name);
        }
        grid_add_row(&grid, (const char *[]){name, format("%.8g", worst.size), when(worst),
                                             worst.size > 0 ? pair(comparison, worst) : ""});
    }
    grid_write(&grid, out, 2);
    put(out, "\n");
}

static void write_errors(Output *out, const Comparison *comparison, bool with_judder) {
    Grid grid = grid_new(with_judder ? 5 : 4);
    grid_add_row(&grid, (const char *[]){"run",
                                         is_own_reference(comparison) ? "off one long step"
                                                                      : "off the exact curve",
                                         "at", "in", "judder"});
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        Worst worst = worst_of(run->errors, comparison->names.count);
        double judder = run_judder(comparison, run).size;
        grid_add(&grid, run->label);
        grid_add(&grid, run->unstable ? "unstable" : format("%.8g", worst.size));
        grid_add(&grid, run->unstable ? format("%.4g s", run->unstable_time) : when(worst));
        grid_add(&grid,
                 run->unstable || worst.size == 0 ? "" : compared_name(comparison, worst.column));
        if (with_judder) {
            grid_add(&grid, isnan(judder) ? "" : format("%.3g", judder));
        }
    }
    grid_write(&grid, out, 2);
    put(out, "\n");
}

/* A flag that flips a frame late is off by 1, which says less than the motion beside it does. */
static Worst telling_divergence(const Comparison *comparison) {
    Worst smooth = {0};
    for (size_t i = 0; comparison->scenario && i < comparison->names.count; i++) {
        if (!(comparison->scenario->recipe->columns[comparison->columns[i]].flags & COLUMN_WHOLE)) {
            worst_update(&smooth, comparison->divergences[i]);
        }
    }
    return is_negligible(comparison, smooth) ? comparison_divergence(comparison) : smooth;
}

static const char *verdict(const Comparison *comparison, Judgement judgement, bool *clean) {
    const Run *unstable = comparison_unstable(comparison);
    Worst divergence = telling_divergence(comparison);
    Worst error = comparison_error(comparison);
    *clean = false;
    if (unstable) {
        return format("Unstable: at %s it blows up after %.4g s.", unstable->label,
                      unstable->unstable_time);
    }
    if (comparison_empty(comparison)) {
        return format("Nothing shows: at %s no frame ends within the duration.",
                      comparison_empty(comparison)->label);
    }
    if (!is_negligible(comparison, divergence)) {
        return format("It depends on the frame rate: %s differs by %s between %s.",
                      compared_name(comparison, divergence.column), amount(comparison, divergence),
                      pair(comparison, divergence));
    }
    if (!is_negligible(comparison, error)) {
        return format("%s %s is off the exact curve by %s.",
                      comparison->run_count > 1 && !judgement.missing && is_resolved(comparison)
                          ? "The runs agree, but are wrong:"
                          : "It is wrong:",
                      compared_name(comparison, error.column), amount(comparison, error));
    }
    if (judgement.missing) {
        return "No verdict.";
    }
    *clean = true;
    return comparison->run_count > 1      ? "The same curve at every frame rate."
           : is_own_reference(comparison) ? "Its frames agree with one long step."
                                          : "It is on the exact curve.";
}

/* A miss stands on any evidence, but a pass needs all of it. */
static void write_limit(Output *out, const char *name, double found, double limit, bool unstable,
                        bool can_pass) {
    bool missed = unstable || found > limit;
    if (!isnan(limit) && (missed || can_pass)) {
        put_format(out, "%s: the %s is %s the %g allowed.\n", missed ? "FAIL" : "PASS", name,
                   missed ? "above" : "within", limit);
    }
}

/* The user's limits decide, where there are any. */
static bool is_faulty(const Comparison *comparison, Limits limits) {
    return has_limit(limits) ? !is_within_limits(comparison, limits)
                             : comparison_unstable(comparison) ||
                                   !is_negligible(comparison, comparison_divergence(comparison)) ||
                                   !is_negligible(comparison, comparison_error(comparison));
}

void write_comparison_text(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           Judgement judgement, const char *exec) {
    Limits limits = judgement.limits;
    bool unstable = comparison_unstable(comparison) != NULL;
    if (is_stepped(comparison)) {
        put_format(out, "%s, method %s, for %.9g s\n\n", comparison->scenario->recipe->name,
                   comparison->method->name, comparison->scenario->duration);
    }
    if (comparison->run_count > 1 && !unstable) {
        write_divergences(out, comparison);
    }
    if (comparison->scenario) {
        write_errors(out, comparison, diagnosis->target_moves);
    }
    if (!comparison->scenario || !is_negligible(comparison, comparison_resolution(comparison))) {
        put_format(out, "Resolution: %.3g. Up to that much was taken off for interpolation.\n",
                   comparison_resolution(comparison).size);
    }
    if (comparison->run_count > 1) {
        write_limit(out, "divergence", comparison_divergence(comparison).size, limits.divergence,
                    unstable, !judgement.missing);
    }
    write_limit(out, "error", comparison_error(comparison).size, limits.error, unstable,
                !judgement.missing);
    bool clean = false;
    put_wrapped(out, verdict(comparison, judgement, &clean), 0);
    if (judgement.missing) {
        put_wrapped(out, format("Missing evidence: %s.", judgement.missing), 0);
    }
    Words warnings = take_warnings();
    for (size_t i = 0; i < warnings.count; i++) {
        put_format(out, "warning: %s\n", warnings.items[i]);
    }
    if (comparison->scenario && !comparison_empty(comparison)) {
        write_advice(out, comparison, diagnosis, clean);
    }
    write_mend(out, comparison, diagnosis, is_faulty(comparison, limits), exec);
}

/* NaN where the figure does not exist. */
static double divergence_figure(const Comparison *comparison, Worst worst) {
    return comparison_unstable(comparison) ? NAN : worst.size;
}

static double error_figure(const Comparison *comparison, const Run *run, Worst worst) {
    return comparison->scenario && !run->unstable ? worst.size : NAN;
}

static void json_divergence(JsonWriter *json, const Comparison *comparison, Worst worst,
                            int digits) {
    double size = divergence_figure(comparison, worst);
    json_number(json, "max_divergence", size, digits);
    json_number(json, "t", isnan(size) ? NAN : worst.time, digits);
    json_raw(json, "between",
             isnan(size) ? "null" : format("[%zu, %zu]", worst.runs[0], worst.runs[1]));
}

static void json_run(JsonWriter *json, const Comparison *comparison, const Run *run, int digits) {
    Worst worst = worst_of(run->errors, comparison->names.count);
    double error = error_figure(comparison, run, worst);
    json_break(json, 2);
    json_object(json, NULL);
    json_number(json, "fps", run->fps, 9);
    json_text(json, "label", run->label);
    json_number(json, "max_error", error, digits);
    json_number(json, "t",
                run->unstable  ? run->unstable_time
                : isnan(error) ? NAN
                               : worst.time,
                digits);
    json_flag(json, "unstable", run->unstable);
    json_number(json, "judder", run_judder(comparison, run).size, digits);
    json_close(json);
}

static double column_error(const Comparison *comparison, size_t column) {
    double worst = 0;
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        double error = error_figure(comparison, run, run->errors[column]);
        worst = isnan(error) || error > worst ? error : worst;
    }
    return worst;
}

static double column_judder(const Comparison *comparison, size_t column) {
    double worst = 0;
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        double judder = run->unstable ? NAN : run->judders[column];
        worst = isnan(judder) || judder > worst ? judder : worst;
    }
    return worst;
}

void write_comparison_json(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           Judgement judgement, int digits) {
    Limits limits = judgement.limits;
    Worst divergence = comparison_divergence(comparison);
    Worst error = comparison_error(comparison);
    size_t column = comparison->run_count > 1 ? divergence.column : error.column;
    JsonWriter json = json_begin_report(out);
    json_divergence(&json, comparison, divergence, digits);
    json_text(&json, "column", comparison->names.items[column]);
    json_break(&json, 1);
    json_number(&json, "max_error", column_error(comparison, error.column), digits);
    json_flag(&json, "passed", is_within_limits(comparison, limits) && !judgement.missing);
    json_break(&json, 1);
    json_texts(&json, "missing_evidence", (Words){&judgement.missing, judgement.missing != NULL});
    json_texts(&json, "warnings", take_warnings());
    json_break(&json, 1);
    if (comparison->scenario) {
        write_advice_json(&json, comparison, diagnosis, digits);
    }
    if (!is_stepped(comparison)) {
        json_number(&json, "resolution", comparison_resolution(comparison).size, digits);
        json_flag(&json, "too_coarse", is_too_coarse(comparison, limits));
    }
    json_break(&json, 1);
    json_texts(&json, "columns", comparison->names);
    json_break(&json, 1);
    json_object(&json, "results");
    for (size_t i = 0; i < comparison->names.count; i++) {
        json_break(&json, 2);
        json_object(&json, comparison->names.items[i]);
        json_divergence(&json, comparison, comparison->divergences[i], digits);
        json_number(&json, "max_error", column_error(comparison, i), digits);
        json_number(&json, "judder", column_judder(comparison, i), digits);
        json_close(&json);
    }
    json_close(&json);
    json_break(&json, 1);
    json_array(&json, "runs");
    for (size_t i = 0; i < comparison->run_count; i++) {
        json_run(&json, comparison, &comparison->runs[i], digits);
    }
    json_finish(&json);
}

void write_comparison_csv(Output *out, const Comparison *comparison, Judgement judgement,
                          int digits) {
    if (judgement.missing) {
        warning("missing evidence: %s", judgement.missing);
    }
    bool with_judder = comparison->scenario && comparison->scenario->physics.fps > 0;
    put_format(out, "column,max_divergence,t,fps_a,fps_b,max_error%s\n",
               with_judder ? ",judder" : "");
    for (size_t i = 0; i < comparison->names.count; i++) {
        Worst worst = comparison->divergences[i];
        double size = divergence_figure(comparison, worst);
        double cells[] = {size,
                          isnan(size) ? NAN : worst.time,
                          comparison->runs[worst.runs[0]].fps,
                          comparison->runs[worst.runs[1]].fps,
                          column_error(comparison, i),
                          column_judder(comparison, i)};
        put(out, csv_cell(comparison->names.items[i]));
        for (size_t j = 0; j < COUNT(cells) - !with_judder; j++) {
            put_format(out, ",%s", isfinite(cells[j]) ? number_text(cells[j], digits) : "");
        }
        put(out, "\n");
    }
}
