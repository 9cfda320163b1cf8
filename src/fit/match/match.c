#include "fit/match/match.h"

#include "measure/walk.h"
#include "motion/quaternion.h"

#define ALIAS_PENALTY                                                                              \
    10 /* the error, as a share of the range, that turning twice too often costs */
#define ALIAS_MARGIN 0.01 /* how far past one turn a row the penalty may leave it */

enum { TURNS_SEEN = 6, MOST_SPANS = 1000 }; /* in a look at the start of a curve */

static size_t lead_in_index(const Match *match) {
    size_t index = 0;
    while (index < match->model.problem.count && match->model.slots[index].field) {
        index++;
    }
    return index;
}

Unknown *lead_in_unknown(Match *match) {
    Problem *problem = &match->model.problem;
    size_t index = lead_in_index(match);
    return index < problem->count ? &problem->unknowns[index] : NULL;
}

double lead_in_of(const Match *match, const double *values) {
    const Problem *problem = &match->model.problem;
    size_t index = lead_in_index(match);
    return index == problem->count ? match->lead_in
           : values                ? values[index]
                                   : problem->unknowns[index].value;
}

void choose_sample(Match *match, size_t most, bool searching) {
    const Rows *rows = match->rows;
    size_t count = rows->recording->count;
    match->sample = allocate(count, sizeof(size_t));
    match->sample_count = 0;
    for (size_t row = 0; row < count; row++) {
        bool active = searching && row >= rows->first_active && row <= rows->last_active;
        double share = (double)most / (double)(active ? rows->last_active - rows->first_active + 1
                                               : searching ? 4 * count
                                                           : count);
        double golden = (double)row * 0.6180339887498949;
        if (golden - floor(golden) < share) {
            match->sample[match->sample_count++] = row;
        }
    }
}

/* The rate at which the curve turns round, as a multiple of the rate of the rows. */
static double turns_per_row(const Rows *rows, Curve *curve, double lead_in) {
    const Recording *recording = rows->recording;
    size_t first = rows->first_active;
    double spacing = (recording->times[rows->last_active] - recording->times[first]) /
                     (double)(rows->last_active - first);
    Walk walk = walk_start(curve, rows->lead->column, fmax(0, recording->times[0] - lead_in),
                           fmax(0, recording->times[recording->count - 1] - lead_in));
    double turns[TURNS_SEEN];
    size_t count = 0;
    for (Span span; count < TURNS_SEEN && walk.spans < MOST_SPANS && walk_next(&walk, &span);) {
        turns[count] = span.end.time;
        count += walk.has_pending;
    }
    return count > 2 ? (double)(count - 1) * spacing / (turns[count - 1] - turns[0]) : 0;
}

bool is_alias(Match *match) {
    Error error;
    Curve *curve = model_curve(&match->model, NULL, &error);
    return curve && turns_per_row(match->rows, curve, lead_in_of(match, NULL)) > 1 + ALIAS_MARGIN;
}

double last_turn(Match *match) {
    Error error;
    Curve *curve = model_curve(&match->model, NULL, &error);
    double lead_in = lead_in_of(match, NULL);
    double turn = NAN;
    if (curve) {
        Walk walk = walk_start(curve, match->rows->lead->column, 0,
                               match->rows->recording->times[0] - lead_in);
        for (Span span; walk_next(&walk, &span);) {
            turn = walk.has_pending ? lead_in + span.end.time : turn;
        }
    }
    return turn;
}

void read_model(Curve *curve, double lead_in, double time, double *values) {
    curve->scenario->recipe->read(curve_state(curve, time > lead_in ? time - lead_in : 0), values);
}

/* Four residuals: twice the rotation vector between the two, and a 0. Their mean square is then the
 * square of the angle between them, as a share of the range. */
static void rotation_residuals(const Paired *first, size_t row, const double *found,
                               double *residuals) {
    double recorded[4];
    paired_rotation(first, row, recorded);
    kind_rotation.subtract(found, recorded, residuals);
    quaternion_log(residuals, residuals);
    scale_vector(residuals, residuals, 3, 2 / first->range);
    residuals[3] = 0;
}

