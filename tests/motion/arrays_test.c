/* The calls on arrays of floats, and a step's coefficients, against the steppers in doubles. */
#include "../harness.h"

#include "settle.h"

#include <float.h>
#include <string.h>

enum { SIZE = 160 };

typedef enum { SPRINGS, SPRINGS_EACH, DECAYS, DECAYS_EACH, CALLS } Call;

typedef struct {
    float x[SIZE], v[SIZE], was[SIZE], to[SIZE], tuning[SIZE];
} Arrays;

static bool follow(Call call, Arrays *a, int first, int count, double zeta, double dt) {
    float *x = a->x + first;
    float *v = a->v + first;
    const float *was = a->was + first;
    const float *to = a->to + first;
    const float *tuning = a->tuning + first;
    return call == SPRINGS ? settle_springs_follow(count, x, v, was, to, *tuning, zeta, dt)
           : call == SPRINGS_EACH
               ? settle_springs_follow_each(count, x, v, was, to, tuning, zeta, dt)
           : call == DECAYS ? settle_decays_follow(count, x, was, to, *tuning, dt)
                            : settle_decays_follow_each(count, x, was, to, tuning, dt);
}

static Arrays random_arrays(double low, double high) {
    Arrays a;
    for (int i = 0; i < SIZE; i++) {
        a.tuning[i] = (float)random_scale(low, high);
        a.x[i] = (float)random_between(-1, 1);
        a.v[i] = (float)random_between(-1, 1) * a.tuning[i];
        a.was[i] = (float)random_between(-1, 1);
        a.to[i] = (float)random_between(-1, 1);
    }
    return a;
}

static bool same_motion(const Arrays *a, const Arrays *b, int first, int end) {
    bool same = true;
    for (int i = first; i < end; i++) {
        same = same && a->x[i] == b->x[i] && a->v[i] == b->v[i];
    }
    return same;
}

static settle_spring stepped_spring(const Arrays *a, int i, double omega, double zeta, double dt) {
    settle_spring_def def = {1, omega, zeta, 0, {a->x[i]}, {a->v[i]}};
    settle_spring spring;
    CHECK(settle_spring_init(&spring, &def) &&
          settle_spring_set_target(&spring, &(double){a->was[i]}) &&
          settle_spring_follow(&spring, &(double){a->to[i]}, dt));
    return spring;
}

static double stepped_decay(const Arrays *a, int i, double rate, double dt) {
    settle_decay_def def = {1, rate, 0, {a->x[i]}};
    settle_decay decay;
    CHECK(settle_decay_init(&decay, &def) &&
          settle_decay_set_target(&decay, &(double){a->was[i]}) &&
          settle_decay_follow(&decay, &(double){a->to[i]}, dt));
    return decay.x[0];
}

static double random_zeta(void) {
    double choices[] = {0, 1, random_between(0, 2), 1 + random_between(-1e-6, 1e-6),
                        random_scale(1e-3, 1e6)};
    return choices[random_below(5)];
}

static void one_step_is_right_to_rounding_and_touches_nothing_else(void) {
    for (int trial = 0; trial < 6000; trial++) {
        Call call = (Call)(trial % CALLS);
        double high = random_scale(1e-2, 1e4);
        double zeta = random_zeta();
        double dt = random_below(2) ? random_between(0, 3) / high / fmax(1, 2 * zeta)
                                    : random_scale(1e-12, 1e4) * (random_below(20) > 0);
        int first = random_below(9);
        int count = random_below(SIZE - 9);
        Arrays before = random_arrays(high / random_scale(1, 10), high);
        Arrays a = before;
        CHECK(follow(call, &a, first, count, zeta, dt));
        CHECK(same_motion(&a, &before, 0, first) && same_motion(&a, &before, first + count, SIZE));
        for (int i = first; i < first + count; i++) {
            double tuning = a.tuning[call == SPRINGS || call == DECAYS ? first : i];
            /* The largest number in the step, as a length, sets the size of a rounding. */
            double size = fmax(2, fabsf(before.v[i]) / tuning);
            if (call >= DECAYS) {
                CHECK_NEAR(a.x[i], stepped_decay(&before, i, tuning, dt), 4 * FLT_EPSILON);
                continue;
            }
            settle_spring exact = stepped_spring(&before, i, tuning, zeta, dt);
            CHECK_NEAR(a.x[i], exact.x[0], 4 * FLT_EPSILON * size);
            CHECK_NEAR(a.v[i], exact.v[0], 6 * FLT_EPSILON * size * tuning);
        }
    }
}

