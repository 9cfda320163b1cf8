/* Checks of a whole curve: against our baseline, or against a recording from the game. */
#pragma once

#include "check/report.h"
#include "measure/source.h"

/* A section with its run opened. */
typedef struct {
    const Section *section;
    Request request;
    Source source;
} SectionRun;

/* `message` says what was found, whatever the verdict. */
Verdict check_curve(SectionRun *run, const Claim *claim, Error *message);
Verdict update_baseline(SectionRun *run, const Claim *claim, Error *message);
