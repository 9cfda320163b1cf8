/* Repairs a rule, so that it gives its own values at ref-fps, and that curve at any frame rate. */
#pragma once

#include "fix/result.h"

/* Whether the new code has a further call of three.js's clock.getDelta(), which gives the time
 * since the last such call. */
bool restarts_clock(const SourceLanguage *language, const char *typed, const char *repaired);

/* Constants need no values. It fails where those that are given leave no smooth curve. */
bool fix_rule(const Rule *rule, FixOptions options, Fix *fix, Error *error);
