#include "cli/command.h"
#include "measure/query.h"
#include "measure/report.h"

#define OWN_OPTIONS (OUTPUT_OPTIONS | WITH(DIGITS) | WITH(METRIC) | WITH(BAND))

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    MeasureOptions options = {option_list(arguments, OPTION_METRIC), DEFAULT_BAND,
                              (ReportKind)call->format, call->digits,
                              has_option(arguments, OPTION_DIGITS) ? call->digits : 4};
    return status_of(option_number(arguments, OPTION_BAND, &quantity_band, &options.band, error) &&
                     check_source_options(arguments, &call->request, OWN_OPTIONS, error) &&
                     write_measurements(&call->request, options, out, error));
}

const Command command_measure = {
    .name = "measure",
    .usage = "RECIPE [NAME=VALUE...]\n--rule TEXT [NAME=VALUE...]\nFILE",
    .summary = "find overshoot, settle time and the like",
    .description =
        "For each column: start, final, min, max, peak-time, overshoot, rise-time, settle-time "
        "and max-rate. Min, max and max-rate cover the run; the others describe the response to "
        "the last input. --metric judder is how much a follower's gap shakes from frame to frame.",
    .example = "measure spring stiffness=100 damping=10",
    .options = RUN_OPTIONS | OWN_OPTIONS | WITH(RULE) | WITH(SWEEP) | WITH(WINDOW),
    .common = WITH(AT) | WITH(COLUMNS) | WITH(METRIC) | OUTPUT_OPTIONS,
    .formats = report_formats,
    .run = run,
};
