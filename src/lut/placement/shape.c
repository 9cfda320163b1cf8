#include "lut/placement/shape.h"

#include "motion/quaternion.h"

#include <math.h>

#define MOST_PIECES (SETTLE_MAX_WORK / 5)

enum { PROBES = 64, PIECES_IN_A_PROBE = 128 };
enum { LOOKS = 16, REFINEMENTS = 8 };

Cubic straight_line(Point start, Point end) {
    start.slope = end.slope = (end.value - start.value) / (end.time - start.time);
    return (Cubic){start, end};
}

/* The terms of a + b u + c u^2 + d u^3, for u from 0 to 1. */
static void expand(Cubic cubic, double terms[4]) {
    double width = cubic.end.time - cubic.start.time;
    double change = cubic.end.value - cubic.start.value;
    terms[0] = cubic.start.value;
    terms[1] = width * cubic.start.slope;
    terms[2] = 3 * change - width * (2 * cubic.start.slope + cubic.end.slope);
    terms[3] = width * (cubic.start.slope + cubic.end.slope) - 2 * change;
}

static Point cubic_at(Cubic cubic, double time) {
    if (time == cubic.start.time || time == cubic.end.time) {
        return time == cubic.start.time ? cubic.start : cubic.end;
    }
    double k[4];
    double width = cubic.end.time - cubic.start.time;
    double u = (time - cubic.start.time) / width;
    expand(cubic, k);
    return (Point){time, k[0] + u * (k[1] + u * (k[2] + u * k[3])),
                   (k[1] + u * (2 * k[2] + 3 * u * k[3])) / width};
}

/* Its two ends, and the places between where it turns. Returns how many there are. */
static size_t extremes(Cubic cubic, Point points[4]) {
    double k[4];
    expand(cubic, k);
    size_t count = 2;
    points[0] = cubic.start;
    points[1] = cubic.end;
    double discriminant = k[2] * k[2] - 3 * k[3] * k[1];
    double q = discriminant > 0 ? -(k[2] + copysign(sqrt(discriminant), k[2])) : 0;
    double roots[] = {q != 0 ? k[1] / q : 0, k[3] != 0 ? q / (3 * k[3]) : 0};
    for (size_t i = 0; i < 2; i++) {
        if (roots[i] > 0 && roots[i] < 1) {
            points[count++] =
                cubic_at(cubic, cubic.start.time + roots[i] * (cubic.end.time - cubic.start.time));
        }
    }
    return count;
}

static double time_scale(const Shape *shape) {
    return shape->length / (shape->curve->end - shape->curve->start);
}

static Point in_own_terms(const Shape *shape, Point point) {
    const Curve *curve = shape->curve;
    return (Point){
        point.time >= curve->end ? shape->length : (point.time - curve->start) * time_scale(shape),
        (point.value - shape->origin) / shape->unit, point.slope / shape->unit / time_scale(shape)};
}

double shape_value(const Shape *shape, double time) {
    if (time >= shape->length) {
        return shape->closing;
    }
    double value =
        curve_value(shape->curve, shape->column, shape->curve->start + time / time_scale(shape));
    return (value - shape->origin) / shape->unit;
}

/* A stop is a corner only if something really changes there. A recording bends at every row, so
 * only its jumps count. */
static void join_to(Shape *shape, Point next) {
    Span *last = &shape->pieces[shape->count - 1];
    double jump = fabs(next.value - last->end.value);
    double bend = fabs(next.slope - last->end.slope);
    bool bends = shape->curve->scenario && bend * shape->length > 10 * shape->tolerance &&
                 bend > 1e-5 * fabs(next.slope);
    last->corner = last->corner && (jump > shape->tolerance || bends);
    if (jump > shape->tolerance && jump > shape->jump) {
        shape->jump = jump;
        shape->jump_time = next.time;
    }
}

static void add_piece(Shape *shape, Span span) {
    Span piece = {in_own_terms(shape, span.start), in_own_terms(shape, span.end), span.corner};
    Point points[4];
    if (piece.end.time <= piece.start.time) {
        return;
    }
    if (shape->count > 0) {
        join_to(shape, piece.start);
    }
    for (size_t i = extremes((Cubic){piece.start, piece.end}, points); i-- > 0;) {
        shape->low = fmin(shape->low, points[i].value);
        shape->high = fmax(shape->high, points[i].value);
    }
    APPEND(shape->pieces, shape->count) = piece;
}

/* Halves a span until its cubic has the right value and slope in the middle. What is still wrong
 * within an instant is the tick of a whole number, or a curve that is vertical. */
