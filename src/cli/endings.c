#include "cli/endings.h"

#include "base/file.h"
#include "base/names.h"

#include <string.h>

/* A format's own name is an ending of it too. The first of each row is the one to suggest, and of
 * two rows with one ending, the first whose format the command has is taken. */
static const struct {
    const char *format, *endings;
} usual_endings[] = {
    {"text", "txt"},
    {"gnuplot", "gp plt"},
    {"junit", "xml"},
    {"html", "html htm"},
    {"c", "h hpp hh hxx cpp cc cxx"},
    {"ts", "ts"},
    {"js", "js ts mjs"},
    {"glsl", "glsl frag vert"},
    {"hlsl", "hlsl hlsli"},
    {"rust", "rs"},
    {"unity", "cs"},
    {"godot", "tres"},
};

#define PLAIN_ENDINGS "txt text log out" /* these promise no more than text */
#define SETTINGS_ENDINGS "ini cfg conf"

static bool is_among(const char *ending, const char *list) {
    return find_name(split(list, ' '), ending) >= 0;
}

/* Without its dot, or null. Names such as /dev/stdout, .hidden and run-0.25 have none. */
static const char *ending_of(const Call *call) {
    const char *path = call->arguments.values[OPTION_OUTPUT];
    if (!path || !call->command->formats || has_option(&call->arguments, OPTION_FORMAT)) {
        return NULL;
    }
    const char *name = path + strlen(folder_of(path));
    const char *dot = strrchr(name, '.');
    return dot && dot > name && dot[1] && !is_digit(dot[1]) ? dot + 1 : NULL;
}

static int format_with_ending(Words formats, const char *ending) {
    for (size_t i = 0; i < COUNT(usual_endings); i++) {
        int index = find_name(formats, usual_endings[i].format);
        if (index >= 0 && is_among(ending, usual_endings[i].endings)) {
            return index;
        }
    }
    return find_name(formats, ending);
}

static bool writes_check_file(const Call *call) {
    return has_option(&call->arguments, OPTION_INIT);
}

static int own_format(const Call *call, const char *ending) {
    return writes_check_file(call) ? -1 : format_with_ending(call->command->formats(), ending);
}

/* Whether it is an honest name for what the command writes by default. */
static bool suits_default(const Call *call, const char *ending) {
    bool writes_settings = writes_check_file(call) || call->command == &command_fit ||
                           call->command == &command_convert;
    return is_among(ending, PLAIN_ENDINGS) ||
           (has_option(&call->arguments, OPTION_DIFF) && is_among(ending, "patch diff")) ||
           (writes_settings && is_among(ending, SETTINGS_ENDINGS)) ||
           (writes_check_file(call) && is_among(ending, "check checks"));
}

/* Whether any command writes it. */
static bool names_a_format(const Call *call, const char *ending) {
    for (const Command *const *command = call->commands; *command; command++) {
        if ((*command)->formats && format_with_ending((*command)->formats(), ending) >= 0) {
            return true;
        }
    }
    return false;
}

/* "csv, gnuplot (.gp)": an ending is shown where it is not the format's name. */
static const char *formats_with_endings(Words formats) {
    WordList shown = copy_words(formats);
    for (size_t i = 0; i < COUNT(usual_endings); i++) {
        int index = find_name(formats, usual_endings[i].format);
        const char *ending = split(usual_endings[i].endings, ' ').items[0];
        if (index >= 0 && !same_name(ending, formats.items[index])) {
            shown.items[index] = format("%s (.%s)", formats.items[index], ending);
        }
    }
    return join(shown.words, ", ");
}

static bool refuse_ending(const Call *call, const char *ending, Error *error) {
    const Command *command = call->command;
    const char *path = quoted(call->arguments.values[OPTION_OUTPUT]);
    if (writes_check_file(call)) {
        return FAIL(error, "-o %s: --init writes a check file, not .%s; end the name in .check",
                    path, ending);
    }
    bool wants_plot = is_among(ending, "png svg pdf");
    return FAIL(error, "-o %s: %s does not write .%s; choose by the ending or --format from %s%s",
                path, command->name, ending, formats_with_endings(command->formats()),
                wants_plot ? "; for a picture, use settle plot" : "");
}

bool choose_format(Call *call, Error *error) {
    const Command *command = call->command;
    const char *name = call->arguments.values[OPTION_FORMAT];
    const char *ending = ending_of(call);
    int index = name ? find_name(command->formats(), name) : ending ? own_format(call, ending) : 0;
    if (index < 0 && name) {
        return FAIL(error, "--format: %s has no format %s; %s", command->name, quoted(name),
                    name_hint(command->formats(), name));
    }
    if (command->needs_format && !name && (!ending || index < 0)) {
        return ending ? refuse_ending(call, ending, error)
                      : FAIL(error,
                             "choose a language, by the ending after -o or by --format, from %s",
                             formats_with_endings(command->formats()));
    }
    call->format = index < 0 ? 0 : (size_t)index;
    return index >= 0 || suits_default(call, ending) || !names_a_format(call, ending) ||
           refuse_ending(call, ending, error);
}

void note_unknown_ending(const Call *call) {
    const char *ending = ending_of(call);
    if (!ending || own_format(call, ending) >= 0 || suits_default(call, ending)) {
        return;
    }
    note("-o %s: the ending names no format, so this is %s",
         quoted(call->arguments.values[OPTION_OUTPUT]),
         writes_check_file(call)
             ? "a check file"
             : format("%s; --format chooses one", call->command->formats().items[0]));
}

const char *word_separator(const Call *call) {
    const char *path = call->arguments.values[OPTION_OUTPUT];
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && is_among(dot + 1, SETTINGS_ENDINGS) ? "\n" : " ";
}
