#include "compare/report.h"

#include "base/names.h"
#include "base/warnings.h"
#include "compare/advice.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"

#include <math.h>

static bool is_stepped(const Comparison *comparison) {
    return comparison->runs[0].timing != NULL;
}

static const char *when(Worst worst) {
    return worst.size > 0 ? format("%.4g s", worst.time) : "";
}

/* Our own runs show their bounds only where those are far enough apart to matter. */
static bool shows_bounds(const Comparison *comparison) {
    bool shows = !is_stepped(comparison);
    for (size_t i = 0; i < comparison->names.count; i++) {
        Bounds bounds = comparison->divergences[i];
        shows = shows || bounds.upper.size > 1.01 * bounds.lower.size + comparison->scales[i].noise;
    }
    return shows;
}

static void write_divergences(Output *out, const Comparison *comparison) {
    bool with_bounds = shows_bounds(comparison);
    Grid grid = grid_new(with_bounds ? 6 : 4);
    WordList rotations = word_list(); /* each gets one row */
    grid_add_row(&grid,
                 (const char *[]){"column", "divergence", "at", "between", "at least", "at most"});
    for (size_t i = 0; i < comparison->names.count; i++) {
        Bounds bounds = comparison->divergences[i];
        Worst worst = bounds.found;
        const char *name = compared_name(comparison, i);
        if (compares_rotation(comparison, i)) {
            if (find_name(rotations.words, name) >= 0) {
                continue;
            }
            list_add(&rotations, name);
        }
        grid_add_row(&grid, (const char *[]){name, format("%.8g", worst.size), when(worst),
                                             worst.size > 0 ? pair_text(comparison, worst) : "",
                                             format("%.3g", bounds.lower.size),
                                             format("%.3g", bounds.upper.size)});
    }
    grid_write(&grid, out, 2);
    put(out, "\n");
}

