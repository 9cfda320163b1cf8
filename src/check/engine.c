#include "check/engine.h"

#include "base/progress.h"
#include "base/warnings.h"
#include "check/curve.h"
#include "check/doubts.h"
#include "check/game.h"
#include "check/metric.h"
#include "check/tuned.h"
#include "code/shipped.h"
#include "rule/recipe.h"

#include <math.h>
#include <string.h>

static SharedTuning *shared_tuning(Checker *checker, const Request *request) {
    const char *path = path_in(request->folder, request->tuning_file);
    for (size_t i = checker->tuning_count; i-- > 0;) {
        if (strcmp(checker->tunings[i].path, path) == 0) {
            return &checker->tunings[i];
        }
    }
    SharedTuning shared = {.path = path};
    Error error;
    if (tuning_open(request, &shared.tuning, &error)) {
        shared.tuning.index = index_keys(&shared.tuning.keys);
    } else {
        shared.fault = format("%s", error.text);
    }
    APPEND(checker->tunings, checker->tuning_count) = shared;
    return &checker->tunings[checker->tuning_count - 1];
}

/* Call it outside the section's mark, since a tuning file outlives the section. */
static bool read_request(Checker *checker, SectionRun *run, Tuning *tuning, Error *error) {
    const Section *section = run->section;
    const char *folder = folder_of(section->file);
    if (section->run.count == 0) {
        run->request = (Request){.folder = folder,
                                 .duration = section->duration,
                                 .methods = split("exact", ','),
                                 .used = allocate(1, sizeof(TableUse)),
                                 .lead_in = NAN,
                                 .window.from = NAN};
        return true;
    }
    if (!request_of_check(section->run, folder, &run->request, error)) {
        return false;
    }
    if (!run->request.tuning_file) {
        return true;
    }
    const SharedTuning *shared = shared_tuning(checker, &run->request);
    *tuning = shared->tuning;
    run->request.tuning = tuning;
    return !shared->fault || FAIL(error, "%s", shared->fault);
}

static bool open_run(SectionRun *run, Error *error) {
    return run->section->run.count == 0 ||
           source_open(&run->request, NO_VELOCITIES, &run->source, error);
}

static Verdict check_any_baseline(SectionRun *run, const Comparison *game, const Claim *claim,
                                  bool updates, Error *message) {
    if (is_game_baseline(run, claim)) {
        return (updates ? update_game_baseline : check_game_baseline)(run, game, claim, message);
    }
    return (updates ? update_baseline : check_baseline)(run, claim, message);
}

static Verdict check_code(const SectionRun *run, const Claim *claim, Error *message) {
    const char *difference = NULL;
    if (rule_of_recipe(run->source.scenario.recipe)) {
        error_set(message, "%s needs a run of a recipe, not a rule", quoted(claim->text));
        return VERDICT_ERROR;
    }
    if (!compare_shipped_tuning(claim->path, &run->source.description.spec, &difference, message)) {
        return VERDICT_ERROR;
    }
    error_set(message, "%s", difference ? difference : format("%s has this tuning", claim->path));
    return difference ? VERDICT_FAIL : VERDICT_PASS;
}

static void check_claim(const Checker *checker, SectionRun *run, const Comparison *game,
                        const Claim *claim, Outcome *outcome) {
    bool has_recipe = run->source.scenario.recipe != NULL;
    bool is_metric = claim->kind == CLAIM_METRIC;
    Error message;
    outcome->claim = claim->text;
    outcome->line = claim->line;
    outcome->is_baseline = (has_recipe || game) && claim->kind == CLAIM_BASELINE;
    if (outcome->is_baseline) {
        outcome->verdict =
            check_any_baseline(run, game, claim, checker->refresh == REFRESH_BASELINES, &message);
    } else if (!has_recipe &&
               (!is_metric || (!game && claim->expectation.query.kind >= QUERY_DIVERGENCE))) {
        error_set(&message, "%s needs a run of a recipe, not %s", quoted(claim->text),
                  game ? "the game alone" : "a recording");
    } else if (is_metric) {
        outcome->verdict = check_metric(run, game, claim, &outcome->pin, &message);
    } else if (claim->kind == CLAIM_CODE) {
        outcome->verdict = check_code(run, claim, &message);
    } else {
        outcome->verdict = check_matches(run, claim, &message);
    }
    outcome->message = format("%s", message.text);
    outcome->warnings = take_warnings();
}

static bool start_game(const Checker *checker, const SectionRun *run, Comparison *game,
                       Error *error) {
    const Section *section = run->section;
    if (!checker->allows_exec) {
        return FAIL(error,
                    "exec would run the command %s; if you trust this file, add --allow-exec",
                    quoted(section->exec));
    }
    return has_metric(section) || has_key(section, KEY_BASELINE)
               ? play_game(run, game, error)
               : FAIL(error, "exec: no line of this section is about the game; add one such as "
                             "error <= 1e-4");
}

