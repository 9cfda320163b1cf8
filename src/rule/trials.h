/* Random values for a rule's variables, to find out by running it what holds for all of them. */
#pragma once

#include "rule/rule.h"

typedef struct {
    const Rule *rule;
    double *landmarks; /* the rule's numbers, at which a limit or a branch may begin */
    size_t landmark_count;
    const RuleTerm **tests; /* its comparisons that only constants and inputs go into */
    size_t test_count;
    uint64_t random;
} Trials;

/* Every run draws the same values. */
Trials trials_start(const Rule *rule);

double trials_between(Trials *trials, double low, double high);

/* States and inputs near a landmark or far from all; constants as given, or as a slider might make
 * them, and on each side of any test of them. */
void trials_draw(Trials *trials, double *values);
