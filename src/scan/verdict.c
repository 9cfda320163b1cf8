#include "scan/verdict.h"

#include "base/memory.h"
#include "scan/lookup.h"

#include <math.h>

/* Into a block from before the mark, which so outlives it. */
static void keep(char **kept, const char *text, size_t length) {
    *kept = memcpy(resize(*kept, length + 1, 1), text, length);
    (*kept)[length] = '\0';
}

static void keep_all(char **kept, const char *text) {
    keep(kept, text, strlen(text));
}

static bool read_with(const Question *question, Words words, Rule *rule, Error *error) {
    return rule_read(question->text, question->language, words, rule, error) &&
           rule_take_values(rule, words, error);
}

/* A target keeps no value, so that it is 1 in a run. */
static void add_constants(const Question *question, const Rule *rule, WordList *words,
                          Verdict *verdict) {
    for (size_t i = 0; i < question->values.count && i < 64; i++) {
        const char *word = question->values.items[i];
        int index = rule_find(rule, copy_text(word, strcspn(word, "=")));
        if (index >= 0 && rule->variables[index].role == VARIABLE_CONSTANT) {
            list_add(words, word);
            verdict->used |= (uint64_t)1 << i;
        }
    }
}

static void try_example(const Question *question, WordList words, Rule *rule, Verdict *verdict) {
    const char *unknown = NULL;
    size_t count = 0;
    for (const Variable *variable = rule->variables;
         variable < rule->variables + rule->variable_count; variable++) {
        if (variable->role == VARIABLE_CONSTANT && isnan(variable->value)) {
            unknown = variable->name;
            count++;
        }
    }
    Rule example;
    Error ignored;
    if (count == 1 && !isnan(question->example)) {
        list_add(&words, format("%s=%.17g", unknown, question->example));
        if (read_with(question, words.words, &example, &ignored)) {
            keep_all(&verdict->assumed, unknown);
            *rule = example;
        }
    }
}

static void keep_fix(const Fix *fix, Verdict *verdict) {
    verdict->kind = fix->kind;
    verdict->calls_math = fix->calls_math;
    verdict->has_forces = fix->has_forces;
    keep_all(&verdict->each_frame, fix->each_frame);
    keep_all(&verdict->once, fix->once);
    keep_all(&verdict->notes, join(fix->notes, " "));
}

static void answer(const Question *question, Verdict *verdict) {
    WordList words = copy_words(question->settings);
    Rule rule;
    Error error;
    Fix fix;
    if (!read_with(question, words.words, &rule, &error)) {
        return;
    }
    add_constants(question, &rule, &words, verdict);
    verdict->is_readable = !verdict->used || read_with(question, words.words, &rule, &error);
    if (!verdict->is_readable) {
        return;
    }
    FixOptions options = {question->language, .taken = question->taken, .type = question->type,
                          .is_unreal = question->is_unreal};
    if (!fix_rule(&rule, options, &fix, &error)) {
        keep(&verdict->refusal, error.text, strcspn(error.text, "\n"));
    } else {
        keep_fix(&fix, verdict);
        if (fix.kind == FIX_IN_PLACE) {
            try_example(question, words, &rule, verdict);
        }
    }
    verdict->effect = rule_effect(&rule, 2 * rule.ref_fps);
    keep_all(&verdict->state, verdict->effect.state);
}

const Verdict *verdict_on(Verdicts *kept, const Question *question) {
    const char *key = format(
        "%d %d %s %g %s\n%s\n%s\n%s", (int)question->language->id, question->is_unreal,
        question->type ? question->type : "", question->example, join(question->settings, " "),
        join(question->values, " "), join(question->taken, " "), question->text);
    size_t slot = hash_of_bytes(key, strlen(key)) % VERDICTS_KEPT;
    if (!kept->slots[slot].key || strcmp(kept->slots[slot].key, key) != 0) {
        Verdict *verdict = allocate(1, sizeof *verdict);
        char **texts[] = {&verdict->refusal, &verdict->each_frame, &verdict->once,
                          &verdict->notes,   &verdict->state,      &verdict->assumed};
        for (size_t i = 0; i < COUNT(texts); i++) {
            *texts[i] = allocate(1, 1);
        }
        MemoryMark mark = memory_mark();
        answer(question, verdict);
        memory_release(mark);
        kept->slots[slot].key = key;
        kept->slots[slot].verdict = verdict;
    }
    return kept->slots[slot].verdict;
}
