#include "lut/rotation.h"

#include "base/names.h"
#include "motion/quaternion.h"
#include "sim/rotation.h"

enum { RANGE_PROBES = 1024 };

static RotationColumns columns_of(const BakeOptions *options, const Baked *baked,
                                  Placement *const *rotation) {
    RotationColumns columns;
    for (int i = 0; i < 4; i++) {
        columns.at[i] = options->columns[rotation[i] - baked->curves];
    }
    return columns;
}

/* The four placements whose x is the column of this name, or null. */
static Placement **rotation_from(const Baked *baked, const char *name) {
    if (!ends_with(name, "qx")) {
        return NULL;
    }
    Placement **rotation = (Placement **)allocate(4, sizeof(Placement *));
    for (int i = 0; i < 4; i++) {
        int found = find_name(baked->columns, component_name(name, i));
        if (found < 0) {
            return NULL;
        }
        rotation[i] = &baked->curves[found];
    }
    return rotation;
}

bool find_rotations(const BakeOptions *options, const Baked *baked, Error *error) {
    for (size_t column = 0; column < baked->columns.count; column++) {
        Placement **rotation = rotation_from(baked, baked->columns.items[column]);
        if (!rotation) {
            continue;
        }
        if (options->normalizes) {
            return FAIL(error, "--normalize would scale a rotation's components apart; leave it "
                               "out, or choose fewer than all four with --columns");
        }
        /* Columns with a name such as rotqx were loaded as plain numbers. */
        const Recording *recording = options->curve->recording;
        const double any_sign[4] = {0};
        if (recording &&
            !align_rotation(recording, columns_of(options, baked, rotation), any_sign, error)) {
            return false;
        }
        for (int i = 0; i < 4; i++) {
            rotation[i]->rotation = rotation;
        }
    }
    return true;
}

/* The probes are offset by the golden ratio, so that they cannot all fall on the same phase of a
 * cycle. A recording is read at its rows. */
double rotation_range(const BakeOptions *options, const Baked *baked, Placement *const *rotation) {
    Curve *curve = options->curve;
    size_t probes = curve->recording ? curve->recording->count : RANGE_PROBES + 1;
    double first[4];
    double range = 0;
    for (size_t k = 0; k < probes; k++) {
        double share = ((double)k + fmod((double)k * 0.6180339887, 1)) / RANGE_PROBES;
        double time = curve->recording ? curve->recording->times[k]
                                       : curve->start + share * share * baked->seconds;
        double q[4];
        rotation_at(curve, columns_of(options, baked, rotation),
                    fmin(fmax(time, curve->start), curve->end), q);
        if (k == 0) {
            copy_vector(first, q, 4);
        }
        range = fmax(range, kind_rotation.distance(first, q));
    }
    return range;
}

double close_rotation(Placement *const *rotation) {
    double last[4];
    double closing[4];
    for (int i = 0; i < 4; i++) {
        const Shape *shape = &rotation[i]->shape;
        last[i] = curve_value(shape->curve, shape->column, shape->curve->end);
        closing[i] = shape->closing;
    }
    for (int i = 0; i < 4 && dot(last, closing, 4) < 0; i++) {
        rotation[i]->shape.closing = 0 - closing[i];
    }
    return kind_rotation.distance(last, closing);
}
