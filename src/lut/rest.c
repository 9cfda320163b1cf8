#include "lut/rest.h"

#include "measure/metrics.h"
#include "measure/walk.h"
#include "sim/duration.h"

#define TAIL_SHARE 0.95 /* of the error: what the motion after the table's end may take */
#define STILL 1e-3      /* of its range: a recording that moves less than this is holding */

enum { MOST_STRIDES = 200000, PROBES = 256, PROBES_IN_A_HOLD = 12 };

typedef struct {
    double start;  /* from here on the column stays within the band; NaN if it never does */
    double height; /* how far from rest it still gets after that */
} Tail;

/* When a span that ends within the band came into it. */
static double entry_time(const Walk *walk, Span span, double rest, double band) {
    double side = span.start.value > rest ? 1 : -1;
    return fabs(span.end.value - rest) <= band ? walk_reach(walk, span, rest + side * band, -side)
                                               : span.end.time;
}

/* Follows a column from a time on, until it stays within `band` of `rest`. */
static Tail find_tail(Curve *curve, size_t column, double from, double rest, double band) {
    const Recording *recording = curve->recording;
    double horizon = recording ? recording->times[recording->count - 1]
                               : fmin(MAX_DURATION, curve->scenario->known_until);
    Walk walk = walk_start(curve, column, from, fmax(horizon, from));
    Span outside = {{from, rest, 0}, {from, rest, 0}, false};
    double tallest = 0;
    int quiet = 0;
    for (Span span; walk_next(&walk, &span);) {
        double height = fmax(fabs(span.start.value - rest), fabs(span.end.value - rest));
        quiet = height <= band ? quiet + 1 : 0;
        tallest = quiet ? fmax(tallest, height) : band;
        outside = quiet ? outside : span;
        if (!recording && quiet >= QUIET_STRIDES && !curve_has_corner_ahead(curve, span.end.time)) {
            break;
        }
        if (!recording && walk.spans > MOST_STRIDES) {
            return (Tail){NAN, 0};
        }
    }
    return quiet && !walk.gave_up ? (Tail){entry_time(&walk, outside, rest, band), tallest}
                                  : (Tail){NAN, 0};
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

static void find_tails(const BakeOptions *options, const Baked *baked, const Ending *endings,
                       double from, Tail *tails) {
    size_t count = baked->columns.count;
    bool sized = options->size && options->fps == 0;
    for (size_t i = 0; i < count; i++) {
        const Placement *placement = &baked->curves[i];
        double rest = endings[i].rest;
        double band = fmax(TAIL_SHARE * (placement->allowed - rounding_floor(placement)),
                           placement->shape.tolerance);
        /* With --size no error is aimed at, so the usual duration stands wherever it is enough. */
        band = (sized ? fmax(band, placement->allowed) : band) * fabs(placement->shape.unit);
        band /= placement->rotation ? 4 : 1;
        tails[i] = isnan(rest) ? (Tail){NAN, 0}
                               : find_tail(options->curve, options->columns[i], from, rest, band);
    }
    for (const Placement *own = baked->curves; own < baked->curves + count; own++) {
        if (own->rotation && !is_placed_with_x(own)) {
            join_tails(baked, own->rotation, tails);
        }
    }
}

/* The time from which every column stays at rest, or NaN. Two digits make a tidy duration. */
static double resting_time(const Tail *tails, size_t count, double from) {
    double time = from;
    for (size_t i = 0; i < count; i++) {
        time = isnan(tails[i].start) || tails[i].start > time ? tails[i].start : time;
    }
    double unit = pow(10, floor(log10(time)) - 1);
    return time > from ? fmax(time, ceil(time / unit) * unit) : time;
}

static bool ends_at_corner(Curve *curve) {
    const Recipe *recipe = curve->scenario->recipe;
    double before = 0.999 * curve->end;
    return recipe->next_corner &&
           before + recipe->next_corner(curve_state(curve, before), curve->end) <=
               1.001 * curve->end;
}

/* A table may end before the usual duration if it aims at an error. But a motion that has an end of
 * its own, as an ease has, keeps it. */
static double table_end(const BakeOptions *options, const Baked *baked, const Ending *endings,
                        Tail *tails) {
    Curve *curve = options->curve;
    size_t count = baked->columns.count;
    if (!options->size || !isnan(options->error)) {
        double from =
            curve->recording ? curve->last_input : timeline_last(&curve->scenario->played);
        find_tails(options, baked, endings, from, tails);
        double end = resting_time(tails, count, from);
        if (end > fmax(from, SHORTEST_TABLE) && end < curve->end &&
            (curve->recording || !ends_at_corner(curve))) {
            return end;
        }
    }
    find_tails(options, baked, endings, curve->end, tails);
    return fmax(resting_time(tails, count, curve->end), curve->end);
}

bool end_at_rest(const BakeOptions *options, const Baked *baked, Ending *endings) {
    Curve *curve = options->curve;
    size_t count = baked->columns.count;
    Tail *tails = allocate(count, sizeof *tails);
    for (size_t i = 0; i < count; i++) {
        endings[i].rest = resting_value(curve, options->columns[i]);
    }
    double end = table_end(options, baked, endings, tails);
    bool changed = end != curve->end;
    if (changed) {
        curve->end = end;
        find_tails(options, baked, endings, end, tails);
    }
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &baked->curves[i].shape;
        if (tails[i].start <= curve->end + SETTLE_INSTANT) {
            endings[i].tail = tails[i].height / fabs(shape->unit);
            changed = changed || shape->closing != (endings[i].rest - shape->origin) / shape->unit;
        } else {
            endings[i].rest = NAN;
        }
    }
    return changed;
}
