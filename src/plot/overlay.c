#include "plot/overlay.h"

#include "base/names.h"
#include "measure/metrics.h"
#include "measure/rotation.h"
#include "motion/quaternion.h"
#include "sim/wrap.h"

#include <math.h>

size_t overlay_column(const Recording *recording, const char *name) {
    return (size_t)find_name(recording->columns.words, name);
}

/* The name of a column of the rotation that is drawn, or whose angle is asked for; or null. */
static const char *drawn_rotation(const Request *request, const Recording *recording) {
    bool takes_any = request->columns.count == 0 || find_name(request->columns, ANGLE_COLUMN) >= 0;
    const char *found = NULL;
    RotationColumns rotation;
    for (size_t i = 0; i < recording->columns.count; i++) {
        const char *name = recording->columns.items[i];
        if ((takes_any || find_name(request->columns, name) >= 0) &&
            (!found || same_name(name, "qx")) && recorded_rotation(recording, i, &rotation)) {
            found = name;
        }
    }
    return found;
}

/* Each angle leads to one rotation: the last of the recording that ends latest. */
static bool add_angles(const Request *request, Overlay *overlay, Error *error) {
    const char *name = drawn_rotation(request, *overlay->items);
    RotationColumns *rotations = allocate(overlay->count, sizeof *rotations);
    double rest[4];
    double end = -INFINITY;
    for (size_t i = 0; name && i < overlay->count; i++) {
        Recording *own = overlay->items[i];
        if (!require_rotation(own, name, &rotations[i], error)) {
            return false;
        }
        if (own->times[own->count - 1] > end + SETTLE_INSTANT) {
            end = own->times[own->count - 1];
            resting_rotation(curve_of_recording(own), rotations[i], rest);
        }
    }
    for (size_t i = 0; name && i < overlay->count; i++) {
        if (find_name(overlay->items[i]->columns.words, ANGLE_COLUMN) < 0) {
            overlay->items[i] = with_angle(overlay->items[i], rotations[i], rest);
        }
    }
    return true;
}

/* The rows of two recordings at the first time that both have begun. */
typedef struct {
    size_t own, other;
} Meeting;

static Meeting first_meeting(const Recording *own, const Recording *other) {
    double time = fmax(*own->times, *other->times);
    return (Meeting){recording_row_at(own, time), recording_row_at(other, time)};
}

/* Unwraps a column, in the turn where one of its rows is nearest to `near`. */
static void unwrap_near(const Recording *recording, size_t column, double period, size_t row,
                        double near) {
    const double *values = recording->values[column];
    unwrap_column(recording, column, period, *values);
    unwrap_column(recording, column, period,
                  *values + nearest_turn(values[row], near, period) - values[row]);
}

/* One recording that wraps shows that the column is an angle in all. Returns its period. */
static double align_angle(const Overlay *overlay, const char *name, double wrap) {
    double period = 0;
    for (size_t i = 0; i < overlay->count && period == 0; i++) {
        period = wrap_of_column(overlay->items[i], overlay_column(overlay->items[i], name), wrap);
    }
    const Recording *first = *overlay->items;
    const double *firsts = first->values[overlay_column(first, name)];
    for (size_t i = 0; i < overlay->count && period > 0; i++) {
        const Recording *own = overlay->items[i];
        Meeting rows = first_meeting(own, first);
        unwrap_near(own, overlay_column(own, name), period, rows.own, firsts[rows.other]);
    }
    return period;
}

/* A target, such as to-yaw, ends in the turn of the angle that follows it. */
static void align_target(const Overlay *overlay, const char *name, double period) {
    const char *target = format("to-%s", name);
    for (size_t i = 0; i < overlay->count && find_selected(overlay->columns, target) >= 0; i++) {
        const Recording *own = overlay->items[i];
        size_t last = own->count - 1;
        unwrap_near(own, overlay_column(own, target), period, last,
                    own->values[overlay_column(own, name)][last]);
    }
}

static void align_signs(const Overlay *overlay, const char *name, RotationColumns firsts) {
    for (size_t i = 1; i < overlay->count; i++) {
        Recording *own = overlay->items[i];
        RotationColumns columns;
        if (!recorded_rotation(own, overlay_column(own, name), &columns)) {
            continue;
        }
        Meeting rows = first_meeting(own, *overlay->items);
        double rotation[4];
        double wanted[4];
        double start[4];
        rotation_in_row(own, columns, rows.own, rotation);
        rotation_in_row(*overlay->items, firsts, rows.other, wanted);
        rotation_in_row(own, columns, 0, start);
        scale_vector(start, start, 4, dot(rotation, wanted, 4) < 0 ? -1 : 1);
        start_near(own, columns, start);
    }
}

bool overlay_load(const Request *request, double wrap, Overlay *overlay, Error *error) {
    if (!add_angles(request, overlay, error) ||
        !select_recorded(request, *overlay->items, &overlay->columns, error)) {
        return false;
    }
    Words names = overlay->columns.names.words;
    for (size_t i = 1; i < overlay->count; i++) {
        const size_t *unused = NULL;
        if (!load_columns(overlay->items[i], names, &unused, error)) {
            return false;
        }
    }
    double *periods = allocate(names.count, sizeof *periods);
    for (size_t i = 0; i < names.count; i++) {
        RotationColumns rotation;
        if (recorded_rotation(*overlay->items, overlay->columns.indexes[i], &rotation)) {
            align_signs(overlay, names.items[i], rotation);
        } else {
            periods[i] = align_angle(overlay, names.items[i], wrap);
        }
    }
    for (size_t i = 0; i < names.count; i++) {
        if (periods[i] > 0) {
            align_target(overlay, names.items[i], periods[i]);
        }
    }
    return true;
}
