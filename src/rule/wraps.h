/* `if (angle > TAU) angle -= TAU` does the work of a `while`, since the game never gets a whole
 * turn past the limit. A trial from a random start does, and would blame the frame rate. */
#pragma once

#include "rule/steps.h"

/* Whether a step tests a state and shifts that same state, as any `else if` of it does too. */
bool looks_like_wrap(const Rule *rule, const Step *step);

/* The rule with a `while` for each such `if`, provided that in its own run, at 30 fps, they go on
 * wrapping and once is always enough. Otherwise the rule itself. */
const Rule *with_wraps_repeated(const Rule *rule);
