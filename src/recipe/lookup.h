/* Finds things in one recipe. A function that returns a pointer gives null if there is none. */
#pragma once

#include "recipe/recipe.h"

Words column_names(const Recipe *recipe);

/* Counts through the recipe's own fields, and then through those of other engines. */
const Field *recipe_field(const Recipe *recipe, size_t index);
const Field *find_field(const Recipe *recipe, const char *name);
bool require_field(const Recipe *recipe, const char *name, const Field **field, Error *error);

const Method *method_of_kind(const Recipe *recipe, MethodKind kind);
bool require_method(const Recipe *recipe, const char *name, const Method **method, Error *error);

static inline const Method *exact_method(const Recipe *recipe) {
    return method_of_kind(recipe, METHOD_EXACT);
}

bool is_engine_field(const Recipe *recipe, const Field *field);
bool spelling_has(const Spelling *spelling, const char *name);

static inline bool is_own_spelling(const Spelling *spelling) {
    return !spelling->label;
}

/* If `name` belongs to an engine whose motion cannot be converted, this explains why. */
const char *why_no_spelling(const char *name);
