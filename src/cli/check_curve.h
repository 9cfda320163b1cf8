/* Checks of a whole curve: against our baseline, or against a recording from the game. */
#ifndef SETTLE_CLI_CHECK_CURVE_H
#define SETTLE_CLI_CHECK_CURVE_H

#include "cli/check_report.h"
#include "cli/subject.h"

/* A section with its run opened. */
typedef struct {
    const Section *section;
    Arguments arguments;
    Subject subject;
} Trial;

/* `message` says what was found, whatever the verdict. */
Verdict check_curve(Trial *trial, const Claim *claim, Error *message);
Verdict update_baseline(Trial *trial, const Claim *claim, Error *message);

#endif
