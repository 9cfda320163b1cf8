/* Springs and decays on a game's own arrays of floats. This file checks the arguments, works out
 * what the elements share, and chooses among the loops in lanes.h. */
#include "motion/lanes.h"

/* The same loops are compiled again for AVX2. They use no fused multiply-add, so both give the
 * same bits. The compiler's runtime knows the processor; it is relied on only for ELF systems. */
#if defined __GNUC__ && defined __x86_64__ && defined __ELF__ && !defined SETTLE_PORTABLE
#define SETTLE_WIDE __attribute__((target("avx2")))
#define SETTLE_HAS_WIDE __builtin_cpu_supports("avx2")
#else
#define SETTLE_WIDE /* There is only the portable code. */
#define SETTLE_HAS_WIDE false
#endif

#define SETTLE_LANES 8  /* The floats in the widest vector. */
#define SETTLE_BLOCK 64 /* Where tunings differ widely, this many share a choice of method. */
#define SETTLE_WORTH_ALIGNING 1024 /* Fewer elements do not repay the single steps. */

/* One call's arguments. Decays have no v, and `tunings` is null if the tuning is shared. */
typedef struct settle_batch {
    int count;
    float *x, *v;
    const float *was, *to, *tunings;
    double tuning, zeta, dt;
} settle_batch;

static SETTLE_INLINED int whole_vectors(int count) {
    return count & -SETTLE_LANES;
}

/* Vectors that straddle cache lines are slower, and malloc aligns an array to only half of one.
 * So a long array's first few elements go singly, and this counts them. The bits are the same. */
static SETTLE_INLINED int before_aligned(const settle_batch *b) {
    int past = (int)((uintptr_t)b->x / sizeof *b->x % SETTLE_LANES);
    return b->count < SETTLE_WORTH_ALIGNING ? 0 : (SETTLE_LANES - past) % SETTLE_LANES;
}

/* A decay is given as a spring whose velocity counts for nothing. */
static bool batch_coefficients(const settle_batch *b, double tuning,
                               settle_spring_coefficients *k) {
    if (b->v) {
        return settle_spring_step_coefficients(k, tuning, b->zeta, b->dt);
    }
    settle_decay_coefficients decay = {0, 0};
    bool valid = settle_decay_step_coefficients(&decay, tuning, b->dt);
    settle_spring_coefficients spring = {decay.x_offset, 0, decay.x_move, 0, 0, 0};
    *k = spring;
    return valid;
}

static float normal_float(double value) {
    return fabs(value) < 1e-35 ? 0 : (float)value;
}

static SETTLE_INLINED void alike_range(const settle_batch *b, int first, int count,
                                       settle_factors k, bool from_target) {
    if (b->v) {
        springs_alike(count, b->x + first, b->v + first, b->was + first, b->to + first, k,
                      from_target);
    } else {
        decays_alike(count, b->x + first, b->was + first, b->to + first, k, from_target);
    }
}

static SETTLE_INLINED bool follow_alike(const settle_batch *b) {
    settle_spring_coefficients exact;
    if (!batch_coefficients(b, b->tuning, &exact)) {
        return false;
    }
    if (b->dt == 0) {
        return true;
    }
    bool from_target = exact.x_offset < 0.5;
    double shift = from_target ? 0 : 1; /* x is to + offset - move. */
    settle_factors k = {normal_float(exact.x_offset - shift), normal_float(exact.x_velocity),
                        normal_float(exact.x_move + shift),   normal_float(exact.v_offset),
                        normal_float(exact.v_velocity),       normal_float(exact.v_move)};
    int head = before_aligned(b);
    int whole = whole_vectors(b->count - head);
    alike_range(b, 0, head, k, from_target);
    if (from_target) {
        alike_range(b, head, whole, k, true);
    } else {
        alike_range(b, head, whole, k, false);
    }
    alike_range(b, head + whole, (b->count - head) % SETTLE_LANES, k, from_target);
    return true;
}

/* Shortens two power series to `terms`, for w from 0 to `reach`. Each high term is traded for the
 * lower ones of the Chebyshev polynomial of its degree, which is the least harmful trade there is.
 */