static void the_coefficients_give_the_steppers_step(void) {
    for (int trial = 0; trial < 1000; trial++) {
        Arrays a = random_arrays(0.1, 100);
        double omega = a.tuning[0];
        double zeta = random_zeta();
        double dt = trial % 20 ? random_scale(1e-9, 100) : 0;
        double d = (double)a.x[0] - a.was[0];
        double m = (double)a.to[0] - a.was[0];
        settle_spring exact = stepped_spring(&a, 0, omega, zeta, dt);
        settle_spring_coefficients k;
        settle_decay_coefficients c;
        CHECK(settle_spring_step_coefficients(&k, omega, zeta, dt));
        CHECK(settle_decay_step_coefficients(&c, omega, dt));
        CHECK_NEAR(a.to[0] + k.x_offset * d + k.x_velocity * a.v[0] + k.x_move * m, exact.x[0],
                   1e-12);
        CHECK_NEAR(k.v_offset * d + k.v_velocity * a.v[0] + k.v_move * m, exact.v[0], 1e-10);
        CHECK_NEAR(a.to[0] + c.x_offset * d + c.x_move * m, stepped_decay(&a, 0, omega, dt), 1e-12);
    }
}

/* A call for one element takes the portable scalar code, and one for many the widest vectors. */
static void vectors_give_the_bits_of_single_steps(void) {
    for (int trial = 0; trial < 3 * CALLS; trial++) {
        Call call = (Call)(trial % CALLS);
        double tuning = (double[]){10, 90, 900}[trial / CALLS];
        Arrays many = random_arrays(tuning, tuning);
        Arrays single = many;
        CHECK(follow(call, &many, 0, SIZE, 0.7, 1 / 60.0));
        for (int i = 0; i < SIZE; i++) {
            CHECK(follow(call, &single, i, 1, 0.7, 1 / 60.0));
        }
        CHECK(same_motion(&many, &single, 0, SIZE));
    }
}

/* A call for a long array takes its first elements singly, until its vectors are aligned. */
static void a_long_array_gives_the_same_bits_at_any_alignment(void) {
    enum { LONG = 10 * SIZE };
    static float x[LONG], v[LONG], was[LONG], to[LONG], omega[LONG];
    for (int trial = 0; trial < 16; trial++) {
        int first = trial / 2;
        int end = LONG - random_below(9);
        Arrays before = random_arrays(1, 10);
        for (int i = 0; i < LONG; i++) {
            x[i] = before.x[i % SIZE];
            v[i] = before.v[i % SIZE];
            was[i] = before.was[i % SIZE];
            to[i] = before.to[i % SIZE];
            omega[i] = before.tuning[i % SIZE];
        }
        Arrays after = before;
        CHECK(follow(trial % 2 ? SPRINGS_EACH : SPRINGS, &after, 0, SIZE, 0.7, 0.01));
        CHECK(trial % 2 ? settle_springs_follow_each(end - first, x + first, v + first, was + first,
                                                     to + first, omega + first, 0.7, 0.01)
                        : settle_springs_follow(end - first, x + first, v + first, was + first,
                                                to + first, *omega, 0.7, 0.01));
        bool same = true;
        for (int i = 0; i < LONG; i++) {
            const Arrays *wanted = i >= first && i < end ? &after : &before;
            same = same && x[i] == wanted->x[i % SIZE] && v[i] == wanted->v[i % SIZE];
        }
        CHECK(same);
    }
}

