/* Runs a rule and its repair side by side. The repair is run from its own text. */
#pragma once

#include "fix/result.h"

/* The largest gaps in any state, over three seconds. A moving target is at 5 sin 2t. */
typedef struct {
    double off_tuned; /* from the rule's own curve at ref-fps, behind a moving target */
    double still;     /* between 30 and 240 fps */
    double moving;    /* the same behind a moving target; NaN if there is no target */
} Gaps;

typedef struct {
    Gaps typed, repaired;
} Proof;

/* False if the rule fails in its first frame at ref-fps, which would leave nothing to compare. */
bool has_tuned_curve(const Rule *rule);

Proof prove(const Rule *rule, const Fix *fix);

/* Whether the repair gives the rule's own values at ref-fps. True if a constant has no value. */
bool keeps_tuned_curve(const Rule *rule, const Fix *fix);
