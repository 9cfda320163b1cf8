/* Every recipe, and finding things in one by name. */
#ifndef SETTLE_RECIPE_REGISTRY_H
#define SETTLE_RECIPE_REGISTRY_H

#include "recipe/recipe.h"

extern const Recipe recipe_decay, recipe_spring, recipe_camera, recipe_chase, recipe_magnet,
    recipe_glide, recipe_counter, recipe_pendulum, recipe_bob, recipe_healthbar, recipe_heartbeat,
    recipe_swap, recipe_hitstop, recipe_wobble, recipe_hold, recipe_ease;

extern const Recipe *const recipes[];
extern const size_t recipe_count;

Words recipe_names(void);
Words method_names(const Recipe *recipe);

/* Its own fields, then other engines' spellings. Null past the end. */
const Field *recipe_field(const Recipe *recipe, size_t index);

/* Null where there is none. */
const Recipe *find_recipe(const char *name);
const Field *find_field(const Recipe *recipe, const char *name);

bool require_field(const Recipe *recipe, const char *name, const Field **field, Error *error);
bool require_method(const Recipe *recipe, const char *name, const Method **method, Error *error);

#endif