static void trace_span(Shape *shape, Span span) {
    double width = span.end.time - span.start.time;
    Point middle = curve_point(shape->curve, shape->column, span.start.time + width / 2);
    Point guess = cubic_at((Cubic){span.start, span.end}, middle.time);
    double miss = fabs(guess.value - middle.value) + fabs(guess.slope - middle.slope) * width / 4;
    if (miss <= shape->tolerance * fabs(shape->unit) || shape->count > shape->most_pieces) {
        add_piece(shape, span);
    } else if (width > fmax(SETTLE_INSTANT, 1e-15 * span.end.time)) {
        trace_span(shape, (Span){span.start, middle, false});
        trace_span(shape, (Span){middle, span.end, span.corner});
    } else if (curve_column_is_whole(shape->curve, shape->column)) {
        add_piece(shape, (Span){span.start, {span.end.time, span.start.value, 0}, true});
    } else {
        Cubic line = straight_line(span.start, span.end);
        add_piece(shape, (Span){line.start, line.end, span.corner});
    }
}

/* How many pieces lie between two times, if they go on as densely as they start. */
static double pieces_between(Shape probe, double from, double until) {
    MemoryMark mark = memory_mark();
    probe.pieces = NEW_ARRAY();
    probe.count = 0;
    probe.most_pieces = PIECES_IN_A_PROBE;
    for (double time = from; time < until && probe.count < PIECES_IN_A_PROBE;) {
        Span span = curve_span(probe.curve, probe.column, time, until);
        trace_span(&probe, span);
        time = span.end.time;
    }
    double count = (double)probe.count;
    if (probe.count >= PIECES_IN_A_PROBE) {
        double covered = probe.pieces[PIECES_IN_A_PROBE - 1].end.time - probe.pieces->start.time;
        count = PIECES_IN_A_PROBE * (until - from) * time_scale(&probe) / covered;
    }
    memory_release(mark);
    return count;
}

/* Each stretch is tried from two odd places, and the lesser counts, so that a short burst of detail
 * is not taken for the whole stretch. The ticks of a whole number come only in such bursts. */
bool shape_is_too_detailed(const Shape *shape) {
    const Curve *curve = shape->curve;
    double width = (curve->end - curve->start) / PROBES;
    double count = 0;
    for (int i = 0; i < PROBES && !curve_column_is_whole(curve, shape->column); i++) {
        double start = curve->start + i * width;
        double early = pieces_between(*shape, start + 0.118034 * width, start + 0.368034 * width);
        double late = pieces_between(*shape, start + 0.618034 * width, start + 0.868034 * width);
        count += 4 * fmin(early, late);
    }
    return count > MOST_PIECES;
}

bool shape_trace(Shape *shape) {
    shape->most_pieces = (size_t)MOST_PIECES;
    shape->pieces = NEW_ARRAY();
    Curve *curve = shape->curve;
    shape->low = shape->high = shape->closing;
    for (double time = curve->start; time < curve->end;) {
        Span span = curve_span(curve, shape->column, time, curve->end);
        (curve->recording ? add_piece : trace_span)(shape, span);
        time = span.end.time;
        if (curve->scenario && (shape->count > shape->most_pieces || curve_is_spent(curve))) {
            return false;
        }
    }
    join_to(shape, (Point){shape->length, shape->closing, 0});
    return true;
}

/* The piece that holds `time`; at a joint, the later one. */
static size_t piece_at(const Shape *shape, double time) {
    size_t low = 0;
    size_t high = shape->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(shape->pieces[middle].start.time <= time ? &low : &high) = middle;
    }
    return low;
}

static Point piece_point(const Span *piece, double time) {
    return cubic_at((Cubic){piece->start, piece->end}, time);
}

Point shape_after(const Shape *shape, double time) {
    return piece_point(&shape->pieces[piece_at(shape, time)], time);
}

Point shape_before(const Shape *shape, double time) {
    size_t index = piece_at(shape, time);
    return piece_point(
        &shape->pieces[index - (index > 0 && shape->pieces[index].start.time == time)], time);
}

static Point difference_at(const Span *piece, Cubic other, double time) {
    Point traced = piece_point(piece, time);
    Point played = cubic_at(other, time);
    return (Point){time, traced.value - played.value, traced.slope - played.slope};
}

