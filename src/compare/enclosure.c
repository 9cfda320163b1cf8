/* A polynomial through n rows misses a smooth curve by D (t - t1) ... (t - tn), where D is the
 * curve's nth divided difference somewhere near. The rows give D at several places, and a corner or
 * a jump among them makes it large. That gives three kinds of enclosure, each of any order n:
 *
 *   centred     on the frame: the best for a smooth curve;
 *   one-sided   from the rows before or after it: near a corner, or an end of the log;
 *   two pieces  one from each side, which meet in the frame: at a corner or a jump.
 *
 * Each holds by itself, so the narrowest is taken. */
#include "compare/enclosure.h"

#include "settle.h"

#include <math.h>

enum {
    HIGHEST_ORDER = 8,
    WITNESSES = 3, /* differences that stand for D, since one or two can be near 0 by chance */
    SIDE_ROWS = HIGHEST_ORDER + WITNESSES,
    WINDOW_ROWS = 2 * SIDE_ROWS,
};

/* D is known beside the frame and not in it, so it is taken to be this many times as large. The
 * population in the tests holds these factors to curves with known answers. */
#define SAFETY 1.5
#define SAFETY_BEYOND 3.0 /* beyond the last row of a piece */

/* The rows around one frame, which runs from row `left` to the next. */
typedef struct {
    const double *times, *values, *rounding;
    int count, left;
    double differences[HIGHEST_ORDER + 1][WINDOW_ROWS]; /* by order and first row; their sizes */
    double noise[HIGHEST_ORDER + 1][WINDOW_ROWS];       /* the most of each that is rounding */
} Window;

/* A polynomial through `order` rows from `first` on. */
typedef struct {
    int first, order;
    double miss; /* the most by which it is off the curve, rounding aside */
} Stencil;

