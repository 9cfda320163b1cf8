/* A spec with some of its numbers left for the solver to find. It is plain data, so a copy can try
 * something else. */
#pragma once

#include "fit/solver.h"
#include "sim/curve.h"

/* What an unknown stands for. */
typedef struct {
    const Field *field; /* null: it is no setting, as with a lead-in */
    int component;
} Slot;

typedef struct {
    Spec spec;
    Problem problem;
    Slot slots[MAX_UNKNOWNS];
    Setting found[MAX_UNKNOWNS]; /* overrides of the spec, which the unknowns fill in */
    size_t found_count;
    Scenario scenario; /* of the last curve */
} Model;

/* Adds an override, or replaces it. Its numbers stay as given, except those that are unknowns. */
void model_set(Model *model, const Field *field, Value value);
void model_add_unknown(Model *model, Slot slot, Unknown unknown);

/* Takes an override and its unknowns away, which leaves the field at its default. */
void model_remove(Model *model, const Field *field);

/* The override of a field, or null. */
const Setting *model_found(const Model *model, const Field *field);

/* Whether a field has a value from the user, at any time, or an override. */
bool model_has(const Model *model, const Field *field);

/* Whether a field holds numbers that vary smoothly, as opposed to a choice, a count or a flag. */
bool is_continuous(const Field *field);

/* Makes a field an unknown, or one for each of `axes` if it is a vector. The search covers its
 * typical range, and starts from its value. */
void model_explore(Model *model, const Field *field, int axes);

/* The curve for `values`, or for the unknowns' own if that is null. Null if they are refused. */
Curve *model_curve(Model *model, const double *values, Error *error);

/* Rounds the unknowns to the digits that are printed, so that what is reported is what those give.
 */
void model_round(Model *model, int digits);

/* Charges the problem for what was read from a curve. */
void model_charge(Model *model, const Curve *curve);
