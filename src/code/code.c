#include "code/code.h"

#include "base/file.h"
#include "base/names.h"
#include "code/translate/translate.h"
#include "formats/write/escape.h"
#include "formats/write/reserved.h"
#include "sim/build.h"

#include <ctype.h>
#include <string.h>

Words code_formats(void) {
    static const char *names[] = {"cs", "unity", "gd", "gd3", "js", "ts", "lua", "c"};
    return WORDS_OF(names);
}

static bool is_c(const CodeRequest *request) {
    return strcmp(request->format, "c") == 0;
}

static const char *recipe_of(const CodePart *part) {
    return part->spec.settings.recipe->name;
}

static const char *name_of(const CodePart *part) {
    return part->name ? part->name : recipe_of(part);
}

static bool check_name(const CodeRequest *request, size_t index, Error *error) {
    const CodePart *part = &request->parts[index];
    const char *name = name_of(part);
    if (!check_identifier("--name", name, error)) {
        return false;
    }
    if (part->name && is_c(request) && is_reserved(reserved_in_c, name)) {
        return FAIL(error, "--name: %s is reserved in c; try my_%s", name, name);
    }
    for (const CodePart *earlier = request->parts; earlier < part; earlier++) {
        if (same_name(name_of(earlier), name)) {
            return part->name ? FAIL(error, "--name: %s is given twice; make each differ", name)
                              : FAIL(error,
                                     "%s is named twice; keep one, or give every recipe a name of "
                                     "its own, as in --name Slow,Quick",
                                     name);
        }
    }
    return true;
}

static bool has_no_input(const CodePart *part, Error *error) {
    const Input *input = timeline_entry(&part->spec.timeline, 0);
    return !input || FAIL(error,
                          "%s is an input of %s, and code holds only parameters; leave it out, "
                          "and have your game set it",
                          input->field->name, recipe_of(part));
}

/* One number serves every axis. An axis that a list leaves out gets the default. */
static Value on_every_axis(const Setting *setting) {
    Value fallback = scalar_value(0);
    Value value = {3, {0}};
    default_value(setting->field, 1, 0, &fallback);
    for (int i = 0; i < 3; i++) {
        bool is_given = setting->value.count == 1 || i < setting->value.count;
        value.at[i] = is_given ? value_on_axis(setting->value, i) : fallback.at[0];
    }
    return value;
}

/* Only C keeps `dimensions`. Even there every axis is filled in, so that a game can raise it. */
static bool define(const CodePart *part, bool keeps_dimensions, Wanted *wanted, Error *error) {
    Spec spec = part->spec;
    Scenario scenario;
    spec.duration = 0;
    if (!scenario_build(&scenario, &spec, NULL, 0, error)) {
        return false;
    }
    Settings *settings = &scenario.settings;
    for (Setting *item = settings->items; item < settings->items + settings->count; item++) {
        item->value = item->field->flags & FIELD_PER_AXIS ? on_every_axis(item) : item->value;
    }
    settings->dimensions = keeps_dimensions ? settings->dimensions : 3;
    Definition *definition = allocate(1, sizeof *definition);
    *wanted = (Wanted){recipe_of(part), part->name, definition};
    return scenario.recipe->define(definition, settings, error);
}

/* A quote within quotes would need a backslash, which a comment cannot hold. */
static const char *comment_word(const char *word) {
    char *safe = format("%s", comment_text(word));
    for (char *quote = safe; (quote = strchr(quote, '\''));) {
        *quote = '_';
    }
    return shell_word(safe);
}

static const char *command_of(const CodeRequest *request) {
    WordList words = word_list();
    WordList names = word_list();
    for (const CodePart *part = request->parts; part < request->parts + request->count; part++) {
        list_add(&words, recipe_of(part));
        for (size_t i = 0; i < part->typed.count; i++) {
            list_add(&words, comment_word(part->typed.items[i]));
        }
        list_add(&names, name_of(part));
    }
    return format("settle code %s%s%s%s", join(words.words, " "),
                  request->parts->name ? format(" --name %s", join(names.words, ",")) : "",
                  request->names_format ? format(" --format %s", request->format) : "",
                  request->path ? format(" -o %s", comment_word(request->path)) : "");
}

static const char *file_of(const CodeRequest *request) {
    const char *path = request->path ? request->path + strlen(folder_of(request->path)) : "";
    const char *dot = strrchr(path, '.');
    char *file = copy_text(path, dot ? (size_t)(dot - path) : strlen(path));
    for (char *c = file; *c; c++) {
        if (!isalnum((unsigned char)*c) && !strchr(".-", *c)) {
            *c = '_';
        }
    }
    return *file ? file : request->count == 1 ? name_of(request->parts) : "feel";
}

bool make_code(const CodeRequest *request, const char **text, Error *error) {
    Wanted *wanted = allocate(request->count, sizeof *wanted);
    for (size_t i = 0; i < request->count; i++) {
        const CodePart *part = &request->parts[i];
        if (!check_name(request, i, error) || !has_no_input(part, error)) {
            return false;
        }
        if (!define(part, is_c(request), &wanted[i], error)) {
            return FAIL_AT(error, request->count > 1 ? name_of(part) : NULL);
        }
    }
    Order order = {request->format, command_of(request), file_of(request),
                   wanted,          request->count,      request->extra};
    return translate(&order, text, error);
}