size_t sample_at(const Samples *samples, double time) {
    size_t low = 0;
    size_t high = samples->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(samples->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static void open_window(Window *window, const Samples *samples, size_t row) {
    size_t first = row + 1 > SIDE_ROWS ? row + 1 - SIDE_ROWS : 0;
    size_t end = row + 1 + SIDE_ROWS < samples->count ? row + 1 + SIDE_ROWS : samples->count;
    window->times = samples->times + first;
    window->values = samples->values + first;
    window->rounding = samples->rounding + first;
    window->count = (int)(end - first);
    window->left = (int)(row - first);
    double differences[WINDOW_ROWS] = {0};
    for (int i = 0; i < window->count; i++) {
        differences[i] = window->values[i];
        window->noise[0][i] = window->rounding[i];
    }
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
        const double *noise = window->noise[order - 1];
        for (int i = 0; i + order < window->count; i++) {
            double per_time = 1 / (window->times[i + order] - window->times[i]);
            differences[i] = (differences[i + 1] - differences[i]) * per_time;
            window->differences[order][i] = fabs(differences[i]);
            window->noise[order][i] = (noise[i + 1] + noise[i]) * per_time;
        }
    }
}

static bool has_rows(const Window *window, int first, int last) {
    return first >= 0 && last < window->count;
}

/* |(t - t1) ... (t - tn)| for `count` rows from `first` on. */
static double spread(const Window *window, int first, int count, double time) {
    double product = 1;
    for (int i = first; i < first + count; i++) {
        product *= time - window->times[i];
    }
    return fabs(product);
}

/* The largest of the differences of one order that start at `first` and the rows after it. */
static double witnessed(const Window *window, int order, int first) {
    const double *sizes = window->differences[order] + first;
    double largest = 0;
    for (int i = 0; i < WITNESSES; i++) {
        largest = sizes[i] > largest ? sizes[i] : largest;
    }
    return largest;
}

/* Lagrange's form, which also says how much of each row's rounding comes through. */
static Enclosure evaluate(const Window *window, Stencil stencil, double time) {
    Enclosure result = {.radius = stencil.miss};
    const double *times = window->times;
    double base = window->values[stencil.first]; /* so that equal rows give just their value */
    for (int i = stencil.first; i < stencil.first + stencil.order; i++) {
        double above = 1;
        double below = 1;
        for (int j = stencil.first; j < stencil.first + stencil.order; j++) {
            above *= j == i ? 1 : time - times[j];
            below *= j == i ? 1 : times[i] - times[j];
        }
        result.value += above / below * (window->values[i] - base);
        result.radius += fabs(above / below) * window->rounding[i];
    }
    result.value += base;
    return result;
}

static Stencil better(Stencil a, Stencil b) {
    return b.miss < a.miss ? b : a;
}

/* Sliding a stencil by one row changes its value by a known multiple of one difference. It is slid
 * until it is wholly before the frame, and wholly after it; one of those two is clear of any corner
 * in the frame, so the longer slide bounds the miss. */
static Stencil centred(const Window *window, int order, double time) {
    Stencil stencil = {window->left + 1 - order / 2, order, INFINITY};
    if (!has_rows(window, window->left + 1 - order, window->left + order)) {
        return stencil;
    }
    double slides[2] = {0, 0};
    for (int first = window->left + 1 - order; first <= window->left; first++) {
        /* Rounding is counted when the stencil is evaluated, so what it usually explains of a
         * difference is no sign of a corner. Above a cubic, it could explain a real one. */
        double noise = order <= 4 ? window->noise[order][first] / 2 : 0;
        double size = window->differences[order][first] - noise;
        slides[first >= stencil.first] += (size > 0 ? size : 0) *
                                          (window->times[first + order] - window->times[first]) *
                                          spread(window, first + 1, order - 1, time);
    }
    stencil.miss = SAFETY * fmax(slides[0], slides[1]);
    return stencil;
}

/* The rows on one side predict the row at the frame's other end. A corner or a jump in the frame
 * takes the curve no farther from their polynomial than it takes that row. */
static Stencil one_sided(const Window *window, int order, bool is_before) {
    int far = is_before ? window->left + 1 : window->left;
    int own = is_before ? far - order : far + 1;
    int witness = is_before ? own + 1 - WITNESSES : far;
    Stencil stencil = {is_before ? own : far, order + 1, INFINITY};
    if (has_rows(window, witness, witness + order + WITNESSES - 1)) {
        stencil.miss = SAFETY * witnessed(window, order, witness) *
                       spread(window, own, order, window->times[far]);
    }
    return stencil;
}

/* Near an end of the log there are too few rows to fit a curve, but two can show a rest. */
static bool rests_to_the_end(const Window *window, bool is_before) {
    int first = is_before ? 0 : window->left + 1;
    int last = is_before ? window->left : window->count - 1;
    bool rests = last > first;
    for (int i = first; i < last; i++) {
        rests = rests && window->differences[1][i] == 0;
    }
    return rests;
}

/* The curve of one side alone, carried on through the frame. */
static Stencil piece(const Window *window, bool is_before) {
    double far = window->times[is_before ? window->left + 1 : window->left];
    Stencil best = {window->left + !is_before, 1,
                    rests_to_the_end(window, is_before) ? 0 : INFINITY};
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
        int first = is_before ? window->left + 1 - order : window->left + 1;
        int witness = is_before ? first - WITNESSES : first;
        if (has_rows(window, witness, witness + order + WITNESSES - 1)) {
            double miss = witnessed(window, order, witness) * spread(window, first, order, far);
            best = better(best, (Stencil){first, order, SAFETY_BEYOND * miss});
        }
    }
    return best;
}

/* How near two pieces may come to each other over some time, and how far apart they get. */
typedef struct {
    double nearest, farthest;
} Separation;

static Separation separation(const Window *window, const Stencil *pieces, double from, double to) {
    enum { STEPS = 8 };
    Separation result = {INFINITY, 0};
    double last = 0;
    for (int step = 0; step <= STEPS; step++) {
        double time = from + (to - from) * step / STEPS;
        Enclosure before = evaluate(window, pieces[0], time);
        Enclosure after = evaluate(window, pieces[1], time);
        double gap = before.value - after.value;
        double clear = gap * last < 0 ? 0 : fmax(0, fabs(gap) - before.radius - after.radius);
        result = (Separation){fmin(result.nearest, clear), fmax(result.farthest, fabs(gap))};
        last = gap;
    }
    return result;
}

