#include "compare/divergence.h"

#include "base/memory.h"
#include "sim/rotation.h"

#include <math.h>
#include <string.h>

Worst worst_of(const Worst *each_column, size_t count) {
    Worst worst = each_column[0];
    for (size_t i = 1; i < count; i++) {
        worst_update(&worst, each_column[i]);
    }
    return worst;
}

Worst comparison_divergence(const Comparison *comparison) {
    return worst_of(comparison->divergences, comparison->names.count);
}

Worst comparison_resolution(const Comparison *comparison) {
    return worst_of(comparison->resolutions, comparison->names.count);
}

Worst comparison_error(const Comparison *comparison) {
    Worst worst = {0};
    for (size_t i = 0; i < comparison->run_count; i++) {
        worst_update(&worst, worst_of(ranked_run(comparison, i)->errors, comparison->names.count));
    }
    return worst;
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
    return comparison->scenario ? recipe_rotation(comparison->scenario->recipe,
                                                  comparison->columns[column], &columns)
                                : recorded_rotation(run->recording, run->columns[column], &columns);
}

const char *compared_name(const Comparison *comparison, size_t column) {
    const char *name = comparison->names.items[column];
    return compares_rotation(comparison, column) ? rotation_name(name) : name;
}

void comparison_reset(Comparison *comparison) {
    size_t count = comparison->names.count;
    comparison->ranges = allocate(count, sizeof(double));
    comparison->divergences = allocate(count, sizeof(Worst));
    comparison->resolutions = allocate(count, sizeof(Worst));
    for (size_t i = 0; i < count; i++) {
        comparison->divergences[i] = (Worst){.column = i, .runs = {0, comparison->run_count > 1}};
    }
    for (size_t i = 0; i < comparison->run_count; i++) {
        comparison->runs[i].errors = allocate(count, sizeof(Worst));
        comparison->runs[i].judders = allocate(count, sizeof(double));
        for (size_t column = 0; column < count; column++) {
            comparison->runs[i].judders[column] = NAN;
        }
    }
}
