/* Checks of a run's whole curve: against its own baseline, or a recording from the game. */
#pragma once

#include "check/report.h"
#include "check/section.h"

#define UPDATE_ADVICE "; if that is meant, run settle check --update"

/* In all of these, `message` says what was found, whatever the verdict. */
Verdict check_matches(SectionRun *run, const Claim *claim, Error *message);
Verdict check_baseline(SectionRun *run, const Claim *claim, Error *message);
Verdict update_baseline(SectionRun *run, const Claim *claim, Error *message);

/* For any kind of baseline. One that is unchanged is left alone, and passes. */
bool baseline_exists(const Claim *claim, Error *message);
Verdict save_baseline(const Claim *claim, Output *fresh, Error *message);

/* The columns that the run's own baseline has. */
Selection baseline_columns(const SectionRun *run);
