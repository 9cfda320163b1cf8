#include "fit/model.h"

#include "formats/write/escape.h"
#include "sim/build.h"

#include <math.h>
#include <stdlib.h>

#define BEYOND_TYPICAL 1000 /* how far past its typical range an unknown may go */
#define SCENARIO_COST 50    /* of building one, in reads of a curve */

static size_t found_index(const Model *model, const Field *field) {
    size_t index = 0;
    while (index < model->found_count && model->found[index].field != field) {
        index++;
    }
    return index;
}

const Setting *model_found(const Model *model, const Field *field) {
    size_t index = found_index(model, field);
    return index < model->found_count ? &model->found[index] : NULL;
}

void model_set(Model *model, const Field *field, Value value) {
    size_t index = found_index(model, field);
    model->found[index] = (Setting){field, value, false};
    model->found_count += index == model->found_count;
}

void model_add_unknown(Model *model, Slot slot, Unknown unknown) {
    model->slots[model->problem.count] = slot;
    model->problem.unknowns[model->problem.count++] = unknown;
}

void model_remove(Model *model, const Field *field) {
    size_t count = model->problem.count;
    model->problem.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (model->slots[i].field != field) {
            model_add_unknown(model, model->slots[i], model->problem.unknowns[i]);
        }
    }
    count = model->found_count;
    model->found_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (model->found[i].field != field) {
            model->found[model->found_count++] = model->found[i];
        }
    }
}

bool model_has(const Model *model, const Field *field) {
    const Input *input = NULL;
    bool has = settings_find(&model->spec.settings, field) || model_found(model, field);
    for (size_t i = 0; !has && (input = timeline_entry(&model->spec.timeline, i)); i++) {
        has = input->field == field;
    }
    return has;
}

bool is_continuous(const Field *field) {
    return field->shape != SHAPE_CHOICE && field->quantity->unit != UNIT_WHOLE &&
           field->quantity->unit != UNIT_FLAG;
}

/* What was given for time 0, or else the default, or else NaN. */
static Value starting_value(const Spec *spec, const Field *field, int axes) {
    const Setting *given = settings_find(&spec->settings, field);
    const Input *input = NULL;
    Value value = given ? given->value : scalar_value(NAN);
    for (size_t i = 0; (input = timeline_entry(&spec->timeline, i)); i++) {
        value = input->field == field && input->time == 0 ? input->value : value;
    }
    if (isnan(value.at[0])) {
        default_value(field, axes, 0, &value);
    }
    return value;
}

/* Where the field states no typical range, an amount may be 100 times more or less than it starts
 * at, and a number that can be 0 or negative is looked for on both sides of 0. */
static Unknown unknown_of(const Field *field, double start) {
    const Quantity *range = field->quantity;
    Unknown unknown = {start,
                       range->open_ends & ABOVE_MIN ? range->min + 1e-6 : range->min,
                       range->open_ends & BELOW_MAX ? range->max - 1e-6 : range->max,
                       field->typical[0],
                       field->typical[1],
                       .explored = true};
    if (unknown.low == unknown.high) {
        double size = isnan(start) || start == 0 ? 1 : fabs(start);
        bool is_amount = range->min >= 0 && range->max > 100 * size && start != 0;
        unknown.low = fmax(unknown.least, is_amount ? size / 100 : -10 * fmax(1, size));
        unknown.high = fmin(unknown.most, is_amount ? size * 100 : 10 * fmax(1, size));
    }
    unknown.logarithmic = unknown.low > 1e-6 && start != 0;
    if (isnan(start)) {
        unknown.value = unknown.logarithmic ? sqrt(unknown.low * unknown.high)
                                            : 0.45 * unknown.low + 0.55 * unknown.high;
    }
    if (unknown.logarithmic) {
        unknown.least = fmax(unknown.least, fmin(unknown.value, unknown.low) / BEYOND_TYPICAL);
        unknown.most = fmin(unknown.most, fmax(unknown.value, unknown.high) * BEYOND_TYPICAL);
    }
    unknown.start = unknown.value;
    return unknown;
}

void model_explore(Model *model, const Field *field, int axes) {
    Value start = starting_value(&model->spec, field, axes);
    Value value = {field->shape != SHAPE_VECTOR ? 1 : field->size ? field->size : axes, {0}};
    for (int i = 0; i < value.count; i++) {
        Unknown unknown = unknown_of(field, value_on_axis(start, i));
        value.at[i] = unknown.value;
        model_add_unknown(model, (Slot){field, i}, unknown);
    }
    model_set(model, field, value);
}

Curve *model_curve(Model *model, const double *values, Error *error) {
    for (size_t i = 0; i < model->problem.count; i++) {
        Slot slot = model->slots[i];
        if (slot.field) {
            model->found[found_index(model, slot.field)].value.at[slot.component] =
                values ? values[i] : model->problem.unknowns[i].value;
        }
    }
    bool built =
        scenario_build(&model->scenario, &model->spec, model->found, model->found_count, error);
    model->problem.cost +=
        SCENARIO_COST + timeline_count(&model->spec.timeline) + model->scenario.cost;
    return built ? curve_of_scenario(&model->scenario) : NULL;
}

void model_round(Model *model, int digits) {
    for (size_t i = 0; i < model->problem.count; i++) {
        Unknown *unknown = &model->problem.unknowns[i];
        bool is_zero =
            !unknown->logarithmic && fabs(unknown->value) < 1e-9 * (unknown->high - unknown->low);
        double rounded = is_zero                 ? 0
                         : model->slots[i].field ? strtod(number_text(unknown->value, digits), NULL)
                                                 : unknown->value;
        unknown->value = fmin(fmax(rounded, unknown->least), unknown->most);
    }
}

void model_charge(Model *model, const Curve *curve) {
    model->problem.cost += curve->cost;
}
