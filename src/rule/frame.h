/* Runs a rule. Its variables are an array of MAX_RULE_VARIABLES numbers. */
#pragma once

#include "rule/rule.h"

enum { MAX_LOOP_TURNS = 10000 }; /* of all the while loops in one frame */

void rule_start(const Rule *rule, double *values);

/* A frame's length in the unit of the rule's dt. */
double rule_dt(const Rule *rule, double seconds);

#define RULE_FAILURES "a state is no longer a finite number, or a loop does not end"

/* False on one of the RULE_FAILURES. */
bool rule_frame(const Rule *rule, double *values, double seconds);

/* The state that a designer watches: a position rather than its velocity. DT_VARIABLE if it has
 * none. */
size_t rule_main_state(const Rule *rule);
size_t rule_main_state_of(const Rule *rule, VariableSet states);

/* The states that come out differently when time is cut into other frames, while the inputs are
 * still. It tries many starts, and other values of the constants too, since a game may change
 * them. So it needs no values. The first tries frames of up to 1/30 s, since a game may cap dt on
 * purpose. */
VariableSet rule_dependent_states(const Rule *rule);
VariableSet rule_dependent_states_up_to(const Rule *rule, double longest);

/* One frame as the JavaScript expression `(s, seconds) => {...}`, where s[i] is variable i. It is
 * printed from the terms, and holds none of the user's text. */
const char *rule_javascript(const Rule *rule);
