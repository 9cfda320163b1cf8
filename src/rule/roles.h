/* Finds what each name of a rule is: a state, a temporary, an input or a constant. */
#pragma once

#include "rule/rule.h"

/* Sets each role and the rule's `states`. It needs to know which names are given. */
void find_roles(Rule *rule);

/* The variables that these steps may assign, and those that they read. */
VariableSet steps_assign(Steps steps);
VariableSet steps_read(Steps steps);