void row_residuals(const Rows *rows, size_t count, size_t row, const double *values,
                   double *residuals) {
    for (size_t i = 0; i < count; i++) {
        const Paired *column = &rows->columns[i];
        if (column->width == 4) {
            rotation_residuals(column, row, values + column->column, residuals + i);
        } else if (column->width == 1) {
            residuals[i] = (values[column->column] - column->values[row]) / column->range;
        }
    }
}

/* A switch gives the solver no slope to follow, only cliffs, so it is left out if it can be. */
static void drop_unheeded(const Match *match, double *residuals) {
    const Paired *columns = match->rows->columns;
    bool has_other = false;
    for (size_t i = 0; i < match->fitted; i++) {
        has_other = has_other || !columns[i].is_switch;
    }
    for (size_t i = 0; has_other && i < match->fitted; i++) {
        bool is_dropped =
            columns[i].is_switch || (match->heeds_only_guides && columns[i].use == USE_MAIN);
        for (size_t k = 0; is_dropped && k < match->sample_count; k++) {
            residuals[k * match->fitted + i] = 0;
        }
    }
}

static bool find_residuals(Problem *problem, const double *values, double *residuals) {
    Match *match = problem->owner;
    const Rows *rows = match->rows;
    double lead_in = lead_in_of(match, values);
    Error error;
    Curve *curve = model_curve(&match->model, values, &error);
    if (!curve) {
        return false;
    }
    for (size_t k = 0; k < match->sample_count; k++) {
        double read[MAX_COLUMNS];
        read_model(curve, lead_in, rows->recording->times[match->sample[k]], read);
        row_residuals(rows, match->fitted, match->sample[k], read, residuals + k * match->fitted);
    }
    drop_unheeded(match, residuals);
    /* A slope, unlike a wall, lets the solver slide along the fastest motion that is allowed. */
    double excess = match->rejects_aliases ? turns_per_row(rows, curve, lead_in) - 1 : 0;
    residuals[problem->residual_count - 1] =
        fmax(0, excess) * ALIAS_PENALTY * sqrt((double)problem->residual_count);
    model_charge(&match->model, curve);
    return true;
}

Problem *match_problem(Match *match, double budget) {
    Problem *problem = &match->model.problem;
    problem->owner = match;
    problem->residuals = find_residuals;
    problem->residual_count = match->sample_count * match->fitted + 1;
    problem->cost = 0;
    problem->budget = budget;
    problem->good_enough = 1e-16;
    problem->least_gain = SEARCHING_GAIN;
    return problem;
}

/* Chooses a trial's lead-in so that its motion begins when the recording's does. */
static void align_onset(Problem *problem, double *values) {
    Match *match = problem->owner;
    const Rows *rows = match->rows;
    Error error;
    Curve *curve = model_curve(&match->model, values, &error);
    if (!curve) {
        return;
    }
    Walk walk = walk_start(curve, rows->lead->column, 0, curve->end);
    double start = curve_value(curve, walk.column, 0);
    double onset = curve->end;
    for (Span span; onset == curve->end && walk.spans < MOST_SPANS && walk_next(&walk, &span);) {
        double sign = span.end.value > start ? 1 : -1;
        if (fabs(span.end.value - start) >= ONSET * rows->excursion) {
            onset = walk_reach(&walk, span, start + sign * ONSET * rows->excursion, sign);
        }
    }
    values[lead_in_index(match)] = fmax(rows->onset_time - onset, lead_in_unknown(match)->least);
    model_charge(&match->model, curve);
}

void free_lead_in(Match *match) {
    const Rows *rows = match->rows;
    const double *times = rows->recording->times;
    double earliest = match->lead_in;
    double scale = times[rows->last_active] - times[rows->first_active] + 1e-6;
    model_add_unknown(&match->model, (Slot){NULL, 0},
                      (Unknown){earliest, earliest, times[rows->recording->count - 1], earliest,
                                .high = earliest + scale});
    match->model.problem.complete = align_onset;
}
