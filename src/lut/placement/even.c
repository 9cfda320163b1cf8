/* Samples at even times, and the search for the fewest that stay within the error. */
#include "base/progress.h"
#include "lut/placement/segment.h"

#include <math.h>

enum { MOST_FULL_TRIALS = 40, PROBES = 4096 };

static double even_time(const Shape *shape, size_t index, size_t size) {
    return index + 1 == size ? shape->length : shape->length * (double)index / (double)(size - 1);
}

/* The two sides of a key differ only in their slopes. */
typedef struct {
    Pose in, out;
} EvenKey;

static EvenKey even_key(const Placement *placement, size_t index, size_t size) {
    double time = even_time(&placement->shape, index, size);
    EvenKey key = {0};
    for (int i = 0; i < part_count(placement); i++) {
        const Shape *shape = &part(placement, i)->shape;
        key.in.at[i] = key.out.at[i] = (Point){time, shape_value(shape, time), 0};
        if (placement->cubic) {
            key.in.at[i].slope = shape_before(shape, time).slope;
            key.out.at[i].slope = shape_after(shape, time).slope;
        }
    }
    return (EvenKey){as_stored(placement, key.in), as_stored(placement, key.out)};
}

static Gap interval_error(const Placement *placement, const EvenKey *a, const EvenKey *b,
                          double enough) {
    Segment segment = segment_between(placement, &a->out, &b->in, placement->cubic);
    return segment_error(placement, &segment, a->out.at->time, b->in.at->time, enough);
}

void place_evenly(Placement *placement, size_t size) {
    if (is_placed_with_x(placement)) {
        return;
    }
    for (int k = 0; k < part_count(placement); k++) {
        Placement *own = part_to_fill(placement, k);
        own->keys = resize(own->keys, size, sizeof(CurveKey));
        own->count = size;
    }
    placement->error = (Gap){0, 0};
    EvenKey last = {0};
    for (size_t i = 0; i < size; i++) {
        if (i % PROGRESS_INTERVAL == PROGRESS_INTERVAL - 1) {
            progress_report((double)i / (double)size);
        }
        EvenKey key = even_key(placement, i, size);
        for (int k = 0; k < part_count(placement); k++) {
            Point in = key.in.at[k];
            part_to_fill(placement, k)->keys[i] =
                (CurveKey){in.time, in.value, in.slope, key.out.at[k].slope, false};
        }
        if (i > 0) {
            note_error(placement, interval_error(placement, &last, &key, INFINITY));
        }
        last = key;
    }
}

static bool fits_at(const Placement *placement, size_t size, double time) {
    size_t index =
        (size_t)fmin(time / placement->shape.length * (double)(size - 1), (double)(size - 2));
    EvenKey a = even_key(placement, index, size);
    EvenKey b = even_key(placement, index + 1, size);
    return interval_error(placement, &a, &b, placement->allowed).size <= placement->allowed;
}

/* No line comes closer to a stretch than half of the stretch's distance from its chord. */
static bool no_line_fits(const Placement *placement, double from, double to) {
    const Shape *shape = &placement->shape;
    double enough = 2 * placement->allowed + 4 * shape->tolerance;
    return from >= 0 && from < to && to <= shape->length &&
           shape_gap(shape, straight_line(shape_after(shape, from), shape_before(shape, to)), from,
                     to, enough)
                   .size > enough;
}

/* Of two neighbouring stretches, each half as wide as the finest spacing, one has no sample inside
 * it. So if no line fits either, no size will do. */
static bool no_size_fits(const Placement *placement) {
    const Shape *shape = &placement->shape;
    double half = shape->length / MAX_SAMPLES / 2;
    for (size_t i = 0; !placement->cubic && i < shape->count; i += 1 + shape->count / PROBES) {
        double time = shape->pieces[i].start.time;
        if (no_line_fits(placement, time - half, time) &&
            no_line_fits(placement, time, time + half)) {
            return true;
        }
    }
    return false;
}

/* More samples can be worse, where one of them just misses a corner, so sizes are tried in turn.
 * Nearly all fail where the last full trial did, so that interval is checked first. After
 * many full trials have failed, the size grows by a quarter at a time. */
size_t least_even_size(Placement *columns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (no_size_fits(&columns[i])) {
            return 0;
        }
    }
    size_t failures = 0;
    for (size_t size = 2; size <= MAX_SAMPLES; size += 1 + size / 4096) {
        bool promising = true;
        for (size_t i = 0; promising && i < count; i++) {
            promising =
                is_placed_with_x(&columns[i]) || fits_at(&columns[i], size, columns[i].error.time);
        }
        bool fits = promising;
        for (size_t i = 0; fits && i < count; i++) {
            place_evenly(&columns[i], size);
            fits = columns[i].error.size <= columns[i].allowed;
        }
        if (fits) {
            return size;
        }
        failures += promising;
        size += promising && (failures > MOST_FULL_TRIALS || failures * size > MAX_SAMPLES)
                    ? size / 4
                    : 0;
    }
    return 0;
}
