/* Has a rule run and repaired by the engine of `settle fix`. That takes milliseconds, and games
 * repeat a few forms, so each answer is kept. */
#pragma once

#include "fix/effect.h"
#include "fix/fix.h"

typedef struct {
    const char *text;
    const SourceLanguage *language;
    Words settings; /* dt= and ref-fps= */
    Words values;   /* NAME=VALUE, for each name whose value the source gives */
    Words taken;
    const char *type; /* of its states; or null */
    bool is_unreal;
    double example; /* to measure with, where just one constant has no value; or NaN */
} Question;

typedef struct {
    bool is_readable;
    char *refusal; /* why there is no repair; or "" */
    FixKind kind;
    char *each_frame, *once, *notes;
    bool calls_math, has_forces;
    Effect effect;
    char *state;   /* that the effect is about */
    char *assumed; /* the constant that was given the example; or "" */
    uint64_t used; /* a bit for each of the values that is a constant's */
} Verdict;

enum { VERDICTS_KEPT = 1 << 14 };

typedef struct {
    struct {
        const char *key;
        const Verdict *verdict;
    } slots[VERDICTS_KEPT];
} Verdicts;

const Verdict *verdict_on(Verdicts *kept, const Question *question);
