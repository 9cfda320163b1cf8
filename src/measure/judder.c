#include "measure/judder.h"

#include "base/names.h"
#include "motion/quaternion.h"

#include <math.h>

static double middle_jolt(const Judder *judder) {
    const double *s = judder->slopes;
    const double *lengths = judder->lengths;
    double from_before = 2 * s[1] - s[0];
    double from_after = 2 * s[3] - s[4];
    double low = fmin(fmin(s[1], s[3]), fmin(from_before, from_after));
    double high = fmax(fmax(s[1], s[3]), fmax(from_before, from_after));
    /* A step in a short neighbour is a steep slope, which a longer frame must not magnify. */
    return fmax(0, fmax(s[2] - high, low - s[2])) * fmin(lengths[2], fmin(lengths[1], lengths[3]));
}

void judder_add(Judder *judder, double time, double gap) {
    double length = time - judder->time;
    if (judder->rows > 0 && length < SETTLE_INSTANT) {
        return;
    }
    for (size_t i = 0; i + 1 < JOLT_FRAMES; i++) {
        judder->slopes[i] = judder->slopes[i + 1];
        judder->lengths[i] = judder->lengths[i + 1];
    }
    judder->slopes[JOLT_FRAMES - 1] = judder->rows > 0 ? (gap - judder->gap) / length : 0;
    judder->lengths[JOLT_FRAMES - 1] = length;
    judder->time = time;
    judder->gap = gap;
    double jolt = ++judder->rows > JOLT_FRAMES ? middle_jolt(judder) : 0;
    for (size_t i = 0; i < JOLT_RANK && jolt > judder->largest[JOLT_RANK - 1]; i++) {
        double smaller = fmin(jolt, judder->largest[i]);
        judder->largest[i] = fmax(jolt, judder->largest[i]);
        jolt = smaller;
    }
}

double judder_size(const Judder *judder) {
    /* At 60 fps behind 50 steps a second, it takes six frames for each jolt. */
    return judder->rows > JOLT_FRAMES + 6 * JOLT_RANK ? judder->largest[JOLT_RANK - 1] : NAN;
}

const char *gap_column_name(const char *name) {
    name += name[0] == 'q' && name[1] && !name[2]; /* a rotation's qx has its gap in gap-x */
    return same_name(format("%.3s", name), "gap") ? name : format("gap-%s", name);
}

int find_gap_column(Words columns, const char *name) {
    return find_name(columns, gap_column_name(name));
}

static void add_row(Judder *judder, Curve *curve, size_t column, int less, double time) {
    double subtracted = less < 0 ? 0 : curve_value(curve, (size_t)less, time);
    judder_add(judder, time, curve_value(curve, column, time) - subtracted);
}

static Finding finding_of(const Judder *judder) {
    double size = judder_size(judder);
    return (Finding){size, isnan(size) ? "too few frames" : NULL};
}

Finding rotation_judder(const Curve *curve, RotationColumns own, RotationColumns target, int axis) {
    const Recording *recording = curve->recording;
    Judder judder = {0};
    for (size_t row = 0; row < recording->count && recording->times[row] <= curve->end; row++) {
        double from[4];
        double to[4];
        double turn[4];
        rotation_in_row(recording, own, row, from);
        rotation_in_row(recording, target, row, to);
        kind_rotation.subtract(to, from, turn);
        quaternion_log(turn, turn);
        judder_add(&judder, recording->times[row], turn[axis]);
    }
    return finding_of(&judder);
}

Finding measure_judder(Curve *curve, size_t column, int less, const Timing *timing) {
    const Recording *recording = curve->recording;
    Judder judder = {0};
    if (recording) {
        for (size_t row = 0; row < recording->count && recording->times[row] <= curve->end; row++) {
            add_row(&judder, curve, column, less, recording->times[row]);
        }
    } else {
        Frames frames = frames_start(timing, curve->end);
        for (double time = 0; frames_next(&frames, &time);) {
            add_row(&judder, curve, column, less, time);
        }
    }
    return finding_of(&judder);
}
