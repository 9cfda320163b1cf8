#include "check/accept.h"
#include "check/init.h"
#include "check/paths.h"
#include "cli/idle.h"

#include <string.h>
#include <sys/stat.h>

#define INIT_OPTIONS (RUN_OPTIONS | WITH(RULE))
#define OWN_OPTIONS (OUTPUT_OPTIONS | WITH(UPDATE) | WITH(ACCEPT) | WITH(ALLOW_EXEC))

static Refresh refresh_of(const Arguments *arguments) {
    return has_option(arguments, OPTION_ACCEPT)   ? REFRESH_ALL
           : has_option(arguments, OPTION_UPDATE) ? REFRESH_BASELINES
                                                  : REFRESH_NOTHING;
}

static bool is_editable(const char *path) {
    struct stat status;
    return strcmp(path, "-") != 0 && !starts_with(path, "/dev/std") &&
           !starts_with(path, "/dev/fd/") && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool read_checks(const Arguments *arguments, Checks *checks, Error *error) {
    for (size_t i = 0; i < arguments->words.count; i++) {
        const char *path = arguments->words.items[i];
        size_t first = checks->count;
        File file;
        if (!file_read(path, &file, error) || !checks_parse(&file, checks, error)) {
            return false;
        }
        bool editable = is_editable(path);
        if (!editable && refresh_of(arguments) == REFRESH_ALL) {
            return FAIL(error,
                        "--accept edits a check file in place, and %s is a stream; name the file",
                        file.name);
        }
        while (first < checks->count) {
            checks->sections[first++].is_editable = editable;
        }
    }
    if (checks->count == 0) {
        return FAIL(error, "name a check file; settle check --init RECIPE writes one");
    }
    return check_written_paths(checks, refresh_of(arguments), arguments->values[OPTION_OUTPUT],
                               error);
}

static void note_idle_switches(const Checker *checker, const Checks *checks) {
    bool has_exec = false;
    bool has_baseline = false;
    for (size_t i = 0; i < checks->count; i++) {
        has_exec = has_exec || checks->sections[i].exec;
        has_baseline = has_baseline || checks->sections[i].keys_given >> KEY_BASELINE & 1;
    }
    if (checker->allows_exec && !has_exec) {
        note_idle(OPTION_ALLOW_EXEC, "no section has an exec line");
    }
    if (checker->refresh == REFRESH_BASELINES && !has_baseline) {
        note_idle(OPTION_UPDATE, "no section has a baseline; --accept refreshes pinned metrics");
    }
}

static bool init(const Call *call, Output *out, Error *error) {
    const OptionSet paths = WITH(INPUT) | WITH(PARAMS) | WITH(FRAMES);
    const Arguments *arguments = &call->arguments;
    WordList typed = copy_words(arguments->words);
    if (!named_recipe(&call->request)) {
        return FAIL(error,
                    "--init needs a recipe, as in settle check --init spring smooth-time=0.2");
    }
    for (const GivenOption *given = arguments->given; given < arguments->given + arguments->count;
         given++) {
        const Option *option = &option_table[given->id];
        bool is_path = paths >> given->id & 1;
        if (is_path && strcmp(given->value, "-") == 0) {
            return FAIL(error, "--%s -: a check must be able to read it again; save it as a file",
                        option->name);
        }
        if (INIT_OPTIONS >> given->id & 1) {
            list_add(&typed, format("--%s", option->name));
        }
        if (INIT_OPTIONS >> given->id & 1 && option->argument) {
            list_add(&typed, is_path ? seen_from(arguments->values[OPTION_OUTPUT], given->value)
                                     : given->value);
        }
    }
    return check_options(arguments, INIT_OPTIONS | WITH(INIT) | WITH(NAME) | WITH(OUTPUT), "--init",
                         error) &&
           write_first_section(&call->request, typed.words, arguments->values[OPTION_NAME], out,
                               error);
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    Checks checks = {NEW_ARRAY(), 0};
    if (has_option(arguments, OPTION_INIT)) {
        return status_of(init(call, out, error));
    }
    if (!check_options(arguments, OWN_OPTIONS, "check without --init", error) ||
        !read_checks(arguments, &checks, error)) {
        return STATUS_FAILED;
    }
    Checker checker = {&checks, refresh_of(arguments),
                       .allows_exec = has_option(arguments, OPTION_ALLOW_EXEC)};
    run_checks(&checker);
    bool refreshed = checker.refresh == REFRESH_NOTHING || refresh_checks(&checker, error);
    Outcomes outcomes = checker.outcomes;
    write_outcomes(out, outcomes, call->format);
    out->is_whole = true; /* a report of errors must still replace an older one of passes */
    if (!refreshed) {
        return STATUS_FAILED;
    }
    for (size_t i = 0; i < outcomes.count; i++) {
        const Outcome *outcome = &outcomes.items[i];
        if (outcome->verdict == VERDICT_ERROR) {
            error_set(error, "%s: %s", file_place(outcome->section->file, outcome->line),
                      outcome->message);
            return STATUS_FAILED;
        }
    }
    note_idle_switches(&checker, &checks);
    size_t failed = count_verdicts(outcomes, VERDICT_FAIL);
    if (failed > 0 && out->temporary) {
        note("%zu of %zu failed; see %s", failed, outcomes.count, out->name);
    }
    return failed > 0 ? STATUS_MISSED : STATUS_OK;
}

const Command command_check = {
    .name = "check",
    .usage = "FILE...\n--init RECIPE [NAME=VALUE...]",
    .summary = "check curves against expectations, for CI",
    .description =
        "Runs every section of the check files, and exits 1 if the feel of anything has changed. "
        "A section has a [name], a line such as run = spring bounce=0.3, and lines such as "
        "settle-time <= 600ms. --init writes one, from the words and options of a run. See man "
        "settle-check.",
    .example = "check --init spring smooth-time=0.2 to=10",
    .options = OWN_OPTIONS | INIT_OPTIONS | WITH(INIT) | WITH(NAME),
    .common = WITH(INIT) | WITH(ACCEPT) | WITH(ALLOW_EXEC) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_NAME] = "what --init calls the section"},
    .formats = check_formats,
    .refusal = "A section takes your game as exec = COMMAND, or its recording as matches = FILE.",
    .run = run,
};
