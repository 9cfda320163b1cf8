#include "lut/placement/merge.h"

#include "base/memory.h"

#include <math.h>

/* The earliest time after `time` at which a curve has a key, or infinity. `next` holds each curve's
 * place, and is moved on. */
static double next_time(const Placement *curves, size_t count, size_t *next, double time) {
    double earliest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        while (next[i] < curves[i].count && curves[i].keys[next[i]].time <= time) {
            next[i]++;
        }
        if (next[i] < curves[i].count) {
            earliest = fmin(earliest, curves[i].keys[next[i]].time);
        }
    }
    return earliest;
}

static void resample(Placement *curve, const double *times, size_t count) {
    CurveKey *keys = allocate(count, sizeof *keys);
    const CurveKey *a = curve->keys;
    const CurveKey *last = a + curve->count - 1;
    for (size_t i = 0; i < count; i++) {
        while (a < last && a[1].time <= times[i]) {
            a++;
        }
        keys[i] = *a;
        if (a < last && a->time < times[i]) {
            double share = (times[i] - a->time) / (a[1].time - a->time);
            keys[i].time = times[i];
            keys[i].value = (float)(a->value + (a[1].value - a->value) * share);
        }
    }
    curve->keys = keys;
    curve->count = count;
}

bool merge_key_times(Placement *curves, size_t count) {
    size_t *next = allocate(count, sizeof *next);
    double *times = NEW_ARRAY();
    size_t total = 0;
    double time = 0;
    while (isfinite(time)) {
        if (total == MAX_SAMPLES) {
            return false;
        }
        APPEND(times, total) = time;
        time = next_time(curves, count, next, time);
    }
    for (size_t i = 0; i < count; i++) {
        resample(&curves[i], times, total);
    }
    return true;
}
