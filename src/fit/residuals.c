#include "fit/residuals.h"

#include "measure/walk.h"
#include "motion/quaternion.h"
#include "sim/rotation.h"

#include <math.h>

enum { OPENING_ROWS = 8 };

/* Model and recording are lined up where they have come this share of the way. */
#define ONSET 0.3

double final_value(const Match *match, size_t column) {
    size_t tail = match->recording->count / 10 + 1;
    double sum = 0;
    for (size_t row = match->recording->count - tail; row < match->recording->count; row++) {
        sum += match->values[column][row];
    }
    return sum / (double)tail;
}

static double range_of(const Match *match, size_t column) {
    Extent extent = extent_of(match->values[column], match->recording->count);
    return extent.high - extent.low;
}

/* Whether a rotation starts at this one of the match's columns. It then has the next three too. */
static bool starts_rotation(const Match *match, size_t column, RotationColumns *columns) {
    return recipe_rotation(match->model->spec.settings.recipe, match->columns[column], columns) &&
           columns->at[0] == match->columns[column];
}

static void recorded_at(const Match *match, size_t column, size_t row, double *rotation) {
    for (size_t i = 0; i < 4; i++) {
        rotation[i] = match->values[column + i][row];
    }
}

static double angle_range_of(const Match *match, size_t column) {
    Spread spread = {0};
    for (size_t row = 0; row < match->recording->count; row++) {
        double rotation[4];
        recorded_at(match, column, row, rotation);
        spread_add(&spread, rotation);
    }
    return spread.angle;
}

void find_range(Match *match) {
    for (size_t i = 0; i < match->column_count; i++) {
        RotationColumns columns;
        bool turns = starts_rotation(match, i, &columns);
        match->range = fmax(match->range, turns ? angle_range_of(match, i) : range_of(match, i));
        i += turns ? 3 : 0;
    }
}

static double lead_in_of(const Fitting *fitting, const double *values) {
    return fitting->lead_in ? values[fitting->lead_in - fitting->match->model->problem.unknowns]
                            : fitting->match->lead_in;
}

double opening_end(const Recording *recording) {
    return recording->times[recording->count > OPENING_ROWS ? OPENING_ROWS : recording->count - 1];
}

bool is_alias(const Fitting *fitting, Curve *curve, double lead_in) {
    const Match *match = fitting->match;
    Walk walk = walk_start(curve, match->columns[fitting->main_column],
                           fmax(0, match->recording->times[0] - lead_in),
                           fmax(0, opening_end(match->recording) - lead_in));
    size_t turns = 0;
    for (Span span; turns <= OPENING_ROWS && walk.spans < 1000 && walk_next(&walk, &span);) {
        turns += walk.has_pending;
    }
    return turns > OPENING_ROWS;
}

/* Four residuals: twice the rotation vector between the two, and a 0. Their mean square is then the
 * square of the angle between them, as a share of the range. */
static void rotation_residuals(const double *found, const double *recorded, double range,
                               double *residuals) {
    kind_rotation.subtract(found, recorded, residuals);
    quaternion_log(residuals, residuals);
    scale_vector(residuals, residuals, 3, 2 / range);
    residuals[3] = 0;
}

bool find_residuals(Problem *problem, const double *values, double *residuals) {
    const Fitting *fitting = problem->owner;
    const Match *match = fitting->match;
    Error error;
    Curve *curve = model_curve(match->model, values, &error);
    if (!curve) {
        return false;
    }
    if (fitting->rejects_aliases && is_alias(fitting, curve, lead_in_of(fitting, values))) {
        model_charge(match->model, curve);
        return false;
    }
    for (size_t k = 0; k < fitting->row_count; k++) {
        size_t row = fitting->rows[k];
        double time = fmax(0, match->recording->times[row] - lead_in_of(fitting, values));
        for (size_t i = 0; i < match->column_count; i++) {
            RotationColumns columns;
            if (starts_rotation(match, i, &columns)) {
                double found[4];
                double recorded[4];
                rotation_at(curve, columns, time, found);
                recorded_at(match, i, row, recorded);
                rotation_residuals(found, recorded, match->range, residuals + i);
                i += 3;
            } else {
                residuals[i] =
                    (curve_value(curve, match->columns[i], time) - match->values[i][row]) /
                    match->range;
            }
        }
        residuals += match->column_count;
    }
    model_charge(match->model, curve);
    return true;
}

