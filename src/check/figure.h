/* Checks of one figure, of a section's run or of its game at every rate. */
#pragma once

#include "check/curve.h"
#include "compare/divergence.h"

/* Runs the section's command once at each rate. */
bool play_game(const SectionRun *run, Comparison *game, Error *error);

/* `game` is null for a section with none. `message` says what was found, whatever the verdict.
 * `pin` is set if the claim is an = that fails, and would hold with another number. */
Verdict check_figure(SectionRun *run, const Comparison *game, const Claim *claim, const char **pin,
                     Error *message);
