#include "cli/command.h"

#include "base/names.h"

Words command_names(const Command *const *commands) {
    WordList names = word_list();
    for (; *commands; commands++) {
        list_add(&names, (*commands)->name);
    }
    return names.words;
}

const Command *find_command(const Command *const *commands, const char *name) {
    int index = find_name(command_names(commands), name);
    return index < 0 ? NULL : commands[index];
}

Words report_formats(void) {
    static const char *names[] = {"text", "json", "csv"};
    return WORDS_OF(names);
}

Words text_or_json(void) {
    return (Words){report_formats().items, REPORT_CSV};
}

static bool check_command_options(const Call *call, Error *error) {
    const Command *command = call->command;
    OptionSet explained = (RUN_OPTIONS | WITH(EXEC) | WITH(AGAINST)) & ~command->options;
    return check_options(&call->arguments, command->options, command->name, error) ||
           (command->refusal && has_any_option(&call->arguments, explained) &&
            FAIL(error, "%s\n  %s", error->text, command->refusal));
}

bool call_read(Call *call, Error *error) {
    static const Quantity precision = {UNIT_WHOLE, "", 1, 17, 0};
    const Arguments *arguments = &call->arguments;
    double digits = 9;
    bool valid = check_command_options(call, error) &&
                 option_number(arguments, OPTION_DIGITS, &precision, &digits, error) &&
                 request_read(arguments, &call->request, error);
    call->digits = valid ? (int)digits : 0;
    return valid;
}
