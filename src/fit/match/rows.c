#include "fit/match/rows.h"

#include "base/names.h"
#include "recipe/lookup.h"
#include "request/recordings.h"
#include "sim/wrap.h"

#include <math.h>
#include <string.h>

double final_value(const Rows *rows, const Paired *column) {
    size_t count = rows->recording->count;
    size_t tail = count / 10 + 1;
    double sum = 0;
    for (size_t row = count - tail; row < count; row++) {
        sum += column->values[row];
    }
    return sum / (double)tail;
}

void paired_rotation(const Paired *first, size_t row, double *rotation) {
    for (size_t i = 0; i < 4; i++) {
        rotation[i] = first[i].values[row];
    }
}

static double decade_of(double value) {
    return pow(10, floor(log10(fabs(value))));
}

/* What the largest values were rounded to, going by the most digits that any value has. It is 1 at
 * most, and 0 for more than eight digits. */
static double rounding_step(const double *values, size_t count) {
    double scale = 1;
    double largest = 0;
    for (size_t row = 0; row < count && scale < 1e8;) {
        double digits = values[row] == 0 ? 0 : values[row] / decade_of(values[row]) * scale;
        bool is_whole = fabs(digits - round(digits)) < 1e-6;
        largest = fmax(largest, fabs(values[row]));
        scale *= is_whole ? 1 : 10;
        row += is_whole;
    }
    /* Values that only come up to 1, say, have the step of those below it. */
    return scale < 1e8 && largest > 0 ? fmin(decade_of(largest * (1 - 1e-9)) / scale, 1) : 0;
}

static bool has_two_values(const double *values, size_t count) {
    Extent extent = extent_of(values, count);
    size_t row = 0;
    while (row < count && (values[row] == extent.low || values[row] == extent.high)) {
        row++;
    }
    return row == count && extent.low < extent.high;
}

/* An angle is unwrapped so that it starts in the turn of the start value, if one was given. */
static void unwrap(Rows *rows, const Settings *given, size_t index, Paired *paired) {
    const Recording *recording = rows->recording;
    const Column *column = &rows->recipe->columns[paired->column];
    double period = column_period(given, paired->column);
    if (period == 0 && paired->use == USE_MAIN) {
        period = recorded_period(recording, index);
        rows->period = fmax(rows->period, period);
    }
    const Setting *start =
        column->group.starts ? settings_find(given, find_field(rows->recipe, column->group.starts))
                             : NULL;
    double last = paired->values[recording->count - 1];
    unwrap_column(recording, index, period,
                  start ? value_on_axis(start->value, column->component) : paired->values[0]);
    paired->turned = paired->values[recording->count - 1] - last;
}

static double steepest_slope(const Recording *recording, const double *values) {
    double steepest = 0;
    for (size_t row = 1; row < recording->count; row++) {
        double time = recording->times[row] - recording->times[row - 1];
        steepest = time > 0 ? fmax(steepest, fabs(values[row] - values[row - 1]) / time) : steepest;
    }
    return steepest;
}

/* It takes the numbers to have nine digits, as settle's own do, or the clock six decimals. A
 * rounder clock is more often exact, as at 100 fps, than rounded. */
static double blur_of(const Recording *recording, const Paired *paired) {
    Extent extent = extent_of(paired->values, recording->count);
    double tick =
        fabs(rounding_step(recording->times, recording->count) - 1e-6) < 1e-9 ? 1e-6 : 1e-8;
    return 1e-8 * fmax(fabs(extent.low), fabs(extent.high)) + 2 * tick * paired->steepest;
}

static void pair(Rows *rows, const Settings *given, size_t column, size_t index, Use use) {
    const Recording *recording = rows->recording;
    const double *values = recording->values[index];
    Paired *paired = &rows->columns[rows->count++];
    *paired = (Paired){column, recording->columns.items[index], values, use, .width = 1};
    RotationColumns rotation;
    if (recipe_rotation(rows->recipe, column, &rotation)) {
        paired->width = column == rotation.at[0] ? 4 : 0;
    } else {
        paired->step = rounding_step(values, recording->count);
        paired->is_switch = has_two_values(values, recording->count);
        unwrap(rows, given, index, paired);
    }
    paired->range = paired->own_range = recorded_range(recording, index);
    paired->steepest = steepest_slope(recording, values);
    paired->blur = blur_of(recording, paired);
    int axes = column_axis(&rows->recipe->columns[column]) + 1;
    rows->axes = axes > rows->axes ? axes : rows->axes;
}

/* Any component of a rotation brings in all four, side by side. */
static bool pair_rotation(Recording *recording, const Settings *given, RotationColumns own,
                          Rows *rows, Error *error) {
    RotationColumns recorded;
    if (!require_rotation(recording, rows->recipe->columns[own.at[0]].name, &recorded, error)) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        pair(rows, given, own.at[i], recorded.at[i], USE_MAIN);
    }
    return true;
}