Gap shape_gap(const Shape *shape, Cubic other, double from, double to, double enough) {
    Gap gap = {0, from};
    for (const Span *piece = &shape->pieces[piece_at(shape, from)];
         piece < shape->pieces + shape->count && piece->start.time < to && gap.size <= enough;
         piece++) {
        Cubic difference = {difference_at(piece, other, fmax(from, piece->start.time)),
                            difference_at(piece, other, fmin(to, piece->end.time))};
        Point points[4];
        for (size_t i = extremes(difference, points); i-- > 0;) {
            gap = fabs(points[i].value) > gap.size ? (Gap){fabs(points[i].value), points[i].time}
                                                   : gap;
        }
    }
    return (Gap){gap.size + shape->tolerance, gap.time};
}

/* ---- Rotations ---- */

void shape_share_corners(Shape *const shapes[4]) {
    Shape *first = shapes[0];
    for (int i = 1; i < 4; i++) {
        for (size_t k = 0; k + 1 < shapes[i]->count; k++) {
            const Span *piece = &shapes[i]->pieces[k];
            size_t next = piece_at(first, piece->end.time);
            if (piece->corner && next > 0) {
                first->pieces[next - 1].corner = true;
            }
        }
    }
    first->jump = 0;
    for (const Span *piece = first->pieces; piece < first->pieces + first->count; piece++) {
        double time = piece->end.time;
        double chord[4];
        for (int i = 0; i < 4; i++) {
            double after =
                time < first->length ? shape_after(shapes[i], time).value : shapes[i]->closing;
            chord[i] = after - shape_before(shapes[i], time).value;
        }
        double jump = fmin(4 * asin(fmin(length(chord, 4) / 2, 1)), SETTLE_PI);
        if (jump > 4 * first->tolerance && jump > first->jump) {
            first->jump = jump;
            first->jump_time = time;
        }
    }
    shapes[1]->jump = shapes[2]->jump = shapes[3]->jump = 0;
}

typedef struct {
    const Shape *const *shapes;
    const Cubic *other;
    bool slerps;
    double slack;
    Gap worst;
} AngleSearch;

/* Keys half a turn apart have no short way between them, so a player may take either. */
static bool slerp_between(const Cubic *ends, double time, double *q) {
    double a[4];
    double b[4];
    double turn[4];
    for (int i = 0; i < 4; i++) {
        a[i] = ends[i].start.value;
        b[i] = ends[i].end.value;
    }
    quaternion_between(turn, a, b);
    quaternion_shorten(turn);
    quaternion_log(turn, turn);
    quaternion_turn(q, a, turn, (time - ends->start.time) / (ends->end.time - ends->start.time));
    return fabs(dot(a, b, 4)) > 1e-4;
}

/* Four components that are each off by `slack` move a quaternion by twice that, and a rotation
 * turns by twice the angle that its quaternion does. */
static void look_at_angle(AngleSearch *search, double time, bool from_left) {
    double traced[4];
    double played[4];
    for (int i = 0; i < 4; i++) {
        traced[i] = (from_left ? shape_before : shape_after)(search->shapes[i], time).value;
        played[i] = cubic_at(search->other[i], time).value;
    }
    bool certain = !search->slerps || slerp_between(search->other, time, played);
    double angle = kind_rotation.distance(traced, played) +
                   2 * asin(fmin(2 * search->slack / length(played, 4), 1));
    angle = certain ? fmin(angle, SETTLE_PI) : SETTLE_PI;
    search->worst = angle > search->worst.size ? (Gap){angle, time} : search->worst;
}

Gap shape_angle_gap(const Shape *const shapes[4], const Cubic other[4], bool slerps, double slack,
                    double from, double to, double enough) {
    const Shape *first = shapes[0];
    AngleSearch search = {shapes, other, slerps, slack + first->tolerance, {0, from}};
    for (const Span *piece = &first->pieces[piece_at(first, from)];
         piece < first->pieces + first->count && piece->start.time < to &&
         search.worst.size <= enough;
         piece++) {
        double start = fmax(from, piece->start.time);
        double end = fmin(to, piece->end.time);
        int looks = 2 + (int)(end > start ? LOOKS * (end - start) / (to - from) : 0);
        for (int i = 0; i <= looks; i++) {
            look_at_angle(&search, i == looks ? end : start + (end - start) * i / looks, i > 0);
        }
    }
    double step = (to - from) / LOOKS;
    for (int i = 0; i < REFINEMENTS && search.worst.size <= enough; i++) {
        double peak = search.worst.time;
        step /= 2;
        look_at_angle(&search, fmax(from, peak - step), false);
        look_at_angle(&search, fmin(to, peak + step), true);
    }
    return search.worst;
}
