#include "measure/source.h"

#include "base/names.h"
#include "measure/judder.h"
#include "request/recordings.h"
#include "sim/stepped.h"

#include <math.h>

static bool open_file(const Request *request, Source *source, Error *error) {
    if (!read_named_recording(request, 0, &source->file, error) ||
        !crop_to_window(request, source->file, error) ||
        !select_recorded(request, source->file, &source->columns, error)) {
        return false;
    }
    source->name = source->file->name;
    source->all = recording_columns(source->file);
    source->curve = curve_of_recording(source->file);
    source->description.sweep.count = 1;
    return request->words.count == 1 || FAIL(error, "%s: give one recording, and nothing after it",
                                             quoted(request->words.items[1]));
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
    }
    return source->curve != NULL;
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
        return open_file(request, source, error);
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
    return !source->file || load_recorded(source->file, *column, error);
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
        int axis = rotation_component(name);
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
