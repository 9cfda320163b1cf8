#include "code/code.h"

#include "base/file.h"
#include "base/names.h"
#include "code/function/function.h"
#include "code/parse/spelling.h"
#include "code/stamp.h"
#include "code/translate/taken.h"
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
    if (part->name && is_c(request) && !request->as_function && is_reserved(reserved_in_c, name)) {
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

static bool check_name_space(const CodeRequest *request, Error *error) {
    if (!request->name_space) {
        return true;
    }
    if (strcmp(request->format, "cs") != 0 && strcmp(request->format, "unity") != 0) {
        return FAIL(error, "--namespace is for C#; in %s, choose other names with --name",
                    request->format);
    }
    Words names = split(request->name_space, '.');
    for (size_t i = 0; i < names.count; i++) {
        if (!check_identifier("--namespace", names.items[i], error)) {
            return false;
        }
        if (is_reserved(reserved_in_csharp, names.items[i]) ||
            is_reserved(taken_in_csharp, names.items[i])) {
            return FAIL(error, "--namespace: %s is taken in %s; try My%s", names.items[i],
                        request->format, capitalised(names.items[i]));
        }
    }
    return strcmp(join(names, "."), request->name_space) == 0 ||
           FAIL(error, "--namespace: got %s, expected names with dots between, as in Game.Feel",
                quoted(request->name_space));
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
    Value value = {3, {0}};
    for (int i = 0; i < 3; i++) {
        bool is_given = setting->value.count == 1 || i < setting->value.count;
        value.at[i] =
            is_given ? value_on_axis(setting->value, i) : missing_axis_value(setting->field);
    }
    return value;
}

static bool build(const CodePart *part, Scenario *scenario, Error *error) {
    Spec spec = part->spec;
    spec.duration = 0;
    return scenario_build(scenario, &spec, NULL, 0, error);
}

/* Only C keeps `dimensions`. Even there every axis is filled in, so that a game can raise it. */
static bool define(const CodePart *part, bool keeps_dimensions, Wanted *wanted, Error *error) {
    Scenario scenario;
    if (!build(part, &scenario, error)) {
        return false;
    }
    Settings *settings = &scenario.settings;
    for (Setting *item = settings->items; item < settings->items + settings->count; item++) {
        item->value = item->field->flags & FIELD_PER_AXIS ? on_every_axis(item) : item->value;
    }
    Definition *definition = allocate(1, sizeof *definition);
    Definition as_run;
    *wanted = (Wanted){recipe_of(part), part->name, definition, part->places};
    if (!scenario.recipe->define(&as_run, settings, error)) {
        return false;
    }
    settings->dimensions = 3;
    if (!scenario.recipe->define(definition, settings, error)) {
        return false;
    }
    /* A definition that has dimensions begins with them. In any other these bytes are alike. */
    memcpy(definition, &as_run, keeps_dimensions ? sizeof(int) : 0);
    return true;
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
    return format("settle code %s%s%s%s%s%s", join(words.words, " "),
                  request->as_function ? " --function" : "",
                  request->parts->name ? format(" --name %s", join(names.words, ",")) : "",
                  request->name_space ? format(" --namespace %s", request->name_space) : "",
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

static bool make_function(const CodeRequest *request, const char **text, Error *error) {
    const CodePart *part = request->parts;
    Scenario scenario;
    if (request->count > 1) {
        return FAIL(error, "--function writes one function; run it once for each recipe");
    }
    FunctionOrder order = {request->format, command_of(request), part->name, request->name_space,
                           &scenario.settings};
    return build(part, &scenario, error) && write_function(&order, text, error);
}

static bool make_classes(const CodeRequest *request, const char **text, Error *error) {
    Wanted *wanted = allocate(request->count, sizeof *wanted);
    for (size_t i = 0; i < request->count; i++) {
        if (!define(&request->parts[i], is_c(request), &wanted[i], error)) {
            return FAIL_AT(error, request->count > 1 ? name_of(&request->parts[i]) : NULL);
        }
    }
    Order order = {request->format, command_of(request), file_of(request),   wanted,
                   request->count,  request->extra,      request->name_space};
    return translate(&order, text, error);
}

bool make_code(const CodeRequest *request, const char **text, Error *error) {
    for (size_t i = 0; i < request->count; i++) {
        if (!check_name(request, i, error) || !has_no_input(&request->parts[i], error)) {
            return false;
        }
    }
    if (!check_name_space(request, error) ||
        !(request->as_function ? make_function : make_classes)(request, text, error)) {
        return false;
    }
    *text = stamped(*text);
    return true;
}