static void economize(double *step, double *ramp, int given, int terms, double reach) {
    for (int n = given - 1; n >= terms; n--) {
        double share = 1;
        for (int k = n; k > 0; k--) {
            share *= -reach * (k * (2 * k - 1)) / (2 * (n - k + 1) * (n + k - 1));
            step[k - 1] -= share * step[n];
            ramp[k - 1] -= share * ramp[n];
        }
    }
}

/* The impulse response is dt times the sum of a[n] w^n, and the equation gives each a[n] from the
 * two before it. The step and the ramp are its integrals. `root` is the fastest one over omega. */
static void fill_series(settle_series *s, const settle_batch *b, double root, bool is_long) {
    static const double inverse[] = {0,       1,       1. / 2,  1. / 3,  1. / 4,
                                     1. / 5,  1. / 6,  1. / 7,  1. / 8,  1. / 9,
                                     1. / 10, 1. / 11, 1. / 12, 1. / 13, 1. / 14};
    int given = is_long ? 12 : 8;
    int terms = is_long ? SETTLE_LONG_TERMS : SETTLE_SHORT_TERMS;
    double reach = is_long ? SETTLE_LONG_REACH : SETTLE_SHORT_REACH;
    double drag = b->v ? 2 * b->zeta / root : 1;
    double pull = b->v ? 1 / (root * root) : 0;
    double step[12];
    double ramp[12];
    double previous = 0;
    double term = 1;
    for (int n = 0; n < given; n++) {
        step[n] = term * inverse[n + 2];
        ramp[n] = b->v ? step[n] * inverse[n + 3] : step[n];
        double next = -drag * step[n] - pull * inverse[n + 1] * inverse[n + 2] * previous;
        previous = term;
        term = next;
    }
    economize(step, ramp, given, terms, reach);
    for (int n = 0; n < SETTLE_LONG_TERMS; n++) {
        s->step[n] = (float)step[n];
        s->ramp[n] = (float)ramp[n];
    }
    /* Where these are cut, no valid omega is within the series' reach. */
    s->dt = (float)b->dt;
    s->w_per_omega = (float)lesser(root * b->dt, 1e38);
    s->drag_per_omega = (float)lesser(2 * b->zeta * b->dt, 1e38);
}

static SETTLE_INLINED void apart_range(const settle_batch *b, int first, int count,
                                       const settle_series *s, bool is_long) {
    if (b->v) {
        springs_apart(count, b->x + first, b->v + first, b->was + first, b->to + first,
                      b->tunings + first, s, is_long);
    } else {
        decays_apart(count, b->x + first, b->was + first, b->to + first, b->tunings + first, s,
                     is_long);
    }
}

static SETTLE_INLINED void follow_by_series(const settle_batch *b, int first, int count,
                                            const settle_series *s, bool is_long) {
    int whole = whole_vectors(count);
    apart_range(b, first, whole, s, is_long);
    apart_range(b, first + whole, count % SETTLE_LANES, s, is_long);
}

/* The closed form, in doubles, serves an element whose step is too long for the series. */
static void follow_exactly(const settle_batch *b, int i) {
    settle_spring_coefficients k = {0, 0, 0, 0, 0, 0};
    batch_coefficients(b, b->tunings[i], &k);
    double offset = (double)b->x[i] - b->was[i];
    double move = (double)b->to[i] - b->was[i];
    double speed = b->v ? b->v[i] : 0;
    double change = k.x_offset * offset + k.x_velocity * speed + k.x_move * move;
    b->x[i] = without_dust((float)(b->to[i] + change));
    if (b->v) {
        b->v[i] =
            without_dust((float)(k.v_offset * offset + k.v_velocity * speed + k.v_move * move));
    }
}

static SETTLE_INLINED bool tunings_within(const settle_batch *b, int first, int count, float high) {
    float low = b->v ? (float)(1 / SETTLE_MAX_VALUE) : 0;
    const float *tunings = b->tunings + first;
    int whole = whole_vectors(count);
    return lanes_within(whole, tunings, low, high) &&
           (whole == count || lanes_within(count - whole, tunings + whole, low, high));
}

