#include "compare/recorded.h"

#include "motion/quaternion.h"
#include "sim/rotation.h"

#include <math.h>

enum { STENCIL = 4 }; /* rows to a cubic */

typedef struct {
    double value, uncertainty;
} Estimate;

/* The polynomial through rows first..last, or NaN if two of them share a time. */
static double through_rows(const double *times, const double *values, size_t first, size_t last,
                           double time) {
    double sum = 0;
    for (size_t i = first; i <= last; i++) {
        double term = values[i];
        for (size_t j = first; j <= last; j++) {
            term *= j == i                 ? 1
                    : times[i] == times[j] ? NAN
                                           : (time - times[j]) / (times[i] - times[j]);
        }
        sum += term;
    }
    return sum;
}

/* Takes the cubic through the rows around `time`. Its uncertainty is how far the cubics to either
 * side differ from it, which is little on a smooth curve. At a corner or a jump, one of them is
 * made of rows from the right side alone, so the uncertainty covers the truth. */
static Estimate interpolate(const Recording *recording, const double *values, double time) {
    const double *times = recording->times;
    size_t row = recording_row_at(recording, time + SETTLE_INSTANT);
    if (time - times[row] <= SETTLE_INSTANT || row + 1 == recording->count) {
        return (Estimate){values[row], 0};
    }
    Estimate line = {through_rows(times, values, row, row + 1, time),
                     fabs(values[row + 1] - values[row])};
    if (recording->count <= STENCIL) {
        return line;
    }
    size_t last_start = recording->count - STENCIL;
    size_t centre = row == 0 ? 0 : row - 1 < last_start ? row - 1 : last_start;
    Estimate cubic = {through_rows(times, values, centre, centre + STENCIL - 1, time), 0};
    for (size_t start = row < STENCIL ? 0 : row - STENCIL + 1;
         start <= row + 1 && start <= last_start; start++) {
        double other = through_rows(times, values, start, start + STENCIL - 1, time);
        if (isnan(other)) {
            return line;
        }
        cubic.uncertainty = fmax(cubic.uncertainty, fabs(other - cubic.value));
    }
    /* Near an end, the cubics on one side are missing: compare two more on the other side. */
    if (row == 0 || row + 2 == recording->count) {
        size_t start = row == 0 ? 1 : last_start - 1;
        cubic.uncertainty =
            fmax(cubic.uncertainty,
                 fabs(through_rows(times, values, start, start + STENCIL - 1, time) - cubic.value));
    }
    return isnan(cubic.value) ? line : cubic;
}

/* The distance from `value` to all that the recording does within `tolerance` of `time`. */
static Estimate distance_to(const Recording *recording, const double *values, double time,
                            double tolerance, double value) {
    Estimate here = interpolate(recording, values, time);
    double low = here.value;
    double high = here.value;
    for (int side = -1; tolerance > 0 && side <= 1; side += 2) {
        Estimate edge = interpolate(recording, values, time + side * tolerance);
        low = fmin(low, edge.value);
        high = fmax(high, edge.value);
        here.uncertainty = fmax(here.uncertainty, edge.uncertainty);
    }
    for (size_t row = recording_row_at(recording, time - tolerance) + 1;
         tolerance > 0 && row < recording->count && recording->times[row] <= time + tolerance &&
         (value < low || value > high);
         row++) {
        low = fmin(low, values[row]);
        high = fmax(high, values[row]);
    }
    return (Estimate){fmax(0, fmax(low - value, value - high)), here.uncertainty};
}

typedef struct {
    const Recording *recording;
    RotationColumns columns;
    double uncertainty; /* the greatest so far, as an angle */
} Interpolation;

/* A small change of a unit quaternion turns it by twice the change's length, at most. */
static void interpolate_rotation(void *motion, double time, double *rotation) {
    Interpolation *of = motion;
    double uncertainties[4];
    for (int i = 0; i < 4; i++) {
        Estimate part = interpolate(of->recording, of->recording->values[of->columns.at[i]], time);
        rotation[i] = part.value;
        uncertainties[i] = part.uncertainty;
    }
    of->uncertainty = fmax(of->uncertainty, 2 * length(uncertainties, 4));
}

