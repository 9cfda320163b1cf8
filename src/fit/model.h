/* A spec with some of its numbers left for the solver to find. */
#pragma once

#include "fit/solver.h"
#include "sim/curve.h"

typedef struct {
    Spec spec;
    Problem problem;
    Setting found[MAX_UNKNOWNS]; /* overrides, which the unknowns fill in */
    size_t found_count;
    double *places[MAX_UNKNOWNS]; /* of each unknown; null for one that is no setting */
    Scenario scenario;            /* of the last curve */
} Model;

/* Adds an override. Its numbers stay as given, except those passed to model_add_unknown. */
Setting *model_add(Model *model, const Field *field, Value value);
void model_add_unknown(Model *model, double *place, Unknown unknown);

/* Makes a field an unknown. The search covers its typical range, and starts from its value. */
bool model_explore(Model *model, const Field *field, Error *error);

/* The curve for `values`, or for the unknowns' own if that is null. Null if they are refused. */
Curve *model_curve(Model *model, const double *values, Error *error);

/* Charges the problem for what was read from a curve. */
void model_charge(Model *model, const Curve *curve);
