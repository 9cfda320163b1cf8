#include "sim/rotation.h"

#include "base/names.h"
#include "motion/quaternion.h"

#include <ctype.h>
#include <string.h>

static const char axes[] = "xyzw";

int rotation_component(const char *name) {
    size_t size = strlen(name);
    if (size < 2 || tolower((unsigned char)name[size - 2]) != 'q' ||
        (size > 2 && !strchr("-_.", name[size - 3]))) {
        return -1;
    }
    const char *axis = strchr(axes, tolower((unsigned char)name[size - 1]));
    return axis ? (int)(axis - axes) : -1;
}

const char *component_name(const char *name, int component) {
    return format("%.*s%c", (int)strlen(name) - 1, name, axes[component]);
}

const char *rotation_name(const char *name) {
    return format("%s..%sw", component_name(name, 0), rotation_component(name) >= 0 ? "q" : "");
}

/* As rot.x is. That is a quaternion's only beside a w; three of them are angles. */
static bool is_axis_of_rotation(const char *name) {
    static const char *const stems[] = {"rot", "rotation", "quat", "quaternion", "orientation"};
    size_t size = strlen(name);
    if (size < 2 || !strchr(axes, tolower((unsigned char)name[size - 1]))) {
        return false;
    }
    MemoryMark mark = memory_mark();
    const char *stem = copy_text(name, size - 1 - (strchr("-_.", name[size - 2]) != NULL));
    bool is_axis = false;
    for (size_t i = 0; i < COUNT(stems); i++) {
        is_axis = is_axis || ends_with(stem, stems[i]);
    }
    memory_release(mark);
    return is_axis;
}

bool recorded_rotation(const Recording *recording, size_t column, RotationColumns *columns) {
    const char *name = recording->columns.items[column];
    bool whole = rotation_component(name) >= 0 || is_axis_of_rotation(name);
    for (int i = 0; whole && i < 4; i++) {
        int found = find_name(recording->columns.words, component_name(name, i));
        columns->at[i] = (size_t)found;
        whole = found >= 0;
    }
    return whole;
}

bool recipe_rotation(const Recipe *recipe, size_t column, RotationColumns *columns) {
    size_t first = first_measured(recipe->columns, column);
    *columns = (RotationColumns){{first, first + 1, first + 2, first + 3}};
    return recipe->columns[column].group.kind == &kind_rotation;
}

void rotation_in_row(const Recording *recording, RotationColumns columns, size_t row,
                     double *rotation) {
    for (int i = 0; i < 4; i++) {
        rotation[i] = recording->values[columns.at[i]][row];
    }
}

void rotation_at(Curve *curve, RotationColumns columns, double time, double *rotation) {
    for (int i = 0; i < 4; i++) {
        rotation[i] = curve_value(curve, columns.at[i], time);
    }
}

/* Adding 0 keeps a zero from turning into -0. */
static void divide_row(const Recording *recording, RotationColumns columns, size_t row,
                       double divisor) {
    for (int i = 0; i < 4; i++) {
        double *value = &recording->values[columns.at[i]][row];
        *value = *value / divisor + 0.0;
    }
}

bool align_rotation(const Recording *recording, RotationColumns columns, const double *start,
                    Error *error) {
    double before[4];
    copy_vector(before, start, 4);
    for (size_t row = 0; row < recording->count; row++) {
        double rotation[4];
        rotation_in_row(recording, columns, row, rotation);
        double size = length(rotation, 4);
        if (!(size > 0)) {
            return FAIL(error, "%s: %s has no length, so it is no rotation; no turn is 0,0,0,1",
                        table_place(&recording->table, recording->skipped + row),
                        rotation_name(recording->columns.items[columns.at[0]]));
        }
        divide_row(recording, columns, row, dot(rotation, before, 4) < 0 ? -size : size);
        rotation_in_row(recording, columns, row, before);
    }
    return true;
}

bool load_recorded(Recording *recording, size_t column, Error *error) {
    RotationColumns columns;
    if (recording->values[column] || !recorded_rotation(recording, column, &columns)) {
        return recording_load(recording, column, error);
    }
    for (int i = 0; i < 4; i++) {
        if (!recording_load(recording, columns.at[i], error)) {
            return false;
        }
    }
    /* At half a turn w is 0, and the small parts choose the sign in place of rounding. */
    return align_rotation(recording, columns, (const double[]){4e-6, 2e-6, 1e-6, 1}, error);
}

void start_near(Recording *recording, RotationColumns columns, const double *rotation) {
    double first[4];
    rotation_in_row(recording, columns, 0, first);
    for (size_t row = 0; dot(first, rotation, 4) < 0 && row < recording->count; row++) {
        divide_row(recording, columns, row, -1);
    }
}