/* By name; a lone column, whatever it is called, may stand for the recipe's first. */
static bool pair_main(const Request *request, Recording *recording, const Settings *given,
                      Rows *rows, Error *error) {
    const Recipe *recipe = rows->recipe;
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
            if (!pair_rotation(recording, given, rotation, rows, error)) {
                return false;
            }
            i = rotation.at[3];
        } else if (found >= 0 && wanted &&
                   !(alone && recipe->dimensions && column_axis(column) > 0)) {
            pair(rows, given, i, picked.indexes[found], USE_MAIN);
        }
    }
    RotationColumns first;
    if (rows->count == 0 && recipe_rotation(recipe, 0, &first)) {
        return pair_rotation(recording, given, first, rows, error);
    }
    if (rows->count == 0 && alone) {
        pair(rows, given, 0, picked.indexes[0], USE_MAIN);
    }
    return rows->count > 0 ||
           FAIL(error,
                "%s: it has %s, but %s has %s; choose one with --columns, or pair them with --map",
                recording->name, listed(picked.names.words, "and"), recipe->name,
                recipe->columns->name);
}

/* The other columns that the recipe would print, where the recording has them too. */
static bool pair_others(Recording *recording, const Settings *given, Use use, Rows *rows,
                        Error *error) {
    const Recipe *recipe = rows->recipe;
    for (size_t i = 0; i < recipe->column_count; i++) {
        const Column *column = &recipe->columns[i];
        int found = find_name(recording->columns.words, column->name);
        bool wanted = found >= 0 && !(column->flags & COLUMN_ON_REQUEST) &&
                      column->group.kind == &kind_number &&
                      (!recipe->dimensions || column_axis(column) < rows->axes) &&
                      (use == USE_WITNESS || !(column->flags & (COLUMN_VELOCITY | COLUMN_WHOLE))) &&
                      recording_has_numbers(recording, (size_t)found);
        for (size_t j = 0; wanted && j < rows->count; j++) {
            wanted =
                rows->columns[j].column != i && !same_name(rows->columns[j].name, column->name);
        }
        if (wanted && !recording_load(recording, (size_t)found, error)) {
            return FAIL(error, "%s (--columns picks those to fit)", error->text);
        }
        if (wanted) {
            pair(rows, given, i, (size_t)found, use);
        }
    }
    return true;
}

static double own_range(const Rows *rows, const Paired *column) {
    Extent extent = extent_of(column->values, rows->recording->count);
    return extent.high - extent.low;
}

/* Columns with one label, such as x and y, have one unit, so their errors count alike. */
static void share_ranges(Rows *rows) {
    const Column *columns = rows->recipe->columns;
    Paired *end = rows->columns + rows->count;
    rows->lead = rows->columns;
    for (Paired *own = rows->columns; own < end; own++) {
        for (const Paired *other = rows->columns; other < end; other++) {
            if (!strcmp(column_label(&columns[own->column]),
                        column_label(&columns[other->column]))) {
                own->range = fmax(own->range, other->range);
                own->blur = fmax(own->blur, other->blur);
            }
        }
        if (own->use == USE_MAIN) {
            rows->range = fmax(rows->range, own->range);
            rows->lead = own_range(rows, own) > own_range(rows, rows->lead) ? own : rows->lead;
        }
    }
    for (Paired *own = rows->columns; own < end; own++) {
        own->range = own->range > 1e-9 * rows->range ? own->range : rows->range;
        own->step = own->range >= 10 * own->step ? own->step : 0; /* a flag is not rounded */
    }
}

static void find_activity(Rows *rows) {
    size_t count = rows->recording->count;
    const double *values = rows->lead->values;
    const double *times = rows->recording->times;
    double rest = final_value(rows, rows->lead);
    double range = own_range(rows, rows->lead);
    size_t last_away = 0;
    for (size_t row = 0; row < count; row++) {
        rows->excursion = fmax(rows->excursion, fabs(values[row] - values[0]));
        last_away = fabs(values[row] - rest) > 0.05 * range ? row : last_away;
    }
    size_t row = 1;
    while (row + 1 < count && fabs(values[row] - values[0]) < ONSET * rows->excursion) {
        row++;
    }
    double before = fabs(values[row - 1] - values[0]);
    double share = (ONSET * rows->excursion - before) / (fabs(values[row] - values[0]) - before);
    size_t length = last_away > row + 4 ? last_away - row : 4;
    rows->onset_time = times[row - 1] + share * (times[row] - times[row - 1]);
    rows->first_active = row > length ? row - length : 0;
    rows->last_active = row + 2 * length < count ? row + 2 * length : count - 1;
}

bool rows_to_fit(const Request *request, const Settings *given, Rows *rows, Error *error) {
    Recording *recording = NULL;
    double fps = 0;
    if (!stated_fps(request, 0, 1, &fps, error) ||
        !read_recording(request, request->against.items[request->against.count - 1], fps,
                        &recording, error) ||
        !recording_crop(recording, -INFINITY, INFINITY, error) ||
        !crop_to_window(request, recording, error)) {
        return false;
    }
    *rows = (Rows){.recording = recording, .recipe = given->recipe};
    if (!pair_main(request, recording, given, rows, error) ||
        (request->columns.count == 0 &&
         (!pair_others(recording, given, USE_GUIDE, rows, error) ||
          !pair_others(recording, given, USE_WITNESS, rows, error)))) {
        return false;
    }
    share_ranges(rows);
    if (rows->range < 1e-30) {
        return FAIL(error, "%s: it never moves, so there is nothing to fit", recording->name);
    }
    find_activity(rows);
    return true;
}