static bool tunings_are_valid(const settle_batch *b) {
    bool valid = true;
    for (int i = 0; valid && i < b->count; i++) {
        valid = b->v ? is_positive(b->tunings[i]) : b->tunings[i] >= 0;
    }
    return valid;
}

static SETTLE_INLINED bool follow_apart(const settle_batch *b) {
    const double plainly_valid = SETTLE_MAX_VALUE / 2; /* As a float the limit would round up. */
    double root = b->zeta > 1 ? b->zeta + sqrt((b->zeta - 1) * (b->zeta + 1)) : 1;
    double per_w = 1 / greater(root * b->dt, SETTLE_LONG_REACH / plainly_valid);
    float short_limit = (float)(SETTLE_SHORT_REACH * per_w);
    float long_limit = (float)(SETTLE_LONG_REACH * per_w);
    /* In a usual frame one pass shows both that all are valid and that the short series will do. */
    bool all_short = tunings_within(b, 0, b->count, short_limit);
    if (!all_short && !tunings_within(b, 0, b->count, (float)plainly_valid) &&
        !tunings_are_valid(b)) {
        return false;
    }
    if (b->dt == 0) {
        return true;
    }
    settle_series brief;
    settle_series longer;
    fill_series(&brief, b, root, false);
    if (all_short) {
        int head = before_aligned(b);
        apart_range(b, 0, head, &brief, false);
        follow_by_series(b, head, b->count - head, &brief, false);
        return true;
    }
    fill_series(&longer, b, root, true);
    for (int first = 0, count = 0; first < b->count; first += count) {
        count = b->count - first;
        count = count < SETTLE_BLOCK ? count : SETTLE_BLOCK;
        if (tunings_within(b, first, count, short_limit)) {
            follow_by_series(b, first, count, &brief, false);
        } else if (tunings_within(b, first, count, long_limit)) {
            follow_by_series(b, first, count, &longer, true);
        } else {
            for (int i = first; i < first + count; i++) {
                if (b->tunings[i] <= long_limit) {
                    apart_range(b, i, 1, &longer, true);
                } else {
                    follow_exactly(b, i);
                }
            }
        }
    }
    return true;
}

static bool follow_portably(const settle_batch *b) {
    return b->tunings ? follow_apart(b) : follow_alike(b);
}

static SETTLE_WIDE bool follow_widely(const settle_batch *b) {
    return b->tunings ? follow_apart(b) : follow_alike(b);
}

/* `has_arrays` tells whether the call was given those arrays that not every call takes. */
static bool follow_batch(const settle_batch *b, bool has_arrays) {
    if (b->count < 0 || !is_amount(b->zeta) || !is_step(b->dt)) {
        return false;
    }
    if (b->count == 0) {
        return true;
    }
    if (!has_arrays || !b->x || !b->was || !b->to) {
        return false;
    }
    return b->count >= SETTLE_LANES && SETTLE_HAS_WIDE ? follow_widely(b) : follow_portably(b);
}

/* NOLINTBEGIN(readability-non-const-parameter): x and v are written through the batch. */
bool settle_springs_follow(int count, float *x, float *v, const float *was, const float *to,
                           double omega, double damping_ratio, double dt) {
    settle_batch batch = {count, x, v, was, to, NULL, omega, damping_ratio, dt};
    return is_positive(omega) && follow_batch(&batch, v != NULL);
}

bool settle_springs_follow_each(int count, float *x, float *v, const float *was, const float *to,
                                const float *omega, double damping_ratio, double dt) {
    settle_batch batch = {count, x, v, was, to, omega, 0, damping_ratio, dt};
    return follow_batch(&batch, v && omega);
}

bool settle_decays_follow(int count, float *x, const float *was, const float *to, double rate,
                          double dt) {
    settle_batch batch = {count, x, NULL, was, to, NULL, rate, 0, dt};
    return rate >= 0 && follow_batch(&batch, true);
}

bool settle_decays_follow_each(int count, float *x, const float *was, const float *to,
                               const float *rate, double dt) {
    settle_batch batch = {count, x, NULL, was, to, rate, 0, 0, dt};
    return follow_batch(&batch, rate != NULL);
}
/* NOLINTEND(readability-non-const-parameter) */
