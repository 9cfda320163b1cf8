/* Finds what each name of a rule is: a state, a temporary, an input or a constant. */
#pragma once

#include "rule/steps.h"

/* Sets each role and the rule's `states`. It needs to know which names are given. */
void find_roles(Rule *rule);
