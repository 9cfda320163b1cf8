#include "compare/comparison.h"

#include "base/memory.h"
#include "rule/recipe.h"
#include "sim/rotation.h"

#include <math.h>
#include <string.h>

bool has_limit(Limits limits) {
    return !isnan(limits.divergence.size) || !isnan(limits.error.size);
}

double limit_in(const Comparison *comparison, Limit limit, size_t column) {
    Scale scale = comparison->scales[column];
    /* A share of no range at all would fail a column that stands still, for its last bit. */
    return limit.is_share ? fmax(limit.size * scale.range, 1e-14 * fmax(scale.size, 0.1))
                          : limit.size;
}

size_t exact_column_count(const Comparison *comparison) {
    return comparison->scenario ? comparison->names.count - comparison->extra_count : 0;
}

bool has_baseline(const Comparison *comparison) {
    bool found = false;
    for (size_t i = 0; i < comparison->run_count; i++) {
        found = found || comparison->runs[i].is_baseline;
    }
    return found;
}

bool is_own_reference(const Comparison *comparison) {
    return comparison->method && comparison->method->kind == METHOD_EXACT && !comparison->polls;
}

const char *reference_name(const Comparison *comparison) {
    const Rule *rule = rule_of_recipe(comparison->scenario->recipe);
    return rule ? format("today's curve at %g fps", rule->ref_fps) : "the exact curve";
}

Bounds column_error(const Comparison *comparison, size_t column) {
    Bounds all = ranked_run(comparison, 0)->errors[column];
    for (size_t rank = 1; rank < comparison->run_count; rank++) {
        bounds_merge(&all, &ranked_run(comparison, rank)->errors[column]);
    }
    return all;
}

static Bounds over_columns(const Comparison *comparison, const Bounds *each) {
    Bounds all = each[0];
    for (size_t i = 1; i < comparison->names.count; i++) {
        bounds_merge(&all, &each[i]);
    }
    return all;
}

Bounds run_error(const Comparison *comparison, const Run *run) {
    return over_columns(comparison, run->errors);
}

Bounds comparison_divergence(const Comparison *comparison) {
    return over_columns(comparison, comparison->divergences);
}

Bounds comparison_error(const Comparison *comparison) {
    Bounds all = run_error(comparison, ranked_run(comparison, 0));
    for (size_t rank = 1; rank < comparison->run_count; rank++) {
        Bounds own = run_error(comparison, ranked_run(comparison, rank));
        bounds_merge(&all, &own);
    }
    return all;
}

double widest_range(const Comparison *comparison) {
    double widest = 0;
    for (size_t i = 0; i < comparison->names.count; i++) {
        widest = fmax(widest, comparison->scales[i].range);
    }
    return widest;
}

Worst run_judder(const Comparison *comparison, const Run *run) {
    Worst worst = {NAN, .runs = {(size_t)(run - comparison->runs)}};
    for (size_t i = 0; i < comparison->names.count && !run->unstable; i++) {
        if (run->judders[i] > worst.size || isnan(worst.size)) {
            worst.size = run->judders[i];
            worst.column = i;
        }
    }
    return worst;
}

Worst column_judder(const Comparison *comparison, size_t column) {
    Worst worst = {.column = column};
    for (size_t i = 0; i < comparison->run_count; i++) {
        double size = comparison->runs[i].unstable ? NAN : comparison->runs[i].judders[column];
        worst = isnan(size) || size > worst.size ? (Worst){size, 0, column, {i}} : worst;
    }
    return worst;
}

Worst comparison_judder(const Comparison *comparison) {
    Worst worst = run_judder(comparison, comparison->runs);
    for (size_t i = 1; i < comparison->run_count; i++) {
        Worst own = run_judder(comparison, &comparison->runs[i]);
        worst = isnan(own.size) || own.size > worst.size ? own : worst;
    }
    return worst;
}

const Run *comparison_unstable(const Comparison *comparison) {
    for (size_t i = 0; i < comparison->run_count; i++) {
        if (comparison->runs[i].unstable) {
            return &comparison->runs[i];
        }
    }
    return NULL;
}

const Run *comparison_empty(const Comparison *comparison) {
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        if (run->timing && !run->unstable && run->end == 0) {
            return run;
        }
    }
    return NULL;
}

bool is_slower(const Comparison *comparison, size_t a, size_t b) {
    double difference = comparison->runs[a].fps - comparison->runs[b].fps;
    const char *labels[] = {comparison->runs[a].label, comparison->runs[b].label};
    if (difference == 0 && labels[0] && labels[1]) {
        int order = strcmp(labels[0], labels[1]);
        difference = order;
    }
    return difference < 0 || (difference == 0 && a < b);
}

size_t run_rank(const Comparison *comparison, size_t run) {
    size_t rank = 0;
    for (size_t i = 0; i < comparison->run_count; i++) {
        rank += is_slower(comparison, i, run);
    }
    return rank;
}

const Run *ranked_run(const Comparison *comparison, size_t rank) {
    size_t run = 0;
    while (run_rank(comparison, run) != rank) {
        run++;
    }
    return &comparison->runs[run];
}

bool compares_rotation(const Comparison *comparison, size_t column) {
    const Run *run = comparison->runs;
    RotationColumns columns;
    return column < exact_column_count(comparison)
               ? recipe_rotation(comparison->scenario->recipe, comparison->columns[column],
                                 &columns)
               : recorded_rotation(run->recording, run->columns[column], &columns);
}

const char *compared_name(const Comparison *comparison, size_t column) {
    const char *name = comparison->names.items[column];
    return compares_rotation(comparison, column) ? rotation_name(name) : name;
}

bool compares_whole(const Comparison *comparison, size_t column) {
    return column < exact_column_count(comparison) &&
           comparison->scenario->recipe->columns[comparison->columns[column]].flags & COLUMN_WHOLE;
}

void comparison_reset(Comparison *comparison) {
    size_t count = comparison->names.count;
    comparison->scales = allocate(count, sizeof(Scale));
    comparison->divergences = allocate(count, sizeof(Bounds));
    for (size_t i = 0; i < count; i++) {
        Worst none = {.column = i, .runs = {0, comparison->run_count > 1}};
        comparison->divergences[i] = bounds_of(none, 0, 0, SLACK_ROUNDING);
    }
    for (size_t i = 0; i < comparison->run_count; i++) {
        Run *run = &comparison->runs[i];
        run->errors = allocate(count, sizeof(Bounds));
        run->judders = allocate(count, sizeof(double));
        for (size_t column = 0; column < count; column++) {
            Worst none = {.column = column, .runs = {i}};
            run->errors[column] = bounds_of(none, 0, 0, SLACK_ROUNDING);
            run->judders[column] = NAN;
        }
    }
}
