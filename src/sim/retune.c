#include "sim/retune.h"

#include "recipe/lookup.h"

#include <math.h>

typedef struct {
    Settings given;    /* with no defaults and no start values */
    Settings complete; /* the same with its defaults, unless `is_stale` */
    bool is_stale;
    unsigned lost_groups; /* of what this retune has taken away */
    const Field *list;    /* one that this retune has started anew */
} Tuning;

static void drop(Tuning *tuning, size_t index) {
    Settings *given = &tuning->given;
    const Field *dropped = given->items[index].field;
    tuning->lost_groups |= dropped->groups;
    for (given->count--; index < given->count; index++) {
        given->items[index] = given->items[index + 1];
    }
}

static bool is_replaced_by(const Settings *given, const Field *old, const Field *field) {
    const Recipe *recipe = given->recipe;
    const Field *leader = old->flags & FIELD_DEPENDS ? find_field(recipe, old->beside) : NULL;
    return fields_conflict(recipe, old, field) ||
           (leader && leader != field && fields_conflict(recipe, leader, field));
}

static bool change_in_place(Settings *settings, const Input *input) {
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].field == input->field) {
            settings->items[i].value = input->value;
            return true;
        }
    }
    return false;
}

static void take_parameter(Tuning *tuning, const Input *input) {
    const Field *field = input->field;
    Settings *given = &tuning->given;
    /* A track may change one number in every row, so that case is kept quick. */
    if (field->shape != SHAPE_LIST && change_in_place(given, input)) {
        change_in_place(&tuning->complete, input);
        return;
    }
    for (size_t i = given->count; field != tuning->list && i-- > 0;) {
        if (is_replaced_by(given, given->items[i].field, field)) {
            drop(tuning, i);
        }
    }
    tuning->list = field->shape == SHAPE_LIST ? field : tuning->list;
    tuning->is_stale = true;
    settings_add(given, field, input->value);
}

/* If a retune drops a quantity and does not give it anew, it is restated to keep its value. */
static bool complete(Tuning *tuning, const Definition *before, Error *error) {
    Settings *given = &tuning->given;
    for (size_t i = 0; i < given->count; i++) {
        tuning->lost_groups &= ~given->items[i].field->groups;
    }
    for (unsigned group = 1; given->recipe->restate && group <= tuning->lost_groups; group *= 2) {
        if (tuning->lost_groups & group) {
            Setting kept = given->recipe->restate(before, group);
            settings_add(given, kept.field, kept.value);
        }
    }
    tuning->complete.count = 0;
    for (size_t i = 0; i < given->count; i++) {
        settings_add(&tuning->complete, given->items[i].field, given->items[i].value);
    }
    tuning->is_stale = false;
    tuning->lost_groups = 0;
    tuning->list = NULL;
    return settings_complete(&tuning->complete, error);
}

static bool add_definition(Scenario *scenario, Tuning *tuning, Error *error) {
    const Definition *before = &scenario->definitions[scenario->definition_count - 1];
    Definition definition = {0};
    if (scenario->definition_count > MAX_RETUNES) {
        return FAIL(error, "over the limit of a million retunes; change parameters less often");
    }
    if ((tuning->is_stale && !complete(tuning, before, error)) ||
        !scenario->recipe->define(&definition, &tuning->complete, error)) {
        return false;
    }
    APPEND(scenario->definitions, scenario->definition_count) = definition;
    return true;
}

static bool has_retunes(const Timeline *timeline) {
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(timeline, i)); i++) {
        if (input->field->role == ROLE_PARAMETER) {
            return true;
        }
    }
    return false;
}

bool define_retunes(Scenario *scenario, Error *error) {
    const Settings *first = &scenario->settings;
    const Timeline *timeline = &scenario->played;
    if (!has_retunes(timeline)) {
        return true;
    }
    Tuning tuning = {settings_new(first->recipe), settings_new(first->recipe), .is_stale = true};
    tuning.complete.is_retune = true;
    tuning.given.dimensions = tuning.complete.dimensions = first->dimensions;
    for (const Setting *item = first->items; item < first->items + first->count; item++) {
        if (!item->is_default && !(item->field->flags & FIELD_START)) {
            settings_add(&tuning.given, item->field, item->value);
        }
    }
    bool retuning = false;
    for (Cursor cursor = timeline_begin(timeline); isfinite(cursor.time);) {
        double time = cursor.time;
        const Input *input = timeline_next(timeline, &cursor);
        bool is_parameter = input && input->field->role == ROLE_PARAMETER;
        if (is_parameter) {
            take_parameter(&tuning, input);
        } else if (retuning && !add_definition(scenario, &tuning, error)) {
            return FAIL_AT(error, format("the retune at %.9g s", time));
        }
        retuning = is_parameter;
    }
    return true;
}
