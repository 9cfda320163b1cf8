/* Finds the recipe whose motion is nearest to a rule's. */
#pragma once

#include "rule/rule.h"

/* As a command, or null if there is none. Every constant must have a value. */
const char *nearest_recipe(const Rule *rule);
