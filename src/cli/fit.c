#include "cli/endings.h"
#include "fit/goals.h"
#include "fit/recording.h"
#include "fit/report.h"

#include <math.h>

#define SHARED_OPTIONS (SCENARIO_OPTIONS | OUTPUT_OPTIONS | WITH(FREE) | WITH(DIGITS))
#define GOAL_OPTIONS (WITH(GOAL) | WITH(BAND))
#define MATCH_OPTIONS                                                                              \
    (RECORDING_OPTIONS | WITH(AGAINST) | WITH(WINDOW) | WITH(LEAD_IN) | WITH(TOLERANCE))

static bool has_aim(const Arguments *arguments, Error *error) {
    return has_any_option(arguments, WITH(GOAL) | WITH(AGAINST)) ||
           FAIL(error,
                "fit needs something to aim at: --goal overshoot=10%%, say, or --against FILE");
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    Fit fit = {.options = {option_list(arguments, OPTION_FREE),
                           option_values(arguments, OPTION_GOAL), DEFAULT_BAND, INFINITY,
                           call->digits, !has_option(arguments, OPTION_DIGITS),
                           word_separator(call)}};
    bool matches = call->request.against.count > 0;
    if (!describe_as_given(&call->request, &fit.description, error) ||
        !has_aim(&call->arguments, error) ||
        !check_options(arguments, SHARED_OPTIONS | (matches ? MATCH_OPTIONS : GOAL_OPTIONS),
                       matches ? "--against" : "--goal", error) ||
        !option_number(arguments, OPTION_BAND, &quantity_band, &fit.options.band, error) ||
        !option_number(arguments, OPTION_TOLERANCE, &quantity_amount, &fit.options.tolerance,
                       error) ||
        !choose_free(&fit, error) ||
        !(matches ? fit_recording(&call->request, &fit, error) : fit_goals(&fit, error))) {
        return STATUS_FAILED;
    }
    write_fit(&fit, call->format == REPORT_JSON, out);
    return fit.met ? STATUS_OK : STATUS_MISSED;
}

const Command command_fit = {
    .name = "fit",
    .usage = "RECIPE [NAME=VALUE...] --goal GOAL...\nRECIPE [NAME=VALUE...] --against FILE",
    .summary = "find parameters from goals or from a recording",
    .description = "Prints NAME=VALUE words that any command takes back, and on stderr what they "
                   "reach. It needs no starting guess.",
    .example = "fit spring --goal overshoot=10% --goal settle-time=0.5",
    .options = SHARED_OPTIONS | GOAL_OPTIONS | MATCH_OPTIONS,
    .common = WITH(GOAL) | WITH(AGAINST) | WITH(FREE) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "the rate of a recording that counts frames",
                    [OPTION_TOLERANCE] = "exit 1 if the RMS error is above X"},
    .formats = text_or_json,
    .run = run,
};
