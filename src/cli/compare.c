#include "cli/command.h"
#include "compare/gather.h"
#include "compare/report.h"
#include "request/stepping.h"

#include <math.h>

#define REPORT_OPTIONS (OUTPUT_OPTIONS | WITH(DIGITS) | WITH(TOLERANCE))
#define EXACT_OPTIONS (WITH(RULE) | WITH(MAX_ERROR))
#define RECORDED_OPTIONS                                                                           \
    (REPORT_OPTIONS | RECORDING_OPTIONS | WITH(TIME_TOLERANCE) | WITH(DURATION))

static bool check_kind_options(const Call *call, ComparisonKind kind, Error *error) {
    const Arguments *arguments = &call->arguments;
    OptionSet game = call->request.exec ? EXEC_OPTIONS : 0;
    switch (kind) {
    case COMPARE_RATES:
        return check_options(arguments, REPORT_OPTIONS | RUN_OPTIONS | EXACT_OPTIONS,
                             "a recipe that settle steps", error);
    case COMPARE_RECORDINGS:
    case COMPARE_CHANGE:
        return check_options(arguments,
                             RECORDED_OPTIONS | WITH(AGAINST) | (game ? game : WITH(LEAD_IN)),
                             "recordings with no recipe", error);
    default:
        return check_options(arguments,
                             RECORDED_OPTIONS | SCENARIO_OPTIONS | EXACT_OPTIONS |
                                 (game ? game : AGAINST_OPTIONS),
                             game ? "--exec" : "--against", error);
    }
}

static bool read_limit(const Arguments *arguments, OptionId id, Limit *limit, Error *error) {
    static const Quantity share = {UNIT_SHARE, "", 0, 1e12, 0};
    *limit = (Limit){NAN, has_option(arguments, id) && ends_with(arguments->values[id], "%")};
    return option_number(arguments, id, limit->is_share ? &share : &quantity_amount, &limit->size,
                         error);
}

/* A port must be right, and not just the same at every rate, so --tolerance limits its error. */
static bool limit_error_too(Limits *limits, Error *error) {
    Limit own = limits->error;
    Limit tolerance = limits->divergence;
    if (!isnan(own.size) && !isnan(tolerance.size) && own.is_share != tolerance.is_share) {
        return FAIL(error, "--tolerance limits the error too, so give it and --max-error both as "
                           "distances, or both in percent");
    }
    limits->error = isnan(own.size) || tolerance.size < own.size ? tolerance : own;
    return true;
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    ComparisonKind kind = comparison_kind(&call->request);
    Comparison comparison = {.takes_extras = true};
    Diagnosis diagnosis = {0};
    Limits limits;
    if (!read_limit(arguments, OPTION_TOLERANCE, &limits.divergence, error) ||
        !read_limit(arguments, OPTION_MAX_ERROR, &limits.error, error) ||
        (kind == COMPARE_PORT && !limit_error_too(&limits, error)) ||
        !option_number(arguments, OPTION_TIME_TOLERANCE, &quantity_wait, &comparison.time_tolerance,
                       error) ||
        !check_kind_options(call, kind, error) ||
        !run_comparison(&call->request, &comparison, &diagnosis, error)) {
        return STATUS_FAILED;
    }
    Judgement judgement = judge(&comparison, limits);
    bool is_unknown = judgement.ruling == RULING_UNKNOWN;
    if (call->format == REPORT_JSON) {
        write_comparison_json(out, &comparison, &diagnosis, &judgement, call->digits);
        out->is_whole = true; /* with no verdict, it must still replace an older pass */
    } else if (call->format == REPORT_TEXT && !is_unknown) {
        write_comparison_text(out, &comparison, &diagnosis, &judgement, call->request.exec);
    } else if (!is_unknown) {
        write_comparison_csv(out, &comparison, &judgement, call->digits);
    }
    if (is_unknown) {
        error_set(error, "no verdict: %s", judgement.missing);
        return STATUS_FAILED;
    }
    return judgement.ruling == RULING_FAIL ? STATUS_MISSED : STATUS_OK;
}

const Command command_compare = {
    .name = "compare",
    .usage = "RECIPE [NAME=VALUE...] [--against FILE]\n--rule TEXT [NAME=VALUE...]\nFILE "
             "FILE...\nAFTER --against BEFORE\n[RECIPE ...] --exec CMD",
    .summary = "show how far frame rates diverge",
    .description =
        "Steps a recipe at several frame rates (" DEFAULT_RATES " unless told otherwise). "
        "The divergence is the largest difference between two runs; the error is a "
        "run's largest distance from the exact curve. It names each cause "
        "with its fix. It also compares your own game, "
        "from its recordings or by running it, and says whether a change kept its feel.",
    .example = "compare decay --method per-frame --fps 30,60",
    .options = RUN_OPTIONS | RECORDED_OPTIONS | EXEC_OPTIONS | AGAINST_OPTIONS | EXACT_OPTIONS,
    .common = WITH(FPS) | WITH(METHOD) | WITH(RULE) | WITH(AGAINST) | WITH(EXEC) | WITH(TOLERANCE) |
              OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "the frame rates, with commas between",
                    [OPTION_TOLERANCE] = "exit 1 if the divergence is above X, or X% of a range",
                    [OPTION_AGAINST] =
                        "your game's recording; with no recipe, from before a change",
                    [OPTION_MAX_ERROR] = "exit 1 if the error is above X"},
    .formats = report_formats,
    .run = run,
};