/* Returns how many outcomes there are: one for each claim, or one for what could not be run. */
static size_t check_claims(const Checker *checker, SectionRun *run, Outcome *outcomes) {
    const Section *section = run->section;
    Comparison game;
    Error error;
    if (section->exec && !start_game(checker, run, &game, &error)) {
        outcomes->claim = "exec";
        outcomes->line = section->exec_line;
        outcomes->message = format("%s", error.text);
        outcomes->warnings = take_warnings();
        return 1;
    }
    doubt_section(section, section->run.count ? &run->source : NULL);
    for (size_t i = 0; i < section->claim_count; i++) {
        outcomes[i] = (Outcome){section, .verdict = VERDICT_ERROR, .pin = ""};
        check_claim(checker, run, section->exec ? &game : NULL, &section->claims[i], &outcomes[i]);
    }
    return section->claim_count;
}

static void save_text(Output *saved, const char *text) {
    put_bytes(saved, text, strlen(text) + 1);
}

static const char *next_text(const char **saved) {
    const char *text = *saved;
    *saved += strlen(text) + 1;
    return text;
}

/* The texts of outcomes move to an older block, so that all else of a section can be released. */
static void save_outcomes(Output *saved, const Outcome *outcomes, size_t count) {
    for (const Outcome *own = outcomes; own < outcomes + count; own++) {
        save_text(saved, own->message);
        save_text(saved, own->pin);
        for (size_t i = 0; i < own->warnings.count; i++) {
            save_text(saved, own->warnings.items[i]);
        }
    }
}

static void restore_outcomes(const char *saved, const char *cause, Outcome *outcomes,
                             size_t count) {
    for (Outcome *own = outcomes; own < outcomes + count; own++) {
        WordList warnings = word_list();
        own->cause = own->verdict == VERDICT_ERROR ? "" : cause;
        own->message = next_text(&saved);
        own->pin = next_text(&saved);
        while (warnings.count < own->warnings.count) {
            list_add(&warnings, next_text(&saved));
        }
        own->warnings = warnings.words;
    }
}

static void check_section(Checker *checker, size_t index) {
    const Section *section = &checker->checks->sections[index];
    Outcome *own = checker->outcomes.items + checker->outcomes.count;
    Output saved = output_to_memory();
    SectionRun run = {.section = section};
    Tuning tuning = {0};
    Error error;
    size_t count = 1;
    bool is_read = read_request(checker, &run, &tuning, &error);
    MemoryMark mark = memory_mark();
    TakenValues taken = {NEW_ARRAY(), 0};
    tuning.taken = &taken;
    bool opened = is_read && open_run(&run, &error);
    tuning.taken = NULL;
    *own = (Outcome){section, "run", section->run_line, VERDICT_ERROR, error.text, .pin = ""};
    if (opened) {
        count = check_claims(checker, &run, own);
    } else {
        own->warnings = take_warnings();
    }
    save_text(&saved, tuned_comments(taken));
    save_text(&saved, tuned_changes(section, taken));
    save_outcomes(&saved, own, count);
    memory_release(mark);
    const char *texts = saved.buffer;
    checker->tuned[index] = next_text(&texts);
    const char *cause = next_text(&texts);
    restore_outcomes(texts, cause, own, count);
    checker->outcomes.count += count;
}

void run_checks(Checker *checker) {
    const Checks *checks = checker->checks;
    size_t claims = 0;
    for (size_t i = 0; i < checks->count; i++) {
        claims += checks->sections[i].claim_count;
    }
    checker->outcomes = (Outcomes){allocate(claims, sizeof(Outcome)), 0};
    checker->tuned = allocate(checks->count, sizeof *checker->tuned);
    checker->tunings = NEW_ARRAY();
    for (size_t i = 0; i < checks->count; i++) {
        check_section(checker, i);
        progress_report((double)i / (double)checks->count);
    }
}

void refresh_baseline(Checker *checker, const Claim *claim, Outcome *outcome) {
    SectionRun run = {.section = outcome->section};
    Tuning tuning = {0};
    Error message;
    bool is_read = read_request(checker, &run, &tuning, &message);
    MemoryMark mark = memory_mark();
    Comparison game;
    bool is_ready = is_read && open_run(&run, &message) &&
                    (!is_game_baseline(&run, claim) || start_game(checker, &run, &game, &message));
    outcome->verdict =
        is_ready ? check_any_baseline(&run, &game, claim, true, &message) : VERDICT_ERROR;
    memory_release(mark);
    outcome->message = format("%s", message.text);
}
