#include "measure/source.h"

#include "base/names.h"
#include "measure/judder.h"
#include "measure/rotation.h"
#include "request/recordings.h"
#include "sim/stepped.h"
#include "sim/wrap.h"

#include <math.h>

/* Loads a recorded column. An angle is unwrapped by the recipe's period, so that it starts in the
 * recipe's turn; with no recipe, by the period that was given, or that its rows show. */
static bool load_column(Source *source, size_t column, Error *error) {
    Recording *file = source->file;
    RotationColumns rotation;
    if (!load_recorded(file, column, error) || (curve_rotation(source->curve, column, &rotation) &&
                                                !load_recorded(file, rotation.at[0], error))) {
        return false;
    }
    double *period = &source->curve->periods[column];
    double near = file->values[column][0];
    if (source->beside) {
        int own = find_name(curve_column_names(source->beside), file->columns.items[column]);
        *period = own < 0 ? 0 : curve_period(source->beside, (size_t)own);
        near = *period > 0 ? curve_value(source->beside, (size_t)own, fmax(0, file->times[0])) : 0;
    } else if (*period == 0) {
        *period = wrap_of_column(file, column, source->wrap);
    }
    unwrap_column(file, column, *period, near);
    return true;
}

/* Gives a recorded rotation the column that a recipe has for its angle. */
static bool add_angle(const Request *request, Recording **recording, Error *error) {
    bool is_wanted = request->columns.count == 0;
    for (size_t i = 0; i < request->columns.count; i++) {
        const char *name = request->columns.items[i];
        is_wanted = is_wanted || rotation_component(name) >= 0 || same_name(name, ANGLE_COLUMN);
    }
    Words names = (*recording)->columns.words;
    int first = find_name(names, "qx");
    RotationColumns columns;
    if (!is_wanted || first < 0 || find_name(names, ANGLE_COLUMN) >= 0 ||
        !recorded_rotation(*recording, (size_t)first, &columns)) {
        return true;
    }
    if (!load_recorded(*recording, (size_t)first, error)) {
        return false;
    }
    double rest[4];
    resting_rotation(curve_of_recording(*recording), columns, rest);
    *recording = with_angle(*recording, columns, rest);
    return true;
}

static bool open_rows(const Request *request, ColumnSet defaults, Source *source, Error *error) {
    if ((defaults != MAIN_COLUMNS && !add_angle(request, &source->file, error)) ||
        !select_recorded(request, source->file, &source->columns, error)) {
        return false;
    }
    source->name = source->file->name;
    source->all = recording_columns(source->file);
    source->curve = curve_of_recording(source->file);
    source->curve->periods = allocate(source->file->columns.count, sizeof(double));
    source->description.sweep.count = 1;
    for (size_t i = 0; i < source->columns.names.count; i++) {
        if (!load_column(source, source->columns.indexes[i], error)) {
            return false;
        }
    }
    return true;
}

bool source_of_recording(const Request *request, Recording *recording, const Scenario *beside,
                         Source *source, Error *error) {
    *source = (Source){.file = recording, .wrap = NAN};
    source->beside = beside ? curve_of_scenario(beside) : NULL;
    return open_rows(request, NO_VELOCITIES, source, error);
}

bool source_of_file(const Request *request, size_t index, double wrap, ColumnSet defaults,
                    Source *source, Error *error) {
    *source = (Source){.wrap = wrap};
    return read_named_recording(request, index, &source->file, error) &&
           crop_to_window(request, source->file, error) &&
           open_rows(request, defaults, source, error);
}

static bool open_file(Request request, ColumnSet defaults, Source *source, Error *error) {
    double wrap = NAN;
    return take_wrap(&request, &wrap, error) &&
           source_of_file(&request, 0, wrap, defaults, source, error) &&
           (request.words.count == 1 ||
            FAIL(error, "%s: give one recording, and after it at most a wrap, such as wrap=360",
                 quoted(request.words.items[1])));
}

/* An inexact run exists only at its frames. */
static bool record_frames(Source *source, Error *error) {
    const Method *method = source->stepping.methods[0];
    const Timing *timing = source->stepping.timings;
    double failed_at = 0;
    if (source->scenario.duration * timing->fps > MAX_KEPT_FRAMES) {
        return FAIL(error, "an inexact run is kept whole here, and this is over the limit of 1e7 "
                           "frames; lower --fps or shorten --duration");
    }
    warn_of_slow_frames(&source->stepping, &source->scenario);
    source->curve = curve_of_frames(&source->scenario, method, timing, &failed_at);
    if (!source->curve) {
        report_blow_up(method, timing, failed_at, error);
        return false;
    }
    size_t count = source->scenario.recipe->column_count;
    source->curve->periods = allocate(count, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        source->curve->periods[i] = column_period(&source->scenario.settings, i);
    }
    return true;
}

static bool make_curve(Source *source, Error *error) {
    if (source->stepping.polls || source->stepping.methods[0]->kind != METHOD_EXACT) {
        return record_frames(source, error);
    }
    source->curve = curve_of_scenario(&source->scenario);
    return true;
}

bool source_go_to_run(Source *source, size_t index, Error *error) {
    return build_run(&source->description, index, &source->scenario, error) &&
           check_stepping(&source->stepping, &source->scenario, error) && make_curve(source, error);
}

bool source_open(const Request *request, ColumnSet defaults, Source *source, Error *error) {
    *source = (Source){0};
    if (!named_recipe(request)) {
        return open_file(*request, defaults, source, error);
    }
    if (!describe_run(request, &source->description, error) ||
        !build_run(&source->description, 0, &source->scenario, error) ||
        !read_one_stepping(request, &source->scenario, &source->stepping, error)) {
        return false;
    }
    source->name = source->scenario.recipe->name;
    source->all = scenario_columns(&source->scenario, NAMED_COLUMNS);
    return select_columns(request, &source->scenario, defaults, &source->columns, error) &&
           make_curve(source, error);
}

bool source_column(Source *source, const char *name, size_t *column, Error *error) {
    size_t position = 0;
    if (!require_column(source->all, name ? name : source->columns.names.items[0], &position,
                        error)) {
        return false;
    }
    *column = source->all.indexes[position];
    return !source->file || load_column(source, *column, error);
}

bool source_judder(Source *source, const char *name, Finding *finding, Error *error) {
    Words names = source->all.names.words;
    int gap = source->file || source->scenario.recipe->follower
                  ? find_selected(source->all, gap_column_name(name))
                  : -1;
    int target = source->file && gap < 0 ? find_selected(source->all, format("to-%s", name)) : -1;
    if (gap < 0 && target < 0) {
        *finding =
            (Finding){NAN, source->file ? "it has no gap- or to- column" : "it follows no target"};
        return true;
    }
    size_t column = 0;
    size_t own = 0;
    if (!source_column(source, names.items[gap < 0 ? target : gap], &column, error) ||
        !source_column(source, name, &own, error)) {
        return false;
    }
    RotationColumns from;
    RotationColumns to;
    if (gap < 0 && recorded_rotation(source->file, own, &from)) {
        int axis = 0;
        while (from.at[axis] != own) {
            axis++;
        }
        *finding = axis == 3 ? (Finding){NAN, "a gap has only x, y and z"}
                   : recorded_rotation(source->file, column, &to)
                       ? rotation_judder(source->curve, from, to, axis)
                       : (Finding){NAN, "its target lacks one of its four columns"};
        return true;
    }
    *finding =
        measure_judder(source->curve, column, gap < 0 ? (int)own : -1, source->stepping.timings);
    return true;
}