static void write_errors(Output *out, const Comparison *comparison, bool with_judder) {
    Grid grid = grid_new(with_judder ? 5 : 4);
    grid_add_row(&grid, (const char *[]){"run",
                                         is_own_reference(comparison)
                                             ? "off one long step"
                                             : format("off %s", reference_name(comparison)),
                                         "at", "in", "judder"});
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        Worst worst = run_error(comparison, run).found;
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

static void write_limit(Output *out, const char *name, Limit limit, bool missed, Ruling ruling) {
    if (missed || (ruling == RULING_PASS && !isnan(limit.size))) {
        put_format(out, "%s: the %s is %s the %g%s allowed.\n", missed ? "FAIL" : "PASS", name,
                   missed ? "above" : "within", limit.size * (limit.is_share ? 100 : 1),
                   limit.is_share ? "%" : "");
    }
}

void write_comparison_text(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           const Judgement *judgement, const char *exec) {
    if (is_stepped(comparison)) {
        put_format(out, "%s, method %s, for %.9g s\n\n", comparison->scenario->recipe->name,
                   comparison->method->name, comparison->scenario->duration);
    }
    if (comparison->run_count > 1 && !comparison_unstable(comparison)) {
        write_divergences(out, comparison);
    }
    if (comparison->scenario) {
        write_errors(out, comparison, diagnosis->target_moves);
    }
    if (comparison->left_out.count > 0) {
        put_wrapped(out, format("Left out: %s.", join(comparison->left_out, "; ")), 0);
    }
    if (comparison->run_count > 1) {
        write_limit(out, "divergence", judgement->limits.divergence, judgement->misses_divergence,
                    judgement->ruling);
    }
    write_limit(out, "error", judgement->limits.error, judgement->misses_error, judgement->ruling);
    put_wrapped(out, judgement->summary, 0);
    if (judgement->missing) {
        put_wrapped(out, format("Missing evidence: %s.", judgement->missing), 0);
    }
    Words warnings = take_warnings();
    for (size_t i = 0; i < warnings.count; i++) {
        put_format(out, "warning: %s\n", warnings.items[i]);
    }
    if (comparison->scenario && !comparison_empty(comparison)) {
        write_advice(out, comparison, diagnosis, judgement->is_same);
    }
    if (judgement->ruling != RULING_PASS) {
        write_mend(out, comparison, diagnosis, judgement->is_faulty, exec);
    }
}

/* These two give NaN where there is no such number. */
static double divergence_size(const Comparison *comparison, Worst worst) {
    return comparison_unstable(comparison) ? NAN : worst.size;
}

static double error_size(const Comparison *comparison, Worst worst) {
    return worst.column < exact_column_count(comparison) ? divergence_size(comparison, worst) : NAN;
}

static void json_divergence(JsonWriter *json, const Comparison *comparison, Worst worst,
                            int digits) {
    double size = divergence_size(comparison, worst);
    json_number(json, "max_divergence", size, digits);
    json_number(json, "t", isnan(size) ? NAN : worst.time, digits);
    json_raw(json, "between",
             isnan(size) ? "null" : format("[%zu, %zu]", worst.runs[0], worst.runs[1]));
}

static void json_bounds(JsonWriter *json, const Comparison *comparison, Bounds bounds, int digits) {
    json_number(json, "lower_bound", divergence_size(comparison, bounds.lower), digits);
    json_number(json, "upper_bound", divergence_size(comparison, bounds.upper), digits);
}

/* With no limit nothing can fail, so all but a clean result is null. */
static const char *passed_text(const Judgement *judgement) {
    if (judgement->ruling == RULING_NONE) {
        return judgement->is_close ? "true" : "null";
    }
    return judgement->ruling == RULING_PASS ? "true" : "false";
}

static void json_run(JsonWriter *json, const Comparison *comparison, const Run *run, int digits) {
    Worst worst = run_error(comparison, run).found;
    double error = comparison->scenario && !run->unstable ? worst.size : NAN;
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

void write_comparison_json(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                           const Judgement *judgement, int digits) {
    Bounds bounds = comparison_divergence(comparison);
    Worst divergence = bounds.found;
    Worst error = comparison_error(comparison).found;
    size_t column = comparison->run_count > 1 ? divergence.column : error.column;
    JsonWriter json = json_begin_report(out);
    json_divergence(&json, comparison, divergence, digits);
    json_text(&json, "column", comparison->names.items[column]);
    json_break(&json, 1);
    json_bounds(&json, comparison, bounds, digits);
    json_break(&json, 1);
    json_number(&json, "max_error", error_size(comparison, error), digits);
    json_raw(&json, "passed", passed_text(judgement));
    json_text(&json, "verdict", judgement->summary);
    json_break(&json, 1);
    json_texts(&json, "missing_evidence", (Words){&judgement->missing, judgement->missing != NULL});
    json_texts(&json, "warnings", take_warnings());
    json_break(&json, 1);
    if (comparison->scenario) {
        write_advice_json(&json, comparison, diagnosis, digits);
    }
    if (!is_stepped(comparison)) {
        json_number(&json, "resolution", bounds.upper.size - bounds.found.size, digits);
        json_flag(&json, "too_coarse", judgement->too_coarse);
    }
    json_break(&json, 1);
    json_texts(&json, "columns", comparison->names);
    json_texts(&json, "left_out", comparison->left_out);
    json_break(&json, 1);
    json_object(&json, "results");
    for (size_t i = 0; i < comparison->names.count; i++) {
        json_break(&json, 2);
        json_object(&json, comparison->names.items[i]);
        json_divergence(&json, comparison, comparison->divergences[i].found, digits);
        json_number(&json, "max_error", error_size(comparison, column_error(comparison, i).found),
                    digits);
        json_number(&json, "judder", column_judder(comparison, i).size, digits);
        json_bounds(&json, comparison, comparison->divergences[i], digits);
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

void write_comparison_csv(Output *out, const Comparison *comparison, const Judgement *judgement,
                          int digits) {
    if (judgement->missing) {
        warning("missing evidence: %s", judgement->missing);
    }
    bool with_judder = comparison->scenario && comparison->scenario->physics.fps > 0;
    put_format(out, "column,max_divergence,t,fps_a,fps_b,max_error%s\n",
               with_judder ? ",judder" : "");
    for (size_t i = 0; i < comparison->names.count; i++) {
        Worst worst = comparison->divergences[i].found;
        double size = divergence_size(comparison, worst);
        double cells[] = {size,
                          isnan(size) ? NAN : worst.time,
                          comparison->runs[worst.runs[0]].fps,
                          comparison->runs[worst.runs[1]].fps,
                          error_size(comparison, column_error(comparison, i).found),
                          column_judder(comparison, i).size};
        put(out, csv_cell(comparison->names.items[i]));
        for (size_t j = 0; j < COUNT(cells) - !with_judder; j++) {
            put_format(out, ",%s", isfinite(cells[j]) ? number_text(cells[j], digits) : "");
        }
        put(out, "\n");
    }
}
