/* A section's game: running it, and a baseline that is a recording of it. */
#pragma once

#include "check/report.h"
#include "check/section.h"

/* Runs the section's command once at each rate. */
bool play_game(const SectionRun *run, Comparison *game, Error *error);

/* Whether the claim is a baseline of the game, and not of the recipe beside it. */
bool is_game_baseline(const SectionRun *run, const Claim *claim);

/* `message` says what was found, whatever the verdict. */
Verdict check_game_baseline(const SectionRun *run, const Comparison *game, const Claim *claim,
                            Error *message);
Verdict update_game_baseline(const SectionRun *run, const Comparison *game, const Claim *claim,
                             Error *message);
