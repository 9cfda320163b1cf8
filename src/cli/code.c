#include "code/code.h"
#include "base/names.h"
#include "cli/command.h"
#include "code/function/function.h"
#include "code/stamp.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "request/describe.h"
#include "request/tuning.h"

#include <string.h>

static bool has_pick(Words words) {
    return strstr(join(words, " "), "@") != NULL;
}

/* A word with no = starts the next recipe, unless it is a parameter that lacks its value. */
static bool starts_recipe(const Recipe *current, const char *word) {
    return find_recipe(word) || !(strchr(word, '=') || (current && find_field(current, word)) ||
                                  !nearest_name(recipe_names(), word));
}

/* Cuts the words into a request for each recipe. */
static Request *each_request(const Request *whole, size_t *count) {
    Request *requests = NEW_ARRAY();
    for (size_t i = 0; i < whole->words.count || i == 0; i++) {
        if (i == 0 || starts_recipe(named_recipe(&requests[*count - 1]), whole->words.items[i])) {
            APPEND(requests, *count) = *whole;
            requests[*count - 1].words = (Words){whole->words.items + i, 0};
        }
        requests[*count - 1].words.count += i < whole->words.count;
    }
    return requests;
}

/* Several recipes share a tuning file either by picking its keys, or by a section each. */
static bool share_tuning(const Request *whole, Request *requests, size_t count, Error *error) {
    Tuning *tuning = allocate(1, sizeof *tuning);
    bool picks = has_pick(whole->words);
    if (!whole->tuning_file || count == 1) {
        return true;
    }
    if (whole->tuning_section && !picks) {
        return FAIL(error, "--section names the values of one recipe; leave it out, and each "
                           "recipe reads the section of its own name");
    }
    if (!tuning_open(whole, tuning, error)) {
        return false;
    }
    tuning->picked = picks;
    for (Request *request = requests; request < requests + count; request++) {
        request->tuning = tuning;
        request->tuning_section = picks ? whole->tuning_section : request->words.items[0];
    }
    return true;
}

static bool read_part(const Request *request, CodePart *part, Error *error) {
    Description description;
    if (!describe_as_given(request, &description, error)) {
        return false;
    }
    part->spec = description.spec;
    part->typed = request->tuning_file
                      ? settings_words(&part->spec.settings)
                      : (Words){request->words.items + 1, request->words.count - 1};
    return true;
}

static bool read_parts(const Call *call, CodeRequest *code, Error *error) {
    const char *named = call->arguments.values[OPTION_NAME];
    Words names = named ? split(named, ',') : (Words){0};
    Request *requests = each_request(&call->request, &code->count);
    CodePart *parts = allocate(code->count, sizeof *parts);
    code->parts = parts;
    if (!share_tuning(&call->request, requests, code->count, error)) {
        return false;
    }
    for (size_t i = 0; i < code->count; i++) {
        if (!read_part(&requests[i], &parts[i], error)) {
            bool is_unclear = code->count > 1 && named_recipe(&requests[i]);
            return FAIL_AT(error, is_unclear ? requests[i].words.items[0] : NULL);
        }
        parts[i].name = i < names.count ? names.items[i] : NULL;
    }
    return !named || names.count == code->count ||
           FAIL(error, "--name: got %s, expected %s", quoted(named),
                code->count == 1
                    ? "one name, for the one recipe"
                    : format("%zu names with commas between, one for each recipe", code->count));
}

static Status run(const Call *call, Output *out, Error *error) {
    const char *path = call->arguments.values[OPTION_OUTPUT];
    const char *text = NULL;
    CodeRequest code = {.format = function_formats().items[call->format],
                        .names_format = has_option(&call->arguments, OPTION_FORMAT),
                        .path = path && strcmp(path, "-") != 0 ? path : NULL,
                        .as_function = has_option(&call->arguments, OPTION_FUNCTION),
                        .name_space = call->arguments.values[OPTION_NAMESPACE]};
    if (!read_parts(call, &code, error) || !make_code(&code, &text, error) ||
        (code.path && !may_replace(code.path, error))) {
        return STATUS_FAILED;
    }
    put(out, text);
    return STATUS_OK;
}

const Command command_code = {
    .name = "code",
    .usage = "RECIPE [NAME=VALUE...] [RECIPE [NAME=VALUE...]]...",
    .summary = "write recipes as source code for your game",
    .description = "Writes one file that holds these recipes and needs nothing else, with the "
                   "given tuning as its defaults. The ending after -o chooses the language: .cs "
                   "for Unity, .gd for Godot 4, .js, .ts, .lua or .h. For plain C#, give --format "
                   "cs. With several recipes, --name takes a name for each. For decay and spring, "
                   "--function writes one short function to paste, also in Rust. It never "
                   "overwrites a file that you have changed. See man settle-code.",
    .example = "code spring smooth-time=0.15 --format js",
    .options = OUTPUT_OPTIONS | WITH(PARAMS) | WITH(SECTION) | WITH(NAME) | WITH(FUNCTION) |
               WITH(NAMESPACE),
    .common = WITH(FUNCTION) | WITH(NAME) | OUTPUT_OPTIONS,
    .formats = function_formats,
    .needs_format = true,
    .refusal = "Code holds only a recipe and its parameters, since your game gives the inputs and "
               "the frames.",
    .run = run,
};
