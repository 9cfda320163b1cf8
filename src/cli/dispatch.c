#include "cli/dispatch.h"

#include "base/file.h"
#include "base/warnings.h"
#include "cli/endings.h"
#include "cli/help.h"
#include "cli/idle.h"
#include "recipe/registry.h"

#include <string.h>

const Command *const commands[] = {
    &command_scan,    &command_fix, &command_run,  &command_compare, &command_plot,
    &command_measure, &command_lut, &command_code, &command_play,    &command_check,
    &command_convert, &command_fit, &command_list, &command_help,    NULL,
};

/* Takes the command's name off the front of the words; a recipe or a rule alone stands for `run`.
 */
static bool identify_command(Call *call, Error *error) {
    Arguments *arguments = &call->arguments;
    const char *first = arguments->words.count ? arguments->words.items[0] : "";
    if (has_option(arguments, OPTION_RULE) && (!*first || strchr(first, '='))) {
        call->command = &command_run;
        return true;
    }
    if (arguments->words.count == 0) {
        call->command = &command_help;
        return arguments->count == 0 || has_option(arguments, OPTION_HELP) ||
               has_option(arguments, OPTION_VERSION) ||
               FAIL(error, "name a recipe, as in settle spring; settle list shows them all");
    }
    call->command = find_command(commands, first);
    if (call->command) {
        arguments->words.items++;
        arguments->words.count--;
        return true;
    }
    call->command = &command_run;
    if (find_recipe(first)) {
        return true;
    }
    return FAIL(error, "%s is not a command or a recipe; %s", quoted(first),
                topic_hint(commands, first));
}

static Status dispatch(Words words, Error *error) {
    Call call = {.commands = commands};
    Output out;
    if (!parse_arguments(words, &call.arguments, error) || !identify_command(&call, error)) {
        return STATUS_FAILED;
    }
    bool help = has_option(&call.arguments, OPTION_HELP);
    bool version = has_option(&call.arguments, OPTION_VERSION);
    if ((!help && !version && !(call_read(&call, error) && choose_format(&call, error))) ||
        !output_open(&out, help || version ? NULL : call.arguments.values[OPTION_OUTPUT], error)) {
        return STATUS_FAILED;
    }
    file_will_replace(call.arguments.values[OPTION_OUTPUT]);
    Status status = STATUS_OK;
    if (version) {
        put(&out, "settle " SETTLE_VERSION "\n");
    } else if (help) {
        write_help_for(&call, &out);
    } else {
        status = call.command->run(&call, &out, error);
    }
    progress_clear();
    if ((status == STATUS_FAILED && !out.is_whole) ||
        (status == STATUS_MISSED && output_is_empty(&out))) {
        output_abandon(&out);
        return status;
    }
    if (!output_close(&out, error)) {
        return STATUS_FAILED;
    }
    if (status != STATUS_FAILED && !help && !version) {
        note_idle_options(&call);
        note_unknown_ending(&call);
    }
    return status;
}

Status settle_main(int argc, char **argv) {
    MemoryMark mark = memory_mark();
    Error error = {""};
    Status status =
        dispatch((Words){(const char *const *)argv + 1, argc > 0 ? (size_t)argc - 1 : 0}, &error);
    Words warnings = take_warnings();
    for (size_t i = 0; status != STATUS_FAILED && i < warnings.count; i++) {
        note("warning: %s", warnings.items[i]);
    }
    if (status != STATUS_OK && *error.text) {
        note("%s", error.text);
    }
    memory_release(mark);
    return status;
}
