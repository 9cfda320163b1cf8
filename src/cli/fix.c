#include "cli/command.h"
#include "fix/report.h"

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    const char *language = arguments->values[OPTION_LANGUAGE];
    const char *text = arguments->values[OPTION_RULE];
    Words words = arguments->words;
    FixOptions options = {.follows = has_option(arguments, OPTION_FOLLOW)};
    if (!text && words.count == 0) {
        return status_of(FAIL(error,
                              "give the line that your game runs each frame, in quotes, as in "
                              "settle fix 'x += (to - x) * 0.1'"));
    }
    if (!text) {
        text = words.items[0];
        words = (Words){words.items + 1, words.count - 1};
    }
    return status_of((!language || find_fix_language(language, &options.language, error)) &&
                     write_fix(text, words, options, call->format == REPORT_JSON, out, error));
}

const Command command_fix = {
    .name = "fix",
    .usage = "RULE [NAME=VALUE...] [ref-fps=60]",
    .summary = "repair a line of your game, and keep its feel",
    .description =
        "Takes the statements that your game runs each frame, as you typed them. It says how they "
        "depend on the frame rate, and writes a replacement that gives today's values at ref-fps "
        "and "
        "the same curve at any other rate. Give each constant as NAME=VALUE. dt=NAME, dt=NAME:ms "
        "or "
        "dt=NAME:frames names the frame's length.",
    .example = "fix 'x = lerp(x, to, speed * dt)' speed=5 --language gd",
    .options = OUTPUT_OPTIONS | WITH(RULE) | WITH(FOLLOW) | WITH(LANGUAGE),
    .common = WITH(FOLLOW) | WITH(LANGUAGE) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_RULE] = "the rule, where it starts with a dash"},
    .formats = text_or_json,
    .run = run,
};