/* A corner is where the pieces cross or touch, so the curve is on the first until then and on the
 * second afterwards. If they stay apart it jumps, and may be on either. */
static Enclosure two_pieces(const Window *window, const Stencil *pieces, double time) {
    Enclosure before = evaluate(window, pieces[0], time);
    Enclosure after = evaluate(window, pieces[1], time);
    Separation earlier = separation(window, pieces, window->times[window->left], time);
    Separation later = separation(window, pieces, time, window->times[window->left + 1]);
    double nearest = fmin(earlier.nearest, later.nearest);
    double farthest = fmax(earlier.farthest, later.farthest);
    /* Pieces that are vague could touch anywhere, which is no sign that they do. */
    bool meet = nearest < farthest / 64 && pieces[0].miss + pieces[1].miss < farthest / 4;
    if (meet && earlier.nearest != later.nearest) {
        return earlier.nearest < later.nearest ? after : before;
    }
    double half = fabs(after.value - before.value) / 2;
    return (Enclosure){(before.value + after.value) / 2, half + fmax(before.radius, after.radius),
                       .half_jump = nearest > farthest / 2 ? half : 0};
}

static double steepest(const Window *window) {
    double slope = 0;
    for (int i = window->left - 1; i <= window->left + 1; i++) {
        slope = has_rows(window, i, i + 1) ? fmax(slope, window->differences[1][i]) : slope;
    }
    return slope;
}

/* A straight line, which holds where the curve is at most twice as steep as the frames around. That
 * is trusted only where there is nothing better, or next to a row: two clocks that add up their
 * frames miss each other's instants by a little. */
static Stencil straight(const Window *window, double time, bool is_only_one) {
    const double *ends = window->times + window->left;
    double away = fmin(time - ends[0], ends[1] - time);
    bool holds = is_only_one || away < 1e-3 * (ends[1] - ends[0]);
    return (Stencil){window->left, 2, holds ? 3 * steepest(window) * away : INFINITY};
}

static Enclosure interpolate(const Window *window, double time) {
    Stencil best = {.miss = INFINITY};
    for (int order = 1; order <= HIGHEST_ORDER; order++) {
        best = order % 2 == 0 ? better(best, centred(window, order, time)) : best;
        best = better(best, one_sided(window, order, true));
        best = better(best, one_sided(window, order, false));
    }
    if (window->differences[1][window->left] == 0 &&
        (rests_to_the_end(window, true) || rests_to_the_end(window, false))) {
        best = (Stencil){window->left, 2, 0};
    }
    best = better(best, straight(window, time, isinf(best.miss)));
    Enclosure smooth = evaluate(window, best, time);
    Stencil pieces[] = {piece(window, true), piece(window, false)};
    /* Pieces are worth a look only if each side is much smoother than the whole. */
    if (fmax(pieces[0].miss, pieces[1].miss) < best.miss) {
        Enclosure broken = two_pieces(window, pieces, time);
        return broken.half_jump > 0 || broken.radius < smooth.radius ? broken : smooth;
    }
    return smooth;
}

Enclosure enclose(const Samples *samples, double time) {
    size_t row = sample_at(samples, time + SETTLE_INSTANT);
    const double *values = samples->values + row;
    if (time - samples->times[row] <= SETTLE_INSTANT || row + 1 == samples->count) {
        return (Enclosure){values[0], samples->rounding[row], .at_row = true};
    }
    double half_step = (values[1] - values[0]) / 2;
    if (samples->is_whole && fabs(half_step) <= 0.5) {
        return (Enclosure){values[0] + half_step, fabs(half_step), .half_jump = fabs(half_step)};
    }
    Window window;
    open_window(&window, samples, row);
    return interpolate(&window, time);
}

Enclosure nearer_side(Enclosure enclosure, double value) {
    return (Enclosure){enclosure.value + copysign(enclosure.half_jump, value - enclosure.value),
                       enclosure.radius - enclosure.half_jump, enclosure.at_row, 0};
}
