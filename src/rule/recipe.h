/* A rule as a recipe, so that every command that takes a recipe can take a rule. */
#pragma once

#include "rule/rule.h"
#include "sim/scenario.h"

#define RULE_RECIPE "rule" /* its name, and that of its first method, which runs it as typed */

/* `words` are as for rule_read. Its exact method is the curve that the rule has at ref-fps. */
bool recipe_of_rule(const char *text, Words words, const Recipe **recipe, Error *error);

/* Null for any other recipe. */
const Rule *rule_of_recipe(const Recipe *recipe);

/* The `settle fix` command for a run of a rule. Null if it is no rule, or if it needs nothing. */
const char *fix_command(const Scenario *scenario);
