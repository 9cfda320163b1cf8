#include "fit/fit.h"

#include "base/names.h"
#include "recipe/lookup.h"

static Words usual_names(const Settings *given) {
    const Recipe *recipe = given->recipe;
    WordList names = word_list();
    Settings taken = settings_new(recipe);
    for (size_t i = 0; i < given->count; i++) {
        settings_add(&taken, given->items[i].field, given->items[i].value);
    }
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (field->flags & FIELD_FITTED && !settings_conflict_with(&taken, field)) {
            settings_add(&taken, field, scalar_value(0));
            list_add(&names, field->name);
        }
    }
    return names.words;
}

bool choose_free(Fit *fit, Error *error) {
    const Settings *given = &fit->description.spec.settings;
    Words names = fit->options.free.count ? fit->options.free : usual_names(given);
    /* A recording always leaves something to find, if only when the motion starts. */
    if ((names.count == 0 && fit->options.goals.count > 0) || names.count > MOST_FREE) {
        return FAIL(error, "%s; name 1 to %d parameters with --free",
                    names.count ? "too much is free" : "nothing is left to find", MOST_FREE);
    }
    for (size_t i = 0; i < names.count; i++) {
        const Field *field = NULL;
        if (!require_field(given->recipe, names.items[i], &field, error)) {
            return FAIL_AT(error, "--free");
        }
        if (!is_continuous(field) || field->size > 1) {
            return FAIL(
                error,
                "--free: %s is not a single number that varies smoothly, so it cannot be fitted",
                field->name);
        }
        if (find_name((Words){names.items, i}, names.items[i]) < 0) {
            fit->free[fit->free_count++] = field;
        }
    }
    return true;
}
