/* fit --against: parameters that follow a recording. */
#include "base/names.h"
#include "base/progress.h"
#include "base/warnings.h"
#include "fit/fit.h"
#include "fit/match.h"
#include "request/recordings.h"

#include <math.h>

#define SHORT_LEAD_IN 1e-6 /* s: one that is no longer is only the rounding of the fit */

/* Any component of a rotation brings in all four, side by side. */
static bool pair_rotation(Recording *recording, RotationColumns ours, Match *match, Error *error) {
    const Recipe *recipe = match->model->spec.settings.recipe;
    RotationColumns theirs;
    if (!require_rotation(recording, recipe->columns[ours.at[0]].name, &theirs, error)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        match->columns[match->column_count] = ours.at[i];
        match->values[match->column_count++] = recording->values[theirs.at[i]];
    }
    return true;
}

/* The solver leaves a quaternion at any length, since that does not change the motion. */
static void normalise_rotations(Model *model) {
    for (const Setting *found = model->found; found < model->found + model->found_count; found++) {
        for (size_t i = 0; found->field->shape == SHAPE_ROTATION && i < model->problem.count; i++) {
            if (model->places[i] == found->value.at) {
                Unknown *parts = &model->problem.unknowns[i];
                double size = hypot(hypot(parts[0].value, parts[1].value),
                                    hypot(parts[2].value, parts[3].value));
                for (int j = 0; j < 4; j++) {
                    parts[j].value /= size;
                }
            }
        }
    }
}

/* By name; a lone column, whatever it is called, may stand for the recipe's first. */
static bool pair_columns(const Request *request, Recording *recording, Match *match, Error *error) {
    const Recipe *recipe = match->model->spec.settings.recipe;
    Selection picked;
    if (!select_recorded(request, recording, &picked, error)) {
        return false;
    }
    bool alone = picked.names.count == 1;
    for (size_t i = 0; i < recipe->column_count; i++) {
        const Column *column = &recipe->columns[i];
        int found = find_name(picked.names.words, column->name);
        bool wanted = column->flags & COLUMN_MAIN || request->columns.count > 0 || alone;
        RotationColumns rotation;
        if (found >= 0 && wanted && recipe_rotation(recipe, i, &rotation)) {
            if (!pair_rotation(recording, rotation, match, error)) {
                return false;
            }
            i = rotation.at[3];
        } else if (found >= 0 && wanted &&
                   !(alone && recipe->dimensions && column_axis(column) > 0)) {
            match->columns[match->column_count] = i;
            match->values[match->column_count++] = recording->values[picked.indexes[found]];
        }
    }
    RotationColumns first;
    if (match->column_count == 0 && recipe_rotation(recipe, 0, &first)) {
        return pair_rotation(recording, first, match, error);
    }
    if (match->column_count == 0 && alone) {
        match->values[match->column_count++] = recording->values[picked.indexes[0]];
    }
    return match->column_count > 0 ||
           FAIL(error,
                "%s: it has %s, but %s has %s; choose one with --columns, or pair them with --map",
                recording->name, listed(picked.names.words, "and"), recipe->name,
                recipe->columns->name);
}

bool fit_recording(const Request *request, Fit *fit, Error *error) {
    Match match = {&fit->model, .lead_in = request->lead_in};
    Recording *recording = NULL;
    double fps = 0;
    if (!stated_fps(request, 0, 1, &fps, error) ||
        !read_recording(request, request->against.items[request->against.count - 1], fps,
                        &recording, error) ||
        !recording_crop(recording, -INFINITY, INFINITY, error) ||
        !crop_to_window(request, recording, error) ||
        !pair_columns(request, recording, &match, error)) {
        return false;
    }
    match.recording = recording;
    if (!match_free_ends(&match)) {
        add_demo(&fit->description);
        fit->model.spec = fit->description.spec;
    }
    if (isnan(match.lead_in) && timeline_last(&fit->model.spec.timeline) > 0) {
        match.lead_in = 0; /* timed inputs are on the recording's own clock */
    }
    if (!match_solve(&match, error)) {
        return false;
    }
    normalise_rotations(&fit->model);
    if (!round_as_printed(fit, error)) {
        return false;
    }
    note_surprises(&fit->description);
    note("RMS error %.3g (%.2g%% of the range), after a lead-in of %.*g s", match.rms,
         100 * match.rms / match.range, match.starts_late ? 9 : 6, match.lead_in);
    if (match.starts_late && !match.is_poor) {
        note(
            "%s starts after the motion did, so the start is inferred: %.3g s before its first row",
            recording->name, recording->times[0] - match.lead_in);
    }
    if (match.undetermined.count > 0) {
        warning("%s does not determine %s: values 10%% away fit it as well; record from before the "
                "motion starts until it rests, or give what you know and leave it out of --free",
                recording->name, listed(match.undetermined.words, "or"));
    }
    if (match.is_poor) {
        note("this is a poor fit: the recording is not this motion; %s",
             fit->description.is_demo ? "give the inputs that it had, in place of the demo's"
                                      : "try --window, --free or another recipe");
    } else if (isnan(request->lead_in) && fabs(match.lead_in) > SHORT_LEAD_IN) {
        note("to compare these words with the recording, add --lead-in %.9g", match.lead_in);
    }
    fit->rms = match.rms;
    fit->lead_in = match.lead_in;
    fit->is_poor = match.is_poor;
    fit->met = match.rms <= fit->options.tolerance;
    return true;
}
