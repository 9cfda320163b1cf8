/* A tuning file, with a key picked from it and then read whole. */
#include "fuzz.h"

#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "request/tuning.h"

bool fuzz(const File *file, Error *error) {
    const Field *field = find_field(find_recipe("spring"), "smooth-time");
    Settings settings = settings_new(find_recipe("spring"));
    Tuning tuning = {0};
    Value value;
    if (!keys_parse(file, &tuning.keys, error)) {
        return false;
    }
    if (tuning_parse(&tuning, field, "@camera.LagMs:ms", &value, error)) {
        REQUIRE(quantity_allows(field->quantity, value.at[0]));
    }
    tuning.picked = false;
    return tuning_settings(&tuning, &settings, error) && settings_complete(&settings, error);
}
