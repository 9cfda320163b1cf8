#include "recipe/spelling.h"

#include "recipe/formulas/given.h"
#include "recipe/lookup.h"

static double *term_in(Terms *terms, TermPlace term) {
    return (double *)((char *)terms + term.offset);
}

double term_value(const Terms *terms, TermPlace term) {
    return *(const double *)((const char *)terms + term.offset);
}

static Terms no_terms(void) {
    union {
        Terms terms;
        double all[sizeof(Terms) / sizeof(double)];
    } none;
    for (size_t i = 0; i < COUNT(none.all); i++) {
        none.all[i] = NAN;
    }
    return none.terms;
}

Terms resolved_terms(const Settings *settings, int axis) {
    Terms terms = no_terms();
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (item->field->term.name && item->field->flags & FIELD_PER_AXIS) {
            *term_in(&terms, item->field->term) = value_on_axis(item->value, axis);
        } else if (item->field->term.name) {
            copy_vector(term_in(&terms, item->field->term), item->value.at, item->value.count);
        }
    }
    settings->recipe->conversion->resolve.apply(&terms);
    return terms;
}

int differing_axes(const Settings *settings) {
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        bool is_per_axis = item->field->term.name && item->field->flags & FIELD_PER_AXIS;
        for (int axis = 1; is_per_axis && axis < item->value.count; axis++) {
            if (is_stated(item->value.at[axis]) && item->value.at[axis] != item->value.at[0]) {
                return item->value.count;
            }
        }
    }
    return 1;
}

const char *respell(const Settings *settings, const Spelling *spelling, double fps,
                    Settings *spelled) {
    const Recipe *recipe = settings->recipe;
    int axes = differing_axes(settings);
    Terms terms[3];
    for (int axis = 0; axis < axes; axis++) {
        terms[axis] = resolved_terms(settings, axis);
        if (fps > 0) {
            choose_frame_rate(&terms[axis], fps);
        }
        recipe->conversion->spell.apply(&terms[axis]);
    }
    const char *objection = spelling->objection ? spelling->objection(terms) : NULL;
    *spelled = settings_new(recipe);
    for (const char *const *part = spelling->names; *part; part++) {
        const Field *field = find_field(recipe, *part);
        Value value = {field->flags & FIELD_PER_AXIS ? axes : 1, {0}};
        if (!is_stated(term_value(terms, field->term))) {
            continue; /* It may be left out, and was. */
        }
        for (int axis = 0; axis < value.count; axis++) {
            value.at[axis] = term_value(&terms[axis], field->term);
            if (!objection && !quantity_allows(field->quantity, value.at[axis])) {
                objection = format("%s would be out of range", field->name);
            }
        }
        settings_add(spelled, field, value);
    }
    return objection;
}
