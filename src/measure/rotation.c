#include "measure/rotation.h"

#include "base/names.h"
#include "motion/quaternion.h"

#define STILL 1e-14       /* rad: a rotation can differ from itself by this much in rounding */
#define SHOWS_AN_AXIS 0.1 /* rad: the axis of a smaller turn may be lost in a log's noise */

bool curve_rotation(const Curve *curve, size_t column, RotationColumns *columns) {
    const Recording *recording = curve->recording;
    const Recipe *recipe = recording ? NULL : curve->scenario->recipe;
    if (same_name(curve_column_name(curve, column), ANGLE_COLUMN)) {
        int first = find_name(curve_column_names(curve), "qx");
        if (first < 0) {
            return false;
        }
        column = (size_t)first;
    }
    return recording ? recorded_rotation(recording, column, columns)
                     : recipe_rotation(recipe, column, columns) &&
                           recipe->columns[column].flags & COLUMN_MAIN;
}

/* Takes `gap` from that of a neighbouring row to that of `rotation`. Rotation vectors that differ
 * by whole turns are one rotation, and of those it takes the nearest, so a spin counts in full. */
static void follow_gap(const double *rotation, const double *rest, double *gap) {
    double turn[4];
    kind_rotation.subtract(rest, rotation, turn);
    quaternion_log(turn, turn);
    double axis[3];
    const double *along = length(turn, 3) > SHOWS_AN_AXIS ? turn : gap;
    scale_vector(axis, along, 3, 1 / fmax(length(along, 3), STILL));
    double turns = round((dot(gap, axis, 3) - dot(turn, axis, 3)) / (2 * SETTLE_PI));
    bool is_still = length(turn, 3) < STILL;
    for (int i = 0; i < 3; i++) {
        gap[i] = (is_still ? 0 : turn[i]) + 2 * SETTLE_PI * turns * axis[i];
    }
}

static Recording *recorded_gap(const Recording *recording, RotationColumns columns,
                               const double *rest) {
    Recording *gaps = allocate(1, sizeof *gaps);
    *gaps = (Recording){recording->name, recording->count, recording->times,
                        .values = allocate(3, sizeof(double *))};
    for (int i = 0; i < 3; i++) {
        gaps->values[i] = allocate(recording->count, sizeof(double));
    }
    double gap[3] = {0};
    for (size_t row = recording->count; row-- > 0;) {
        double rotation[4];
        rotation_in_row(recording, columns, row, rotation);
        follow_gap(rotation, rest, gap);
        for (int i = 0; i < 3; i++) {
            gaps->values[i][row] = gap[i];
        }
    }
    return gaps;
}

Curve *rotation_gap(Curve *curve, RotationColumns columns, const double *rest, size_t *first) {
    if (curve->scenario) {
        *first = (size_t)find_name(curve_column_names(curve), "gap-x");
        return curve;
    }
    Curve *gap = curve_of_recording(recorded_gap(curve->recording, columns, rest));
    gap->end = curve->end;
    gap->last_input = curve->last_input;
    *first = 0;
    return gap;
}

double fastest_turn(const Curve *curve, RotationColumns columns) {
    const Recording *recording = curve->recording;
    double fastest = 0;
    for (size_t row = 1; row < recording->count && recording->times[row] <= curve->end; row++) {
        double before[4];
        double after[4];
        rotation_in_row(recording, columns, row - 1, before);
        rotation_in_row(recording, columns, row, after);
        double angle = kind_rotation.distance(before, after);
        double time = recording->times[row] - recording->times[row - 1];
        fastest = angle < STILL ? fastest : fmax(fastest, angle / time);
    }
    return fastest;
}

Recording *with_angle(const Recording *recording, RotationColumns columns, const double *rest) {
    double *const *gaps = recorded_gap(recording, columns, rest)->values;
    double *angles = allocate(recording->count, sizeof *angles);
    for (size_t row = 0; row < recording->count; row++) {
        angles[row] = length((double[]){gaps[0][row], gaps[1][row], gaps[2][row]}, 3);
    }
    size_t count = recording->columns.count;
    Recording *wider = allocate(1, sizeof *wider);
    *wider = *recording;
    wider->columns = copy_words(recording->columns.words);
    list_add(&wider->columns, ANGLE_COLUMN);
    wider->values = allocate(count + 1, sizeof *wider->values);
    wider->sources = allocate(count + 1, sizeof *wider->sources);
    wider->repeated = allocate(count + 1, sizeof *wider->repeated);
    memcpy(wider->values, recording->values, count * sizeof *wider->values);
    memcpy(wider->sources, recording->sources, count * sizeof *wider->sources);
    memcpy(wider->repeated, recording->repeated, count * sizeof *wider->repeated);
    wider->values[count] = angles;
    wider->sources[count] = recording->sources[columns.at[0]];
    return wider;
}
