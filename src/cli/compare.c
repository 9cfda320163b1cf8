#include "cli/command.h"
#include "compare/gather.h"
#include "compare/report.h"
#include "request/stepping.h"

#include <math.h>

#define REPORT_OPTIONS (OUTPUT_OPTIONS | WITH(DIGITS) | WITH(TOLERANCE))
#define RECORDED_OPTIONS (REPORT_OPTIONS | RECORDING_OPTIONS | WITH(TIME_TOLERANCE))

static bool check_kind_options(const Call *call, ComparisonKind kind, Error *error) {
    const Arguments *arguments = &call->arguments;
    OptionSet game = call->request.exec ? EXEC_OPTIONS : 0;
    switch (kind) {
    case COMPARE_RATES:
        return check_options(arguments, REPORT_OPTIONS | RUN_OPTIONS | WITH(MAX_ERROR),
                             "a recipe that settle steps", error);
    case COMPARE_RECORDINGS:
        return check_options(arguments, RECORDED_OPTIONS | (game ? game : WITH(LEAD_IN)),
                             "recordings with no recipe", error);
    default:
        return check_options(arguments,
                             RECORDED_OPTIONS | SCENARIO_OPTIONS | WITH(MAX_ERROR) |
                                 (game ? game : AGAINST_OPTIONS),
                             game ? "--exec" : "--against", error);
    }
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    ComparisonKind kind = comparison_kind(&call->request);
    Comparison comparison = {0};
    Diagnosis diagnosis = {0};
    Limits limits = {NAN, NAN};
    if (!option_number(arguments, OPTION_TOLERANCE, &quantity_amount, &limits.divergence, error) ||
        !option_number(arguments, OPTION_MAX_ERROR, &quantity_amount, &limits.error, error) ||
        !option_number(arguments, OPTION_TIME_TOLERANCE, &quantity_wait, &comparison.time_tolerance,
                       error) ||
        !check_kind_options(call, kind, error) ||
        !run_comparison(&call->request, &comparison, &diagnosis, error)) {
        return STATUS_FAILED;
    }
    if (kind == COMPARE_PORT) { /* a port must be right, not just steady */
        limits.error = fmin(limits.error, limits.divergence);
    }
    Error lack;
    bool within = is_within_limits(&comparison, limits);
    Judgement judgement = {limits, has_evidence(&comparison, limits, &lack) ? NULL : lack.text};
    if (judgement.missing && within && has_limit(limits)) {
        *error = lack;
        return STATUS_FAILED;
    }
    if (call->format == REPORT_TEXT) {
        write_comparison_text(out, &comparison, &diagnosis, judgement, call->request.exec);
    } else if (call->format == REPORT_JSON) {
        write_comparison_json(out, &comparison, &diagnosis, judgement, call->digits);
    } else {
        write_comparison_csv(out, &comparison, judgement, call->digits);
    }
    return within ? STATUS_OK : STATUS_MISSED;
}

const Command command_compare = {
    .name = "compare",
    .usage = "RECIPE [NAME=VALUE...] [--against FILE]\nFILE FILE...\n[RECIPE ...] --exec CMD",
    .summary = "show how far frame rates diverge",
    .description =
        "Steps a recipe at several frame rates (" DEFAULT_RATES " unless told otherwise). "
        "The divergence is the largest difference between two runs; the error is a "
        "run's largest distance from the exact curve. It names each cause "
        "with its fix. It also compares your own game, "
        "from its recordings or by running it.",
    .example = "compare decay --method per-frame --fps 30,60",
    .options = RUN_OPTIONS | RECORDED_OPTIONS | EXEC_OPTIONS | AGAINST_OPTIONS | WITH(MAX_ERROR),
    .common =
        WITH(FPS) | WITH(METHOD) | WITH(AGAINST) | WITH(EXEC) | WITH(TOLERANCE) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "the frame rates, with commas between",
                    [OPTION_MAX_ERROR] = "exit 1 if the error is above X"},
    .formats = report_formats,
    .run = run,
};