void spread_add(Spread *spread, const double *rotation) {
    if (!spread->started) {
        copy_vector(spread->ends[0], rotation, 4);
        copy_vector(spread->ends[1], rotation, 4);
        spread->started = true;
    }
    double angles[] = {kind_rotation.distance(rotation, spread->ends[0]),
                       kind_rotation.distance(rotation, spread->ends[1])};
    bool farther = angles[1] > angles[0];
    /* A still rotation can differ from itself by rounding, which is no motion. */
    if (angles[farther] > fmax(spread->angle, 1e-14)) {
        spread->angle = angles[farther];
        copy_vector(spread->ends[!farther], rotation, 4);
    }
}

double recorded_range(const Recording *recording, size_t column) {
    RotationColumns columns;
    if (!recorded_rotation(recording, column, &columns)) {
        Extent extent = extent_of(recording->values[column], recording->count);
        return extent.high - extent.low;
    }
    Spread spread = {0};
    for (size_t row = 0; row < recording->count; row++) {
        double rotation[4];
        rotation_in_row(recording, columns, row, rotation);
        spread_add(&spread, rotation);
    }
    return spread.angle;
}

static double try_time(Approach *approach, double time, double *rotation) {
    approach->read(approach->motion, time, rotation);
    double angle = kind_rotation.distance(rotation, approach->wanted);
    if (angle < approach->angle) {
        approach->angle = angle;
        approach->time = time;
    }
    return angle;
}

/* Where `wanted` lies along the turn from one rotation to another: 0 at the first, 1 at the second.
 * NaN if they are the same. */
static double share_along(const double *first, const double *second, const double *wanted) {
    double turn[4];
    double whole[3];
    double part[3];
    kind_rotation.subtract(second, first, turn);
    quaternion_log(whole, turn);
    kind_rotation.subtract(wanted, first, turn);
    quaternion_log(part, turn);
    return dot(part, whole, 3) / dot(whole, whole, 3);
}

/* The secant method, which takes a few steps where the motion turns steadily. */
static void approach_by_secants(Approach *approach, double from, double to) {
    enum { STEPS = 8 };
    double times[] = {from, to};
    double rotations[2][4];
    try_time(approach, from, rotations[0]);
    try_time(approach, to, rotations[1]);
    for (int i = 0; i < STEPS && approach->angle > approach->enough; i++) {
        double share = share_along(rotations[0], rotations[1], approach->wanted);
        double time = fmin(fmax(times[0] + share * (times[1] - times[0]), from), to);
        if (isnan(share) || time == times[0] || time == times[1]) {
            return;
        }
        int farther = share < 0.5;
        try_time(approach, times[farther] = time, rotations[farther]);
    }
}

/* A golden-section search is slow but sure. It is skipped if the stretch moves too little to beat
 * the nearest so far. */
static void approach_by_sections(Approach *approach, double from, double to) {
    enum { CUTS = 52 }; /* which leave 1e-11 of the stretch */
    const double kept = 0.6180339887498949;
    double start[4];
    double inner[4];
    double end[4];
    double at_ends = fmin(try_time(approach, from, start), try_time(approach, to, end));
    double best = from + kept * (to - from);
    double least = try_time(approach, best, inner);
    double travel = kind_rotation.distance(start, inner) + kind_rotation.distance(inner, end);
    for (int i = 0; i < CUTS && approach->angle > fmax(at_ends - travel, approach->enough); i++) {
        double time = best + (1 - kept) * (from - best); /* `from` is the farther end */
        double angle = try_time(approach, time, inner);
        if (angle < least) {
            to = best;
            best = time;
            least = angle;
        } else {
            from = to;
            to = time;
        }
    }
}

void approach_over(Approach *approach, double from, double to) {
    if (from == to) {
        try_time(approach, from, (double[4]){0});
        return;
    }
    approach_by_secants(approach, from, to);
    if (approach->angle > approach->enough) {
        approach_by_sections(approach, from, to);
    }
}

typedef struct {
    Curve *curve;
    RotationColumns columns;
} Turning;

static void read_turning(void *motion, double time, double *rotation) {
    const Turning *turning = motion;
    rotation_at(turning->curve, turning->columns, time, rotation);
}

double nearest_angle(Curve *curve, RotationColumns columns, double time, double tolerance,
                     const double *wanted, double enough) {
    Turning turning = {curve, columns};
    Approach approach = {read_turning, &turning, wanted, enough, .angle = INFINITY};
    double until = time + tolerance;
    approach_over(&approach, time, time);
    for (int is_sure = 0; is_sure <= 1; is_sure++) {
        for (double at = fmax(0, time - tolerance); at < until && approach.angle > enough;) {
            bool corner = false;
            double end = curve->recording ? curve_span(curve, columns.at[0], at, until).end.time
                                          : curve_next_stop(curve, at, until, &corner);
            (is_sure ? approach_by_sections : approach_by_secants)(&approach, at, end);
            at = end;
        }
    }
    return approach.angle;
}