static void refusals_and_empty_steps_leave_the_arrays_alone(void) {
    for (Call call = SPRINGS; call < CALLS; call++) {
        Arrays before = random_arrays(1, 10);
        Arrays a = before;
        CHECK(follow(call, &a, 0, SIZE, 1, 0) && follow(call, &a, 0, 0, 1, 1));
        CHECK(!follow(call, &a, 0, -1, 1, 0.01));
        float bad[] = {-1, NAN, -NAN, -INFINITY, -1e-40F, 0, INFINITY, 2e30F};
        for (int i = 0; i < (call < DECAYS ? 8 : 5); i++) {
            CHECK(bad[i] == 0 || !follow(call, &a, 0, SIZE, 1, bad[i]));
            CHECK(bad[i] == 0 || call >= DECAYS || !follow(call, &a, 0, SIZE, bad[i], 0.01));
            for (int at = 0; at < (call == SPRINGS || call == DECAYS ? 1 : SIZE - 1); at++) {
                a.tuning[at] = bad[i];
                CHECK(!follow(call, &a, 0, SIZE - 1, 1, at % 2 ? 0 : 0.01));
                a.tuning[at] = 1;
            }
        }
        CHECK(same_motion(&a, &before, 0, SIZE));
    }
    float x = 1;
    float to = 2;
    CHECK(!settle_springs_follow(1, &x, NULL, &to, &to, 1, 1, 1));
    CHECK(!settle_decays_follow_each(1, &x, &to, &to, NULL, 1) && x == 1);
    CHECK(settle_springs_follow_each(0, NULL, NULL, NULL, NULL, NULL, 1, 1));
    settle_spring_coefficients k = {.x_offset = 7};
    settle_decay_coefficients c = {.x_offset = 7};
    CHECK(!settle_spring_step_coefficients(&k, 0, 1, 1) && k.x_offset == 7);
    CHECK(!settle_decay_step_coefficients(&c, NAN, 1) && c.x_offset == 7);
}

static void a_long_hitch_lands_on_a_still_target(void) {
    for (Call call = SPRINGS; call < CALLS; call++) {
        Arrays a = random_arrays(1, 10);
        memcpy(a.was, a.to, sizeof a.to);
        CHECK(follow(call, &a, 0, SIZE, 1, SETTLE_MAX_DT));
        for (int i = 0; i < SIZE; i++) {
            CHECK(a.x[i] == a.to[i] && (call >= DECAYS || a.v[i] == 0));
        }
    }
}

static void a_rate_may_be_zero_or_infinite(void) {
    float x[] = {1, 1, 1};
    const float was[] = {2, 2, 2};
    const float to[] = {0.3F, 0.3F, 0.3F};
    CHECK(settle_decays_follow_each(3, x, was, to, (float[]){0, -0.0F, INFINITY}, 0.01));
    CHECK(x[0] == 1 && x[1] == 1 && x[2] == to[2]);
    CHECK(settle_decays_follow(1, x, was, to, 0, 0.01) && x[0] == 1);
    CHECK(settle_decays_follow(1, x, was, to, INFINITY, 0.01) && x[0] == to[0]);
}

static void dying_away_meets_no_subnormals_and_was_may_be_to(void) {
    Arrays a = random_arrays(10, 200);
    Arrays b = a;
    const float zero[SIZE] = {0};
    bool normal = true;
    for (int frame = 0; frame < 3000; frame++) {
        CHECK(settle_springs_follow(40, a.x, a.v, zero, zero, 10, 0.5, 0.02));
        CHECK(settle_springs_follow_each(120, a.x + 40, a.v + 40, zero, zero, a.tuning, 1, 0.02));
        CHECK(settle_decays_follow(40, b.x, zero, zero, 10, 0.02));
        CHECK(settle_decays_follow_each(120, b.x + 40, zero, zero, b.tuning, 0.02));
        for (int i = 0; i < SIZE; i++) {
            normal = normal && fpclassify(a.x[i]) != FP_SUBNORMAL &&
                     fpclassify(a.v[i]) != FP_SUBNORMAL && fpclassify(b.x[i]) != FP_SUBNORMAL;
        }
    }
    CHECK(normal);
    for (int i = 0; i < SIZE; i++) {
        CHECK_NEAR(fabsf(a.x[i]) + fabsf(a.v[i]) + fabsf(b.x[i]), 0, 1e-18);
    }
}

const Test tests[] = {
    TEST(one_step_is_right_to_rounding_and_touches_nothing_else),
    TEST(the_coefficients_give_the_steppers_step),
    TEST(vectors_give_the_bits_of_single_steps),
    TEST(a_long_array_gives_the_same_bits_at_any_alignment),
    TEST(refusals_and_empty_steps_leave_the_arrays_alone),
    TEST(a_long_hitch_lands_on_a_still_target),
    TEST(a_rate_may_be_zero_or_infinite),
    TEST(dying_away_meets_no_subnormals_and_was_may_be_to),
    {NULL, NULL},
};
