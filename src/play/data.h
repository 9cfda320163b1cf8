/* What a page knows of a recipe, as JSON. page/types.js describes it, as the type Recipe. */
#pragma once

#include "base/output.h"
#include "sim/scenario.h"

/* A page stays small enough to send, and draws its whole script again for each move of a slider. */
enum { MAX_SCRIPT_INPUTS = 1000, MAX_SCRIPT_SECONDS = 120 };

/* The defaults, and the demo if there is one. */
Spec demo_spec(const Recipe *recipe);

/* Refuses what a page cannot play. */
bool write_recipe_data(Output *out, const Spec *spec, Error *error);
