#include "recipe/registry.h"

#include "base/names.h"
#include "recipe/lookup.h"

#define DECLARE_RECIPE(name, use) extern const Recipe recipe_##name;
#define LIST_RECIPE(name, use) &recipe_##name,
#define QUOTE_RECIPE(name, use) #name,

EACH_RECIPE_NAME(DECLARE_RECIPE)
const Recipe *const recipes[] = {EACH_RECIPE_NAME(LIST_RECIPE)};
const size_t recipe_count = COUNT(recipes);

const char *recipe_use(size_t index) {
#define QUOTE_USE(name, use) #use,
    static const char *uses[] = {EACH_RECIPE_NAME(QUOTE_USE)};
    return lower_case(uses[index]);
}

Words recipe_names(void) {
    static const char *names[] = {EACH_RECIPE_NAME(QUOTE_RECIPE)};
    return WORDS_OF(names);
}

const Recipe *find_recipe(const char *name) {
    int index = find_name(recipe_names(), name);
    return index < 0 ? NULL : recipes[index];
}

const char *recipe_hint(Words known, const char *typed) {
    for (size_t i = 0; i < recipe_count; i++) {
        const Method *method = NULL;
        Error unused;
        if (find_field(recipes[i], typed) || require_method(recipes[i], typed, &method, &unused)) {
            return format("the recipe %s has it: see settle help %s", recipes[i]->name,
                          recipes[i]->name);
        }
    }
    const char *nearest = nearest_name(known, typed);
    return nearest ? format("did you mean %s?", nearest) : NULL;
}
