#include "fit/model.h"

#include "sim/build.h"

#include <math.h>

#define BEYOND_TYPICAL 1000 /* how far past its typical range an unknown may go */
#define SCENARIO_COST 50    /* of building one, in reads of a curve */

Setting *model_add(Model *model, const Field *field, Value value) {
    model->found[model->found_count] = (Setting){field, value, false};
    return &model->found[model->found_count++];
}

void model_add_unknown(Model *model, double *place, Unknown unknown) {
    model->places[model->problem.count] = place;
    model->problem.unknowns[model->problem.count++] = unknown;
}

static double starting_value(const Spec *spec, const Field *field) {
    const Setting *given = settings_find(&spec->settings, field);
    const Input *input = NULL;
    Value value = given ? given->value : scalar_value(NAN);
    for (size_t i = 0; (input = timeline_entry(&spec->timeline, i)); i++) {
        value = input->field == field && input->time == 0 ? input->value : value;
    }
    if (isnan(value.at[0])) {
        default_value(field, 1, 0, &value);
    }
    return value.at[0];
}

bool model_explore(Model *model, const Field *field, Error *error) {
    const Quantity *range = field->quantity;
    if (field->shape == SHAPE_CHOICE || field->size > 1 || range->unit == UNIT_WHOLE ||
        range->unit == UNIT_FLAG) {
        return FAIL(error, "%s is not a single number that varies smoothly, so it cannot be fitted",
                    field->name);
    }
    double start = starting_value(&model->spec, field);
    Unknown unknown = {start,
                       range->open_ends & ABOVE_MIN ? range->min + 1e-6 : range->min,
                       range->open_ends & BELOW_MAX ? range->max - 1e-6 : range->max,
                       field->typical[0],
                       field->typical[1],
                       field->typical[0] > 0 && start != 0,
                       .explored = true};
    if (unknown.low == unknown.high) {
        double size = 10 * fmax(1, fabs(start));
        unknown.low = fmax(unknown.least, -size);
        unknown.high = fmin(unknown.most, size);
    }
    if (isnan(start)) {
        unknown.value = unknown.logarithmic ? sqrt(unknown.low * unknown.high)
                                            : 0.45 * unknown.low + 0.55 * unknown.high;
    }
    if (unknown.logarithmic) {
        unknown.least = fmax(unknown.least, fmin(unknown.value, unknown.low) / BEYOND_TYPICAL);
        unknown.most = fmin(unknown.most, fmax(unknown.value, unknown.high) * BEYOND_TYPICAL);
    }
    model_add_unknown(model, model_add(model, field, scalar_value(unknown.value))->value.at,
                      unknown);
    return true;
}

Curve *model_curve(Model *model, const double *values, Error *error) {
    for (size_t i = 0; i < model->problem.count; i++) {
        if (model->places[i]) {
            *model->places[i] = values ? values[i] : model->problem.unknowns[i].value;
        }
    }
    bool built =
        scenario_build(&model->scenario, &model->spec, model->found, model->found_count, error);
    model->problem.cost +=
        SCENARIO_COST + timeline_count(&model->spec.timeline) + model->scenario.cost;
    return built ? curve_of_scenario(&model->scenario) : NULL;
}

void model_charge(Model *model, const Curve *curve) {
    model->problem.cost += curve->cost;
}
