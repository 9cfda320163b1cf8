/* A command line, with blanks between its words: options, values, ranges and goals. */
#include "fuzz.h"

#include "measure/query.h"
#include "request/describe.h"
#include "request/options.h"
#include "request/stepping.h"

#include <math.h>

bool fuzz(const File *file, Error *error) {
    const OptionSet of_files = WITH(INPUT) | WITH(PARAMS) | WITH(FRAMES);
    Arguments arguments;
    Request request;
    Description description;
    Scenario scenario;
    Stepping stepping;
    Selection columns;
    if (!parse_arguments(split(split(file->text, '\n').items[0], ' '), &arguments, error) ||
        !check_options(&arguments, ~of_files, "the fuzzer", error) ||
        !request_read(&arguments, &request, error) ||
        !describe_as_given(&request, &description, error)) {
        return false;
    }
    description.spec.duration = 0;
    if (!build_run(&description, 0, &scenario, error) ||
        !read_stepping(&request, "60", &scenario, &stepping, error) ||
        !select_columns(&request, &scenario, ALL_COLUMNS, &columns, error)) {
        return false;
    }
    Curve *curve = curve_of_scenario(&scenario);
    for (size_t i = 0; i < columns.names.count; i++) {
        REQUIRE(isfinite(curve_value(curve, columns.indexes[i], 0)));
    }
    Expectation goal;
    return !has_option(&arguments, OPTION_GOAL) ||
           parse_expectation(arguments.values[OPTION_GOAL], &goal, error);
}
