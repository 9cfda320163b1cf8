#include "measure/walk.h"

#include "base/progress.h"
#include "motion/maths.h"

#include <math.h>

#define MOST_SPANS ((size_t)(SETTLE_MAX_WORK / 5)) /* of an exact curve: about 100,000 swings */

enum { GUESSES = 12, HALVINGS = 60 };

Walk walk_start(Curve *curve, size_t column, double from, double until) {
    int own = curve->scenario ? curve->scenario->recipe->most_strides : 0;
    return (Walk){curve, column, from, until, .most_spans = own > 0 ? (size_t)own : MOST_SPANS};
}

Walk walk_vector(Walk walk, const double *direction) {
    walk.is_vector = true;
    walk.direction = direction;
    return walk;
}

static Point vector_point(const Walk *walk, Point x, Point y, Point z) {
    const double vector[] = {x.value, y.value, z.value};
    const double slopes[] = {x.slope, y.slope, z.slope};
    if (walk->direction) {
        return (Point){x.time, dot(vector, walk->direction, 3), dot(slopes, walk->direction, 3)};
    }
    double size = length(vector, 3);
    return (Point){x.time, size, size > 0 ? dot(vector, slopes, 3) / size : length(slopes, 3)};
}

Point walk_point(const Walk *walk, double time) {
    Point x = curve_point(walk->curve, walk->column, time);
    return walk->is_vector ? vector_point(walk, x, curve_point(walk->curve, walk->column + 1, time),
                                          curve_point(walk->curve, walk->column + 2, time))
                           : x;
}

static Span next_span(const Walk *walk) {
    Span x = curve_span(walk->curve, walk->column, walk->time, walk->until);
    if (!walk->is_vector) {
        return x;
    }
    Span y = curve_span(walk->curve, walk->column + 1, walk->time, walk->until);
    Span z = curve_span(walk->curve, walk->column + 2, walk->time, walk->until);
    return (Span){vector_point(walk, x.start, y.start, z.start),
                  vector_point(walk, x.end, y.end, z.end), x.corner};
}

/* Finds where the slope is 0 by false position. An end that is kept twice running has its slope
 * halved, which draws the next guess past the root (the Illinois rule). A slope that is far from
 * straight falls back on bisection. */
static Point turning_point(const Walk *walk, Span span) {
    Point ends[] = {span.start, span.end};
    double fine = 1e-9 * fmin(1, span.end.time - span.start.time);
    int moved = -1;
    for (int i = 0; i < GUESSES + HALVINGS && ends[1].time - ends[0].time > fine; i++) {
        double share = ends[0].slope / (ends[0].slope - ends[1].slope);
        double width = ends[1].time - ends[0].time;
        double step = width * (i < GUESSES && isfinite(share) ? share : 0.5);
        double time = ends[0].time + fmin(fmax(step, fine / 2), width - fine / 2);
        time = fmin(fmax(time, nextafter(ends[0].time, INFINITY)), nextafter(ends[1].time, 0));
        if (time <= ends[0].time) { /* no double lies between them */
            break;
        }
        Point guess = walk_point(walk, time);
        int side = guess.slope * span.start.slope > 0 ? 0 : 1;
        ends[1 - side].slope /= side == moved ? 2 : 1;
        ends[side] = guess;
        moved = side;
    }
    return walk_point(walk, ends[0].time);
}

bool walk_next(Walk *walk, Span *span) {
    if (walk->has_pending) {
        walk->has_pending = false;
        *span = walk->pending;
        return true;
    }
    walk->gave_up =
        curve_is_spent(walk->curve) || (walk->curve->scenario && walk->spans++ > walk->most_spans);
    if (walk->ended || walk->gave_up) {
        return false;
    }
    if (walk->time >= walk->until) {
        span->start = span->end = walk_point(walk, walk->until);
        span->corner = false;
        return walk->ended = true;
    }
    if (walk->spans % PROGRESS_INTERVAL == PROGRESS_INTERVAL - 1) {
        progress_report(
            fmax(walk->time / walk->until, (double)walk->spans / (double)walk->most_spans));
    }
    *span = next_span(walk);
    walk->time = span->end.time;
    if (span->start.slope * span->end.slope < 0) {
        Point turn = turning_point(walk, *span);
        walk->pending = (Span){turn, span->end, span->corner};
        walk->has_pending = true;
        *span = (Span){span->start, turn, false};
    }
    return true;
}

double walk_reach(const Walk *walk, Span span, double level, double sign) {
    double low = span.start.time;
    double high = sign * (span.start.value - level) >= 0 ? low : span.end.time;
    for (int i = 0; i < HALVINGS && high - low > 1e-13 * high; i++) {
        double middle = (low + high) / 2;
        double value = walk->is_vector ? walk_point(walk, middle).value
                                       : curve_value(walk->curve, walk->column, middle);
        *(sign * (value - level) < 0 ? &low : &high) = middle;
    }
    return high;
}