/* As distance_to, for a rotation. */
static Estimate angle_to(const Recording *recording, RotationColumns columns, double time,
                         double tolerance, const double *rotation) {
    Interpolation motion = {recording, columns, 0};
    Approach approach = {interpolate_rotation, &motion, rotation, .angle = INFINITY};
    double from = time - tolerance;
    double to = time + tolerance;
    approach_over(&approach, time, time);
    if (tolerance == 0) {
        return (Estimate){approach.angle, motion.uncertainty};
    }
    approach_over(&approach, from, from);
    approach_over(&approach, to, to);
    double uncertainty = motion.uncertainty;
    const double *times = recording->times;
    for (size_t row = recording_row_at(recording, from);
         row + 1 < recording->count && times[row] < to && approach.angle > 0; row++) {
        approach_over(&approach, fmax(from, times[row]), fmin(to, times[row + 1]));
    }
    return (Estimate){approach.angle, uncertainty};
}

static size_t compare_pair(Comparison *comparison, size_t slow, size_t fast, size_t column) {
    const Recording *sparse = comparison->runs[slow].recording;
    const Recording *dense = comparison->runs[fast].recording;
    const double *values = sparse->values[comparison->runs[slow].columns[column]];
    const double *others = dense->values[comparison->runs[fast].columns[column]];
    RotationColumns own;
    RotationColumns theirs;
    bool turns = recorded_rotation(sparse, comparison->runs[slow].columns[column], &own) &&
                 recorded_rotation(dense, comparison->runs[fast].columns[column], &theirs);
    Spread spread = {0};
    size_t shared = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t row = 0; row < sparse->count; row++) {
        double time = sparse->times[row];
        bool superseded = row + 1 < sparse->count && sparse->times[row + 1] == time;
        if (superseded || time < dense->times[0] - SETTLE_INSTANT ||
            time > dense->times[dense->count - 1] + SETTLE_INSTANT) {
            continue;
        }
        double rotation[4];
        if (turns) {
            rotation_in_row(sparse, own, row, rotation);
            spread_add(&spread, rotation);
        }
        Estimate gap =
            turns ? angle_to(dense, theirs, time, comparison->time_tolerance, rotation)
                  : distance_to(dense, others, time, comparison->time_tolerance, values[row]);
        worst_update(&comparison->divergences[column],
                     (Worst){gap.value - gap.uncertainty,
                             time,
                             column,
                             {slow < fast ? slow : fast, slow < fast ? fast : slow}});
        worst_update(&comparison->resolutions[column],
                     (Worst){gap.uncertainty, time, .column = column});
        low = fmin(low, values[row]);
        high = fmax(high, values[row]);
        shared++;
    }
    comparison->ranges[column] =
        fmax(comparison->ranges[column], turns ? spread.angle : high - low);
    return shared;
}

bool compare_recordings(Comparison *comparison, Error *error) {
    comparison_reset(comparison);
    for (size_t rank = 0; rank < comparison->run_count; rank++) {
        size_t slow = (size_t)(ranked_run(comparison, rank) - comparison->runs);
        for (size_t later = rank + 1; later < comparison->run_count; later++) {
            size_t fast = (size_t)(ranked_run(comparison, later) - comparison->runs);
            for (size_t i = 0; i < comparison->names.count; i++) {
                if (compare_pair(comparison, slow, fast, i) < 2) {
                    return FAIL(error,
                                "%s and %s do not cover the same times; start both clocks with the "
                                "motion, in one unit (beside a recipe, --lead-in shifts them)",
                                comparison->runs[slow].label, comparison->runs[fast].label);
                }
            }
        }
    }
    return true;
}

void discount_bends(Comparison *comparison, Recording *errors) {
    MemoryMark mark = memory_mark();
    Comparison curved = *comparison;
    Error unused;              /* runs that share no times have no divergence to lessen */
    curved.time_tolerance = 0; /* the errors have had it */
    for (size_t i = 0; i < curved.run_count; i++) {
        curved.runs[i].recording = &errors[i];
        curved.runs[i].columns = comparison->columns;
        for (size_t j = 0; j < curved.names.count; j++) {
            RotationColumns rotation; /* an error that passes half a turn changes its sign */
            if (recorded_rotation(&errors[i], comparison->columns[j], &rotation)) {
                align_rotation(&errors[i], rotation, (double[]){0, 0, 0, 1}, &unused);
            }
        }
    }
    bool compared = compare_recordings(&curved, &unused);
    for (size_t i = 0; compared && i < curved.names.count; i++) {
        Worst straight = comparison->divergences[i];
        const Column *column = &comparison->scenario->recipe->columns[comparison->columns[i]];
        if (!(column->flags & COLUMN_WHOLE) && curved.divergences[i].size < straight.size) {
            comparison->divergences[i] = curved.divergences[i];
            comparison->resolutions[i] = curved.resolutions[i];
            comparison->resolutions[i].size = fmin(curved.resolutions[i].size, straight.size);
        }
    }
    memory_release(mark);
}
