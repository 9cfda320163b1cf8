/* A motion that depends on the frame rate: how much, and its replacement. */
#pragma once

#include "fix/effect.h"
#include "scan/motion.h"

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