void align_onset(Problem *problem, double *values) {
    const Fitting *fitting = problem->owner;
    Error error;
    Curve *curve = model_curve(fitting->match->model, values, &error);
    if (!curve) {
        return;
    }
    Walk walk = walk_start(curve, fitting->match->columns[fitting->main_column], 0, curve->end);
    double start = curve_value(curve, walk.column, 0);
    double onset = curve->end;
    for (Span span; onset == curve->end && walk.spans < 1000 && walk_next(&walk, &span);) {
        double sign = span.end.value > start ? 1 : -1;
        if (fabs(span.end.value - start) >= ONSET * fitting->excursion) {
            onset = walk_reach(&walk, span, start + sign * ONSET * fitting->excursion, sign);
        }
    }
    values[fitting->lead_in - problem->unknowns] =
        fmax(fitting->onset_time - onset, fitting->lead_in->least);
    model_charge(fitting->match->model, curve);
}

void find_activity(Fitting *fitting) {
    const Match *match = fitting->match;
    size_t count = match->recording->count;
    double widest = 0;
    for (size_t i = 0; i < match->column_count; i++) {
        widest = fmax(widest, range_of(match, i));
        fitting->main_column = range_of(match, i) == widest ? i : fitting->main_column;
    }
    const double *values = match->values[fitting->main_column];
    const double *times = match->recording->times;
    double rest = final_value(match, fitting->main_column);
    for (size_t row = 0; row < count; row++) {
        fitting->excursion = fmax(fitting->excursion, fabs(values[row] - values[0]));
        fitting->last_active =
            fabs(values[row] - rest) > 0.05 * widest ? row : fitting->last_active;
    }
    size_t row = 1;
    while (row + 1 < count && fabs(values[row] - values[0]) < ONSET * fitting->excursion) {
        row++;
    }
    double before = fabs(values[row - 1] - values[0]);
    double share = (ONSET * fitting->excursion - before) / (fabs(values[row] - values[0]) - before);
    size_t length = fitting->last_active > row ? fitting->last_active - row : 1;
    fitting->onset_time = times[row - 1] + share * (times[row] - times[row - 1]);
    fitting->first_active = row > length ? row - length : 0;
    fitting->last_active = row + 2 * length < count ? row + 2 * length : count - 1;
}

void choose_rows(Fitting *fitting, size_t most, bool searching) {
    size_t count = fitting->match->recording->count;
    fitting->rows = resize(fitting->rows, count, sizeof(size_t));
    fitting->row_count = 0;
    for (size_t row = 0; row < count; row++) {
        bool active = searching && row >= fitting->first_active && row <= fitting->last_active;
        double share =
            (double)most / (double)(active      ? fitting->last_active - fitting->first_active + 1
                                    : searching ? 4 * count
                                                : count);
        if (fmod((double)row * 0.6180339887498949, 1) < share) {
            fitting->rows[fitting->row_count++] = row;
        }
    }
    fitting->match->model->problem.residual_count =
        fitting->row_count * fitting->match->column_count;
}

void measure_fit(Fitting *fitting) {
    Match *match = fitting->match;
    Problem *problem = &match->model->problem;
    double values[MAX_UNKNOWNS];
    for (size_t i = 0; i < problem->count; i++) {
        values[i] = problem->unknowns[i].value;
    }
    choose_rows(fitting, match->recording->count, false);
    double *residuals = allocate(problem->residual_count, sizeof(double));
    double squares = find_residuals(problem, values, residuals) ? 0 : INFINITY;
    double noise = 0;
    fitting->worst = 0;
    for (size_t i = 0; i < problem->residual_count; i++) {
        double change =
            i < match->column_count ? 0 : residuals[i] - residuals[i - match->column_count];
        squares += residuals[i] * residuals[i];
        fitting->worst = fmax(fitting->worst, fabs(residuals[i]));
        noise += change * change / 2;
    }
    double share = sqrt(squares / (double)problem->residual_count);
    match->rms = share * match->range;
    fitting->squares = squares;
    fitting->is_noise = squares <= 3 * noise;
    match->is_poor = share > 0.1 || (share > 0.005 && !fitting->is_noise);
    match->lead_in = lead_in_of(fitting, values);
}
