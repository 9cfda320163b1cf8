#include "check/reading.h"

#include "base/names.h"
#include "base/warnings.h"
#include "check/doubts.h"

#include <math.h>

/* With no column named it is the largest of any, since a target may move along just one axis. */
static bool find_judder(Source *source, const Query *query, Finding *finding, Error *error) {
    size_t column = 0;
    if (!source_column(source, query->column, &column, error)) {
        return false;
    }
    for (size_t i = 0; i < (query->column ? 1 : source->columns.names.count); i++) {
        Finding own;
        if (!source_judder(source, query->column ? query->column : source->columns.names.items[i],
                           &own, error)) {
            return false;
        }
        *finding = isnan(finding->value) || own.value > finding->value ? own : *finding;
    }
    return true;
}

static const char *name_of(const ColumnMetrics *metrics) {
    return curve_column_name(metrics->curve, metrics->column);
}

/* A target and its gap tell what a motion is given, not what it does. */
static bool is_motion(const char *name) {
    return !same_name(name, "to") && !same_name(name, "gap") && !starts_with(name, "to-") &&
           !starts_with(name, "gap-");
}

static bool is_axis(const char *name) {
    static const char *axes[] = {"x", "y", "z"};
    return find_name(WORDS_OF(axes), name) >= 0 || ends_with(name, "-x") || ends_with(name, "-y") ||
           ends_with(name, "-z");
}

/* Moves `metrics` on to the next column that moves, from position `*next` of the source's. */
static bool next_moving(const Source *source, const Query *query, size_t *next,
                        ColumnMetrics *metrics) {
    while (*next < source->columns.names.count) {
        size_t column = unnamed_column(query, source->curve, source->columns.indexes[*next]);
        ColumnMetrics own = {source->curve, column, .band = metrics->band};
        if (((*next)++ == 0 || is_motion(name_of(&own))) && column_moves(&own)) {
            *metrics = own;
            return true;
        }
    }
    return false;
}

/* A ceiling on how long a motion takes, or how far it overshoots, is about all of its axes. Any
 * other column or bound may be left out on purpose, so missing it there is only a warning. */
static void read_other_columns(const Source *source, const Expectation *expectation, size_t next,
                               ColumnMetrics first, Reading *reading) {
    const Query *query = &expectation->query;
    bool is_ceiling = *expectation->wanted == '<' && query_unit(query) != UNIT_PLAIN;
    const char *doubt = NULL;
    for (ColumnMetrics other = first; next_moving(source, query, &next, &other);) {
        bool are_axes = is_axis(name_of(&first)) && is_axis(name_of(&other));
        if (other.column == first.column || (!are_axes && !is_ceiling)) {
            continue;
        }
        Finding own = answer_query(query, &other);
        bool misses = own.value < expectation->low || own.value > expectation->high ||
                      (own.why && query->metric == METRIC_SETTLE_TIME);
        if (misses && is_ceiling && are_axes) {
            if (own.why || own.value > reading->finding.value) {
                *reading = (Reading){own, format(" in %s", name_of(&other))};
            }
        } else if (misses && !own.why && !doubt) {
            doubt =
                format("%s is taken from %s, but is %s in %s; write %s.%s to say which is meant",
                       query->text, name_of(&first), amount_text(expectation, own.value, 6),
                       name_of(&other), name_of(&first), query->text);
        }
    }
    if (doubt && expectation_holds(expectation, reading->finding.value)) {
        warning("%s", doubt);
    }
}

bool read_metric(Source *source, const Expectation *expectation, double band, Reading *reading,
                 Error *error) {
    const Query *query = &expectation->query;
    ColumnMetrics metrics = {source->curve, .band = band};
    size_t next = 0;
    *reading = (Reading){{NAN, NULL}, ""};
    if (query->kind == QUERY_JUDDER) {
        return find_judder(source, query, &reading->finding, error);
    }
    if (!source_column(source, query->column, &metrics.column, error)) {
        return false;
    }
    if (!query->column) {
        metrics.column = unnamed_column(query, source->curve, metrics.column);
    }
    if (!query->column && next_moving(source, query, &next, &metrics) && next > 1) {
        reading->where = format(" in %s", name_of(&metrics));
    }
    /* What stands still has settled at once, which says nothing of a game. */
    if (source->file && query->kind == QUERY_METRIC && query->metric == METRIC_SETTLE_TIME &&
        !column_moves(&metrics)) {
        return FAIL(
            error,
            "%s: %s never moves, so there is nothing to judge; set the motion off while recording",
            query->text, name_of(&metrics));
    }
    Finding finding = reading->finding = answer_expectation(expectation, &metrics);
    doubt_metric(expectation, &metrics, finding.value);
    if (!query->column && *expectation->wanted != '=' &&
        expectation_holds(expectation, finding.value)) {
        read_other_columns(source, expectation, next, metrics, reading);
    }
    return true;
}
