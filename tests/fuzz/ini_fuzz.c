/* A tuning file of each family, with keys picked from it and then read whole. */
#include "fuzz.h"

#include "formats/tuning/families.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "request/tuning.h"

#include <string.h>

/* The file's last line is tried as a pick too, so that formulas are fuzzed against its keys. */
static bool read_as(const File *file, Error *error) {
    const Field *field = find_field(find_recipe("spring"), "smooth-time");
    const char *last = strrchr(file->text, '\n');
    const char *picks[] = {"@camera.LagMs:ms", "@LagMs", last ? last + 1 : "1"};
    Settings settings = settings_new(find_recipe("spring"));
    Tuning tuning = {0};
    Value value;
    if (!keys_parse(file, &tuning.keys, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT(picks); i++) {
        *error->text = '\0';
        REQUIRE(tuning_parse(&tuning, field, picks[i], &value, error)
                    ? quantity_allows(field->quantity, value.at[0])
                    : *error->text);
    }
    tuning.picked = false;
    return tuning_settings(&tuning, &settings, error) && settings_complete(&settings, error);
}

/* Most families are known by how they start. The first byte chooses among the rest. */
bool fuzz(const File *file, Error *error) {
    static const char *const names[] = {"a.lua", "a.gd", "a.cs",  "a.ts",
                                        "a.h",   "a.rs", "a.ron", "a.scss"};
    size_t choice = (size_t)(*file->text - '0');
    return read_as(choice < COUNT(names) ? &(File){names[choice], file->text + 1} : file, error);
}
