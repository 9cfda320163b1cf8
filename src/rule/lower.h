/* Turns a rule's syntax into steps, and finds its variables. */
#pragma once

#include "rule/steps.h"

/* Fills in all but the roles and the values. `dt` is what dt=NAME named, or null; `given` are the
 * names that have values, none of which is dt. */
bool lower_rule(Rule *rule, const Syntax *dt, Words given, Error *error);
