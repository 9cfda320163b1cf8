/* A motion that depends on the frame rate: how much, and its replacement. */
#pragma once

#include "scan/motion.h"
#include "scan/verdict.h"

typedef struct {
    Motion motion;
    const Script *script;
    const SourceToken *first, *last;

    /* Between ref-fps and twice that. Where a constant is unknown, it is found with an example
     * value, which `assumed` gives as "speed is 10"; or it is EFFECT_NONE with a share of NaN. */
    Effect effect;
    const char *assumed; /* or null */
    Words known;         /* the values that were read from the source, as "speed = 5" */

    TextEdit *edits; /* in order; none if no replacement could be written */
    size_t edit_count;
    const char *helper; /* a function that the replacement calls, or null */
    bool calls_math;
    const char *obstacle; /* why it is left out of the patch, or null */
    const char *notes;    /* or "" */
} Finding;

typedef struct {
    double ref_fps;
    Verdicts *verdicts;
    const Block *function;                   /* the last that had a finding */
    WordList helpers[SOURCE_LANGUAGE_COUNT]; /* each different one, as the engine wrote it */
    WordList added;                          /* the variables that replacements have added to it */
} Judge;

/* False if running the motion shows that it is the same at every frame rate. */
bool judge_motion(Judge *judge, const Motion *motion, Finding *finding);
