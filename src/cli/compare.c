#include "cli/columns.h"
#include "cli/command.h"
#include "cli/compare_report.h"
#include "cli/describe.h"
#include "cli/stepping.h"

#include <math.h>

static bool compare_rates(const Arguments *arguments, Comparison *comparison, Error *error) {
    Description description;
    Scenario *scenario = allocate(1, sizeof *scenario);
    Stepping stepping;
    Selection columns;
    if (!describe_run(arguments, &description, error) ||
        !build_run(&description, 0, scenario, error) ||
        !read_stepping(arguments, USUAL_RATES, scenario, &stepping, error) ||
        !select_columns(arguments, scenario, NO_VELOCITIES, &columns, error) ||
        !comparison_of_rates(comparison, scenario, &stepping, columns, error)) {
        return false;
    }
    note_surprises(&description);
    compare_to_exact(comparison);
    return true;
}

static Status run(const Arguments *arguments, Output *out, Error *error) {
    Comparison comparison = {0};
    Limits limits = {NAN, NAN};
    size_t format = 0;
    int digits = 0;
    if (!choose_format(arguments, &format, error) || !option_digits(arguments, &digits, error) ||
        !option_number(arguments, OPTION_TOLERANCE, &quantity_amount, &limits.divergence, error) ||
        !option_number(arguments, OPTION_MAX_ERROR, &quantity_amount, &limits.error, error) ||
        !compare_rates(arguments, &comparison, error)) {
        return STATUS_FAILED;
    }
    if (comparison.run_count == 1 && !isnan(limits.divergence)) {
        error_set(error, "--tolerance needs two frame rates or more; for one, use --max-error");
        return STATUS_FAILED;
    }
    if (format == REPORT_TEXT) {
        write_comparison_text(out, &comparison, limits);
    } else if (format == REPORT_JSON) {
        write_comparison_json(out, &comparison, limits, digits);
    } else {
        write_comparison_csv(out, &comparison, digits);
    }
    return is_within_limits(&comparison, limits) ? STATUS_OK : STATUS_MISSED;
}

const Command command_compare = {
    .name = "compare",
    .usage = "RECIPE [NAME=VALUE...]",
    .summary = "show how far frame rates diverge",
    .description = "Steps a recipe at several frame rates (" USUAL_RATES " unless told otherwise). "
                   "The divergence is the largest difference between two runs; the error is a "
                   "run's largest distance from the exact curve.",
    .example = "compare decay --method per-frame --fps 30,60",
    .options = RUN_OPTIONS | OUTPUT_OPTIONS | WITH(DIGITS) | WITH(TOLERANCE) | WITH(MAX_ERROR),
    .formats = report_formats,
    .run = run,
};
