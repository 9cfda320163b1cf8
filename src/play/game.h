/* The user's own game, which a page draws as a ghost: a recording, or the rule that it runs. */
#pragma once

#include "base/output.h"
#include "request/recordings.h"
#include "rule/rule.h"

/* A page measures its gap from the game again for each move of a slider. The rows are enough for
 * the longest page at 240 fps. */
enum { MAX_GHOST_ROWS = 30000, MAX_RULE_FPS = 1000 };

typedef struct {
    const Recording *recording; /* null without --against; its clock is the motion's */
    Words columns;              /* the recipe's names for the recorded columns that are drawn */
    const size_t *sources;      /* where each of those is in the recording */
    Words left_out;             /* its axes that the motion does not have, such as y */

    const Rule *rule; /* null without --rule */
    const char *rule_text;
} Game;

/* Reads --rule, if it was given. The rule and its NAME=VALUE words are taken out of the request,
 * which then describes the recipe alone. */
bool read_game_rule(Request *request, Game *game, Error *error);

/* Reads --against, if it was given. */
bool read_game_recording(const Request *request, const Spec *spec, Game *game, Error *error);

/* As JSON, of the types Recording and Rule in page/command.js. */
void write_game_recording(Output *out, const Game *game, const Recipe *recipe);
void write_game_rule(Output *out, const Game *game, const Recipe *recipe);
