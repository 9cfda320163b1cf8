#include "lut/rest.h"

#include "measure/metrics.h"
#include "measure/walk.h"
#include "sim/duration.h"

#define TAIL_SHARE 0.75 /* of the error: what the motion after the table's end may take */
#define STILL 1e-3      /* of its range: a recording that moves less than this is holding */

enum { MOST_STRIDES = 200000, PROBES = 256, PROBES_IN_A_HOLD = 12 };

typedef struct {
    double start;  /* from here on the column stays within the band; NaN if it never does */
    double height; /* how far from rest it still gets after that */
} Tail;

/* Follows a column past the curve's end, until it stays within `band` of `rest`. */
static Tail find_tail(Curve *curve, size_t column, double rest, double band) {
    const Recording *recording = curve->recording;
    double horizon = recording ? recording->times[recording->count - 1]
                               : fmin(MAX_DURATION, curve->scenario->known_until);
    Walk walk = walk_start(curve, column, curve->end, fmax(horizon, curve->end));
    Tail tail = {curve->end, 0};
    int quiet = 0;
    for (Span span; walk_next(&walk, &span);) {
        double height = fmax(fabs(span.start.value - rest), fabs(span.end.value - rest));
        quiet = height <= band ? quiet + 1 : 0;
        tail = quiet ? (Tail){tail.start, fmax(tail.height, height)} : (Tail){span.end.time, 0};
        if (!recording && quiet >= QUIET_STRIDES && !curve_has_corner_ahead(curve, span.end.time)) {
            break;
        }
        if (!recording && walk.spans > MOST_STRIDES) {
            return (Tail){NAN, 0};
        }
    }
    return quiet && !walk.gave_up ? tail : (Tail){NAN, 0};
}

/* Where the column would come to rest if no input came after `time`. */
static double rest_foreseen(Curve *curve, size_t column, double time) {
    Outlook outlook = {0};
    curve->scenario->recipe->outlook(curve_state(curve, time), &outlook);
    return outlook.rest[column];
}

double farthest_hold(Curve *curve, size_t column, double low, double high) {
    double origin = curve_value(curve, column, curve->start);
    double length = (curve->scenario ? curve->last_input : curve->end) - curve->start;
    double farthest = origin;
    double level = NAN;
    double next_input = NAN;
    int held = 0;
    for (int i = 0; i < PROBES && length > 0; i++) {
        double time = curve->start + length * i / PROBES;
        double value = curve_value(curve, column, time);
        if (curve->scenario) {
            value =
                curve->reader.next.time == next_input ? level : rest_foreseen(curve, column, time);
            next_input = curve->reader.next.time;
        }
        held = fabs(value - level) <= (curve->scenario ? 0 : STILL * (high - low)) ? held + 1 : 0;
        level = held ? level : value;
        /* A level that the motion never gets halfway to is no hold. */
        double halfway = (origin + value) / 2;
        if (held >= (curve->scenario ? 1 : PROBES_IN_A_HOLD) && halfway >= low && halfway <= high &&
            fabs(value - origin) > fabs(farthest - origin) - STILL * (high - low)) {
            farthest = value;
        }
    }
    /* A level close to the start, beside a far larger swing, would make a poor unit. */
    return fabs(farthest - origin) > 0.1 * (high - low) ? farthest : NAN;
}

/* A rotation rests once all four components do, and their heights make one angle. */
static void join_tails(const Baked *baked, Placement *const *rotation, Tail *tails) {
    Tail joined = {0, 0};
    for (int i = 0; i < 4; i++) {
        Tail own = tails[rotation[i] - baked->curves];
        joined.start = isnan(own.start) || own.start > joined.start ? own.start : joined.start;
        joined.height = hypot(joined.height, own.height);
    }
    joined.height = 2 * asin(fmin(joined.height, 1));
    for (int i = 0; i < 4; i++) {
        tails[rotation[i] - baked->curves] = joined;
    }
}

bool end_at_rest(const BakeOptions *options, const Baked *baked, Ending *endings) {
    Curve *curve = options->curve;
    size_t count = baked->columns.count;
    bool sized = options->size && options->fps == 0;
    Tail *tails = allocate(count, sizeof *tails);
    double end = curve->end;
    bool all_rest = true;
    for (size_t i = 0; i < count; i++) {
        const Placement *placement = &baked->curves[i];
        double rest = endings[i].rest = resting_value(curve, options->columns[i]);
        double band = fmax(TAIL_SHARE * (placement->allowed - rounding_floor(placement)),
                           placement->shape.tolerance);
        /* With --size no error is aimed at, so the usual duration stands wherever it is enough. */
        band = (sized ? fmax(band, placement->allowed) : band) * fabs(placement->shape.unit);
        band /= placement->rotation ? 4 : 1;
        tails[i] = isnan(rest) ? (Tail){NAN, 0} : find_tail(curve, options->columns[i], rest, band);
        all_rest = all_rest && !isnan(tails[i].start);
        end = fmax(end, tails[i].start);
    }
    for (const Placement *own = baked->curves; own < baked->curves + count; own++) {
        if (own->rotation && !is_led(own)) {
            join_tails(baked, own->rotation, tails);
        }
    }
    bool changed = all_rest && end > curve->end;
    if (changed) {
        double unit = pow(10, floor(log10(end)) - 1); /* two digits make a tidy duration */
        curve->end = fmax(end, ceil(end / unit) * unit);
    }
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &baked->curves[i].shape;
        if (tails[i].start <= curve->end) {
            endings[i].tail = tails[i].height / fabs(shape->unit);
            changed = changed || shape->closing != (endings[i].rest - shape->origin) / shape->unit;
        } else {
            endings[i].rest = NAN;
        }
    }
    return changed;
}
