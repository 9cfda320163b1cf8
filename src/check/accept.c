#include "check/accept.h"

#include "base/progress.h"
#include "check/draft.h"

#include <string.h>

static const Claim *claim_of(const Outcome *outcome) {
    const Claim *claim = outcome->section->claims;
    while (claim->line != outcome->line) {
        claim++;
    }
    return claim;
}

static bool is_stale(const Checker *checker, const Outcome *outcome) {
    return checker->refresh == REFRESH_ALL && outcome->verdict != VERDICT_PASS &&
           (outcome->is_baseline || *outcome->pin);
}

/* The outcomes from `first` on that are of its section, or of its whole file. */
static Outcomes run_of(Outcomes all, Outcome *first, bool of_file) {
    Outcomes own = {first, 0};
    for (const Outcome *next = first;
         next < all.items + all.count &&
         (of_file ? next->section->file_text == first->section->file_text
                  : next->section == first->section);
         next++) {
        own.count++;
    }
    return own;
}

/* While a section fails and nothing of it is refreshed, the old values are still the cause.
 * --update adds no comments, so it leaves a file that has none as it is. */
static bool must_remember(const Checker *checker, Outcomes own) {
    const Section *section = own.items->section;
    bool holds = count_verdicts(own, VERDICT_FAIL) + count_verdicts(own, VERDICT_ERROR) == 0;
    for (size_t i = 0; i < own.count; i++) {
        holds = holds || is_stale(checker, &own.items[i]);
    }
    return holds && (section->remembered_count > 0
                         ? *own.items->cause != '\0'
                         : checker->refresh == REFRESH_ALL &&
                               *checker->tuned[section - checker->checks->sections]);
}

static void remember(Draft *draft, const Section *section, const char *comments) {
    if (section->remembered_count == 0) {
        draft_add_after(draft, section->run_line, comments);
    }
    for (size_t i = 0; i < section->remembered_count; i++) {
        draft_replace(draft, section->remembered[i].line, i == 0 ? comments : "");
    }
}

/* Makes the edits, unless `draft` is null. Returns whether there are any. */
static bool edit_file(const Checker *checker, Outcomes file, Draft *draft, WordList *notes) {
    bool edits = false;
    for (Outcomes own = {file.items, 0}; own.items < file.items + file.count;
         own.items += own.count) {
        own = run_of(file, own.items, false);
        const Section *section = own.items->section;
        bool remembers = must_remember(checker, own);
        if (remembers && draft) {
            remember(draft, section, checker->tuned[section - checker->checks->sections]);
            list_add(notes, format("%s: [%s] remembers the values of its tuning file%s%s",
                                   file_place(section->file, section->line), section->name,
                                   *own.items->cause ? ": " : "", own.items->cause));
        }
        edits = edits || remembers;
        for (const Outcome *outcome = own.items; outcome < own.items + own.count; outcome++) {
            bool repins = is_stale(checker, outcome) && *outcome->pin;
            if (repins && draft) {
                draft_repin(draft, claim_of(outcome), outcome->pin);
            }
            edits = edits || repins;
        }
    }
    return edits;
}

/* Writes the edited file beside the old one, which it replaces once `out` is closed. */
static bool stage_file(const Checker *checker, Outcomes file, Output *out, WordList *notes,
                       Error *error) {
    const Section *section = file.items->section;
    Draft draft;
    if (!draft_read(section->file, &draft, error)) {
        return false;
    }
    if (strcmp(draft.file.text, section->file_text) != 0) {
        return FAIL(error, "%s changed while it was checked, so it is left alone; try again",
                    section->file);
    }
    edit_file(checker, file, &draft, notes);
    if (!output_open(out, section->file, error)) {
        return false;
    }
    draft_write(&draft, out);
    output_flush(out);
    return !out->failure || output_close(out, error);
}

static void report_pin(Outcome *outcome) {
    const Expectation *old = &claim_of(outcome)->expectation;
    outcome->verdict = VERDICT_UPDATED;
    outcome->message = format("%s: %.*s%s, now %s%s", old->query.text, (int)old->number_length,
                              old->number, old->unit, outcome->pin, old->unit);
}

/* A check file is replaced last, so that it stays as it was if one of its baselines cannot be. */
static bool refresh_file(Checker *checker, Outcomes file, Error *error) {
    WordList notes = word_list();
    Output out = output_to_memory();
    bool edits = edit_file(checker, file, NULL, NULL);
    if (edits && !stage_file(checker, file, &out, &notes, error)) {
        return false;
    }
    for (Outcome *outcome = file.items; outcome < file.items + file.count; outcome++) {
        if (!is_stale(checker, outcome) || !outcome->is_baseline) {
            continue;
        }
        refresh_baseline(checker, claim_of(outcome), outcome);
        if (outcome->verdict == VERDICT_ERROR) {
            if (edits) {
                output_abandon(&out);
            }
            return FAIL(error, "%s", outcome->message);
        }
    }
    if (edits && !output_close(&out, error)) {
        return false;
    }
    for (Outcome *outcome = file.items; outcome < file.items + file.count; outcome++) {
        if (is_stale(checker, outcome) && *outcome->pin) {
            report_pin(outcome);
        }
    }
    for (size_t i = 0; i < notes.count; i++) {
        note("%s", notes.items[i]);
    }
    return true;
}

bool refresh_checks(Checker *checker, Error *error) {
    Outcomes all = checker->outcomes;
    for (const Outcome *outcome = all.items; outcome < all.items + all.count; outcome++) {
        if (checker->refresh == REFRESH_ALL && outcome->verdict == VERDICT_ERROR &&
            !outcome->is_baseline) {
            return FAIL(error, "nothing was accepted, because of %s: %s",
                        file_place(outcome->section->file, outcome->line), outcome->message);
        }
    }
    for (Outcomes file = {all.items, 0}; file.items < all.items + all.count;
         file.items += file.count) {
        file = run_of(all, file.items, true);
        if (file.items->section->is_editable && !refresh_file(checker, file, error)) {
            return false;
        }
    }
    return true;
}
