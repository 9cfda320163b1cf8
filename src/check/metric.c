#include "check/metric.h"

#include "check/reading.h"
#include "compare/evidence.h"
#include "compare/gather.h"
#include "compare/lockstep.h"
#include "compare/trace.h"
#include "compare/verdict.h"
#include "sim/wrap.h"

#include <math.h>

static bool compare_rates(SectionRun *run, const Query *query, Comparison *comparison,
                          Error *error) {
    Source *source = &run->source;
    Selection columns = query->column ? selection_new() : source->columns;
    Stepping stepping;
    Request request;
    size_t column = 0;
    if (!source_column(source, query->column, &column, error) ||
        !request_at_rates(run, &request, error)) {
        return false;
    }
    if (query->column) {
        selection_add(&columns, query->column, column);
    }
    if (!read_stepping(&request, NULL, &source->scenario, &stepping, error) ||
        !comparison_of_rates(comparison, &source->scenario, &stepping, columns, error)) {
        return blame_key("--fps", "rates", error);
    }
    compare_in_lockstep(comparison);
    return true;
}

/* A null name gives SIZE_MAX, for all of them. */
static bool find_compared(const Comparison *comparison, const Query *query, size_t *at,
                          Error *error) {
    Selection compared = selection_new();
    size_t count =
        query->kind == QUERY_DIVERGENCE ? comparison->names.count : exact_column_count(comparison);
    for (size_t i = 0; i < count; i++) {
        selection_add(&compared, comparison->names.items[i], i);
    }
    *at = SIZE_MAX;
    if (query->column && !require_column(compared, query->column, at, error)) {
        return FAIL(error, "exec: %s (--columns in the run picks those that are compared)",
                    error->text);
    }
    return true;
}

/* A claim that sets no ceiling on a divergence or an error still needs runs that are real. */
static Limits limits_of(const Expectation *expectation, const Comparison *comparison) {
    QueryKind kind = expectation->query.kind;
    Limit limit = {kind >= QUERY_DIVERGENCE ? fmax(expectation->high, 0) : INFINITY, false};
    return kind == QUERY_DIVERGENCE || !comparison->scenario ? (Limits){limit, NO_LIMIT}
                                                             : (Limits){NO_LIMIT, limit};
}

static Bounds bounds_asked_for(const Comparison *comparison, QueryKind kind, size_t column) {
    bool is_all = column == SIZE_MAX;
    if (kind == QUERY_JUDDER) {
        Worst judder = is_all ? comparison_judder(comparison) : column_judder(comparison, column);
        return bounds_of(judder, judder.size, judder.size, SLACK_ROUNDING);
    }
    if (kind == QUERY_ERROR) {
        return is_all ? comparison_error(comparison) : column_error(comparison, column);
    }
    return is_all ? comparison_divergence(comparison) : comparison->divergences[column];
}

/* A limit holds if both bounds are within it, and fails if both are past it. A pin, such as
 * divergence = 0.25, is there to notice a change, so it is of the estimate. */
static bool is_decided(const Expectation *expectation, Bounds bounds) {
    return (*expectation->wanted == '=' && expectation->low > 0) ||
           bounds.lower.size > expectation->high || bounds.upper.size < expectation->low ||
           (expectation_holds(expectation, bounds.lower.size) &&
            expectation_holds(expectation, bounds.upper.size * (1 - 1e-12)));
}

static bool read_comparison(const Comparison *comparison, const Expectation *expectation,
                            Reading *reading, Error *error) {
    QueryKind kind = expectation->query.kind;
    size_t column = 0;
    if (!find_compared(comparison, &expectation->query, &column, error)) {
        return false;
    }
    Bounds bounds = bounds_asked_for(comparison, kind, column);
    Worst worst = bounds.found;
    const Run *unstable = comparison_unstable(comparison);
    bool misses = unstable || bounds.lower.size > expectation->high; /* on any evidence */
    if (!has_evidence(comparison, limits_of(expectation, comparison), error) && !misses) {
        return false;
    }
    if (unstable || isnan(worst.size)) {
        *reading = (Reading){{NAN, unstable ? format("it is unstable at %s", unstable->label)
                                            : "it needs a target, and more frames"},
                             ""};
        return true;
    }
    if (!misses && column != SIZE_MAX && comparison->runs->recording &&
        comparison->scales[column].range == 0) {
        return FAIL(error, "nothing moves in %s, so there is nothing to judge; name another column",
                    compared_name(comparison, column));
    }
    if (!is_decided(expectation, bounds)) {
        return FAIL(
            error, "%s: no verdict on %s: %s", expectation->query.text, expectation->wanted,
            why_undecided(comparison, &bounds, kind == QUERY_ERROR ? "error" : "divergence"));
    }
    *reading = (Reading){{worst.size, NULL},
                         format(" in %s%s, at %s", compared_name(comparison, worst.column),
                                kind == QUERY_JUDDER ? "" : format(" at t=%.6g s", worst.time),
                                kind == QUERY_DIVERGENCE ? pair_text(comparison, worst)
                                                         : comparison->runs[worst.runs[0]].label)};
    return true;
}

/* One run of the game. Beside a recipe, its response counts from the last input, as that one's
 * does. */
static bool open_played(const SectionRun *run, const Comparison *game, Recording *recording,
                        Source *source, Error *error) {
    Request request = {.columns = game->names};
    if (!source_of_recording(&request, recording, game->scenario, source, error)) {
        return false;
    }
    if (game->scenario) {
        source->curve->last_input =
            fmin(fmax(run->source.curve->last_input, source->curve->start), source->curve->end);
    }
    return true;
}

