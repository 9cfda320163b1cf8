#include "cli/endings.h"
#include "convert/conversion.h"

#include <math.h>

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    Request request = with_implied_recipe(&call->request);
    const Recipe *recipe = named_recipe(&request);
    ConvertOptions options = {arguments->values[OPTION_TO], NAN, call->format == REPORT_JSON,
                              word_separator(call)};
    if (!option_number(arguments, OPTION_DT, &quantity_time, &options.dt, error) ||
        (recipe && recipe->conversion && !has_frame_rates(recipe->conversion) &&
         !check_options(arguments, ~WITH(FPS),
                        format("%s, whose terms hold at any frame rate", recipe->name), error))) {
        return STATUS_FAILED;
    }
    ConvertResult result = write_conversion(&request, options, out, error);
    return result == NOT_EXPRESSIBLE ? STATUS_MISSED : status_of(result == CONVERTED);
}

const Command command_convert = {
    .name = "convert",
    .usage = "[RECIPE] [NAME=VALUE...]",
    .summary = "write one motion in every engine's terms",
    .description = "Takes a spring or a decay in any engine's names, and prints it in all of them. "
                   "A jump or a move goes between times and accelerations.",
    .example = "convert swiftui.duration=0.5 swiftui.bounce=0.3 --to react-spring",
    .options = OUTPUT_OPTIONS | WITH(PARAMS) | WITH(SECTION) | WITH(DT) | WITH(FPS) | WITH(TO),
    .common = WITH(TO) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "the rates at which to give a decay's per-frame factors",
                    [OPTION_DT] = "add the exact coefficients of a step of this length"},
    .formats = text_or_json,
    .run = run,
};
