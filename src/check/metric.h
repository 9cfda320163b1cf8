/* Checks of one metric, of a section's run or of its game at every rate. */
#pragma once

#include "check/report.h"
#include "check/section.h"

/* `game` is null for a section with none. `message` says what was found, whatever the verdict.
 * `pin` is set if the claim is an = that fails, and would hold with another number. */
Verdict check_metric(SectionRun *run, const Comparison *game, const Claim *claim, const char **pin,
                     Error *message);
