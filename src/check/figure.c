#include "check/figure.h"

#include "check/reading.h"
#include "compare/evidence.h"
#include "compare/game.h"
#include "compare/gather.h"
#include "request/recordings.h"

#include <math.h>
#include <string.h>

/* An error that starts with an option is about the key that stands for it here. */
static bool blame_key(const char *option, const char *key, Error *error) {
    const char *rest = starts_with(error->text, option) ? error->text + strlen(option) : NULL;
    return rest ? FAIL(error, "%s%s", key, rest) : false;
}

/* The section's request, with the section's rates in place of its own. */
static bool request_at_rates(const SectionRun *run, Request *request, Error *error) {
    const char *rates = run->section->rates ? run->section->rates : DEFAULT_RATES;
    *request = run->request;
    request->dt.count = 0;
    return parse_rates(rates, false, &request->fps, error) || blame_key("--fps", "rates", error);
}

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
    compare_to_exact(comparison);
    return true;
}

static bool steps_its_own_way(const Request *request) {
    const Timing *frames = &request->unevenness;
    return strcmp(join(request->methods, ","), "exact") != 0 || request->frame_log ||
           request->input_timing == INPUT_TIMING_FRAME || frames->jitter > 0 || frames->tick > 0 ||
           frames->hitch_count > 0;
}

bool play_game(const SectionRun *run, Comparison *game, Error *error) {
    const Section *section = run->section;
    Diagnosis diagnosis = {0};
    Request request;
    *game = (Comparison){.time_tolerance = section->time_tolerance};
    if (run->source.file || steps_its_own_way(&run->request)) {
        return FAIL(error, "exec: the game makes its own frames, so the run beside it must be a "
                           "recipe, with no option for stepping such as --method or --jitter");
    }
    if (!request_at_rates(run, &request, error)) {
        return false;
    }
    request.exec = section->exec;
    request.timeout = section->timeout;
    bool is_lone_run = section->run.count == 0 && request.fps.count == 1;
    return (is_lone_run ? record_game(&request, game, error)
                        : run_comparison(&request, game, &diagnosis, error)) ||
           blame_key("--exec", "exec", error);
}

static Worst *only_column(Worst worst) {
    Worst *copy = allocate(1, sizeof *copy);
    *copy = worst;
    copy->column = 0;
    return copy;
}

/* The part of a comparison that is about one of its columns. */
static bool narrow_to_column(Comparison *comparison, const char *name, Error *error) {
    size_t at = 0;
    Error absent;
    Selection compared = selection_new();
    for (size_t i = 0; i < comparison->names.count; i++) {
        selection_add(&compared, comparison->names.items[i], i);
    }
    if (!require_column(compared, name, &at, &absent)) {
        return FAIL(error, "exec: %s (--columns in the run picks those that are compared)",
                    absent.text);
    }
    comparison->names = (Words){comparison->names.items + at, 1};
    comparison->columns = comparison->columns ? comparison->columns + at : NULL;
    comparison->ranges += at;
    comparison->divergences = only_column(comparison->divergences[at]);
    comparison->resolutions = only_column(comparison->resolutions[at]);
    for (Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        run->errors = only_column(run->errors[at]);
        run->columns += at;
        run->judders += at;
    }
    return true;
}

/* A claim that sets no ceiling on a divergence or an error still needs runs that are real. */
static Limits limits_of(const Expectation *expectation, const Comparison *comparison) {
    QueryKind kind = expectation->query.kind;
    double limit = kind >= QUERY_DIVERGENCE ? fmax(expectation->high, 0) : INFINITY;
    return kind == QUERY_DIVERGENCE || !comparison->scenario ? (Limits){limit, NAN}
                                                             : (Limits){NAN, limit};
}

static bool read_comparison(const Comparison *comparison, const Expectation *expectation,
                            Reading *reading, Error *error) {
    QueryKind kind = expectation->query.kind;
    if (!has_evidence(comparison, limits_of(expectation, comparison), error)) {
        return false;
    }
    const Run *unstable = comparison_unstable(comparison);
    Worst worst = kind == QUERY_DIVERGENCE ? comparison_divergence(comparison)
                  : kind == QUERY_ERROR    ? comparison_error(comparison)
                                           : comparison_judder(comparison);
    if (unstable || isnan(worst.size)) {
        *reading = (Reading){{NAN, unstable ? format("it is unstable at %s", unstable->label)
                                            : "it needs a target, and more frames"},
                             ""};
        return true;
    }
    *reading = (Reading){{worst.size, NULL},
                         format(" in %s%s, at %s%s", compared_name(comparison, worst.column),
                                kind == QUERY_JUDDER ? "" : format(" at t=%.6g s", worst.time),
                                comparison->runs[worst.runs[0]].label,
                                kind == QUERY_DIVERGENCE
                                    ? format(" and %s", comparison->runs[worst.runs[1]].label)
                                    : "")};
    return true;
}

/* One run of the game. Beside a recipe, its response counts from the last input, as that one's
 * does. */
static bool open_played(const SectionRun *run, const Comparison *game, Recording *recording,
                        Source *source, Error *error) {
    Request request = {.columns = game->names};
    *source = (Source){recording->name, curve_of_recording(recording),
                       .all = recording_columns(recording), .file = recording};
    if (game->scenario) {
        source->curve->last_input =
            fmin(fmax(run->source.curve->last_input, source->curve->start), source->curve->end);
    }
    return select_recorded(&request, recording, &source->columns, error);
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
        Comparison part = *game;
        return (!query->column || narrow_to_column(&part, query->column, error)) &&
               read_comparison(&part, expectation, readings, error);
    }
    if (is_compared && !has_evidence(game, limits_of(expectation, game), error)) {
        return false;
    }
    *count = game->run_count;
    for (size_t i = 0; i < game->run_count; i++) {
        Source source;
        if (!open_played(run, game, game->runs[i].recording, &source, error) ||
            !read_figure(&source, expectation, run->section->band, &readings[i], error)) {
            return false;
        }
        readings[i].where = format("%s at %s", readings[i].where, game->runs[i].label);
    }
    return true;
}

static bool read_run(SectionRun *run, const Expectation *expectation, Reading *reading,
                     Error *error) {
    QueryKind kind = expectation->query.kind;
    Comparison comparison;
    if (kind < QUERY_JUDDER ||
        (kind == QUERY_JUDDER && (run->source.file || !run->section->rates))) {
        return read_figure(&run->source, expectation, run->section->band, reading, error);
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

Verdict check_figure(SectionRun *run, const Comparison *game, const Claim *claim, const char **pin,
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
