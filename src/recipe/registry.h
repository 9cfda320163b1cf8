/* The list of recipes. */
#pragma once

#include "recipe/recipe.h"

extern const Recipe *const recipes[];
extern const size_t recipe_count;

/* What people are making when they want it, such as "cameras". Those of one use are neighbours. */
const char *recipe_use(size_t index);

Words recipe_names(void);
const Recipe *find_recipe(const char *name); /* null if there is none */

/* Advice for one who typed a word that is not `known`: the recipe that has a parameter or a method
 * of that name, as decay has lerp, or else the name that it nearly is. Null if there is neither. */
const char *recipe_hint(Words known, const char *typed);
