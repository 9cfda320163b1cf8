/* Judges a motion by running it, and writes its replacement. */
#pragma once

#include "scan/finding.h"
#include "scan/verdict.h"

typedef struct {
    double ref_fps;
    Verdicts *verdicts;
    const Block *function;                   /* the last that had a finding */
    WordList helpers[SOURCE_LANGUAGE_COUNT]; /* each different one, as the engine wrote it */
    WordList added;                          /* the variables that replacements have added to it */
} Judge;

/* False if running the motion shows that it is the same at every frame rate. */
bool judge_motion(Judge *judge, const Motion *motion, Finding *finding);