/* A straight line between two frames cuts the curve's bend, by more at a lower rate, so a right
 * game would seem to depend on its rate. */
static bool read_between_frames(Source *source, const Expectation *expectation, Reading *reading,
                                Error *error) {
    const Query *query = &expectation->query;
    double *value = &reading->finding.value;
    size_t column = 0;
    if (query->kind != QUERY_VALUE || isnan(*value)) {
        return true;
    }
    if (!source_column(source, query->column, &column, error)) {
        return false;
    }
    Enclosure there = enclose_recorded(source->file, column, query->number);
    if (there.at_row) {
        return true;
    }
    *value = nearest_turn(there.value, *value, curve_period(source->curve, column));
    double low = *value - there.radius;
    double high = *value + there.radius;
    bool holds = *expectation->wanted == '='
                     ? expectation_holds(expectation, *value)
                     : expectation_holds(expectation, low) && expectation_holds(expectation, high);
    return holds || low > expectation->high || high < expectation->low ||
           FAIL(error,
                "%s: no verdict on %s: that is between two frames%s, and may be anything from "
                "%.6g to %.6g; choose a time at which every rate has a frame",
                query->text, expectation->wanted, reading->where, low, high);
}

/* Gives one reading, or one for each rate of a game. */
static bool read_game(const SectionRun *run, const Comparison *game, const Expectation *expectation,
                      Reading *readings, size_t *count, Error *error) {
    const Query *query = &expectation->query;
    bool is_compared = game->scenario || game->run_count > 1;
    if (query->kind == QUERY_ERROR && !game->scenario) {
        return FAIL(error, "error is the distance from a recipe; add a line such as run = spring");
    }
    if (query->kind == QUERY_DIVERGENCE && !is_compared) {
        return FAIL(error, "a divergence needs two frame rates or more; add one to rates");
    }
    if (query->kind >= QUERY_DIVERGENCE || (query->kind == QUERY_JUDDER && game->scenario)) {
        return read_comparison(game, expectation, readings, error);
    }
    if (is_compared && !has_evidence(game, limits_of(expectation, game), error)) {
        return false;
    }
    *count = game->run_count;
    for (size_t i = 0; i < game->run_count; i++) {
        Source source;
        if (!open_played(run, game, game->runs[i].recording, &source, error) ||
            !read_metric(&source, expectation, run->section->band, &readings[i], error)) {
            return false;
        }
        readings[i].where = format("%s at %s", readings[i].where, game->runs[i].label);
        if (!read_between_frames(&source, expectation, &readings[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_run(SectionRun *run, const Expectation *expectation, Reading *reading,
                     Error *error) {
    QueryKind kind = expectation->query.kind;
    Comparison comparison;
    if (kind < QUERY_JUDDER ||
        (kind == QUERY_JUDDER && (run->source.file || !run->section->rates))) {
        return read_metric(&run->source, expectation, run->section->band, reading, error);
    }
    return compare_rates(run, &expectation->query, &comparison, error) &&
           read_comparison(&comparison, expectation, reading, error);
}

/* The shortest number that is well within the pin's margin of the middle of what was found, and
 * with which all of that holds; "" if there is none. */
static const char *new_pin(const Claim *claim, double low, double high) {
    const Expectation *old = &claim->expectation;
    double middle = low + (high - low) / 2;
    for (int digits = 3; digits <= 17; digits++) {
        const char *number = amount_number(old, middle, digits);
        const char *text = format("%.*s%s%s", (int)(old->number - claim->text), claim->text, number,
                                  old->number + old->number_length);
        Expectation pin;
        Error error;
        if (parse_expectation(text, &pin, &error) && expectation_holds(&pin, low) &&
            expectation_holds(&pin, high) &&
            (digits == 17 || fabs(pin.value - middle) <= (pin.high - pin.low) / 20)) {
            return number;
        }
    }
    return "";
}

/* How far a reading is outside what is expected; negative if it is inside. */
static double excess(const Expectation *expectation, const Reading *reading) {
    double value = reading->finding.value;
    return isnan(value) ? INFINITY : fmax(value - expectation->high, expectation->low - value);
}

Verdict check_metric(SectionRun *run, const Comparison *game, const Claim *claim, const char **pin,
                     Error *message) {
    const Expectation *expectation = &claim->expectation;
    Reading readings[MAX_RUNS] = {{{NAN, NULL}, ""}};
    size_t count = 1;
    if (!(game ? read_game(run, game, expectation, readings, &count, message)
               : read_run(run, expectation, readings, message))) {
        return VERDICT_ERROR;
    }
    const Reading *worst = readings;
    double low = INFINITY;
    double high = -INFINITY;
    for (const Reading *own = readings; own < readings + count; own++) {
        worst = excess(expectation, own) > excess(expectation, worst) ? own : worst;
        low = fmin(low, own->finding.value);
        high = fmax(high, own->finding.value);
    }
    Finding finding = worst->finding;
    bool holds = expectation_holds(expectation, finding.value);
    const char *found = finding.why ? format("none%s (%s)", worst->where, finding.why)
                                    : amount_text(expectation, finding.value, 9);
    if (!holds && !finding.why) {
        found = format("%s%s: %s too %s", found, worst->where,
                       amount_text(expectation, fabs(finding.value - expectation->value), 3),
                       finding.value > expectation->high ? "high" : "low");
        *pin = *expectation->wanted == '=' ? new_pin(claim, low, high) : "";
    }
    error_set(message, "%s: expected %s, found %s", expectation->query.text, expectation->wanted,
              found);
    return holds ? VERDICT_PASS : VERDICT_FAIL;
}
