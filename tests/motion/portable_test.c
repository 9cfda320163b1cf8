/* The definitions that translations use in place of the library's, against it and against libm. */
#include "../harness.h"

#include "motion/turn.h"

/* These come before the renaming, and so are the library's. */
typedef struct {
    double (*log1p)(double), (*exp2)(double), (*rise)(double), (*sine_of_turns)(double);
} Maths;
static const Maths exact = {log1p, exp2, rise, sine_of_turns};

typedef enum { TUNE, SET_TARGET, SET_VELOCITY, AT_REST, STEP, FOLLOW, OTHER, KINDS } Kind;

/* One call, with all that any kind needs. */
typedef struct {
    Kind kind;
    double to[3], x[3], v[3], dt, tolerance;
    int dimensions;
    double omega, damping_ratio, max_speed, wrap;
} Call;

static settle_spring_def spring_def(const Call *c) {
    return (settle_spring_def){c->dimensions,
                               c->omega,
                               c->damping_ratio,
                               c->wrap,
                               {c->x[0], c->x[1], c->x[2]},
                               {c->v[0], c->v[1], c->v[2]}};
}

static settle_decay_def decay_def(const Call *c) {
    return (settle_decay_def){c->dimensions, c->omega, c->wrap, {c->x[0], c->x[1], c->x[2]}};
}

/* A far stiffer chase would use up all the work that a step may do. */
static settle_chase_def chase_def(const Call *c) {
    return (settle_chase_def){c->dimensions,
                              2 / lesser(c->omega, 300),
                              c->max_speed,
                              {c->x[0], c->x[1], c->x[2]},
                              {c->v[0], c->v[1], c->v[2]},
                              c->wrap};
}

/* What a follower shows after a call. */
typedef struct {
    bool answer;
    const double *x, *v, *at, *target_velocity;
} Outcome;

static const double no_velocity[3];

/* Defines PREFIX_RECIPE_take(call, starts), which keeps one state. `other` is a call of its own. */
#define TAKER(prefix, recipe, speed, other)                                                        \
    static Outcome prefix##_##recipe##_take(const Call *c, bool starts) {                          \
        static prefix##_##recipe s;                                                                \
        settle_##recipe##_def def = recipe##_def(c);                                               \
        bool answer = starts                  ? prefix##_##recipe##_init(&s, &def)                 \
                      : c->kind == TUNE       ? prefix##_##recipe##_tune(&s, &def)                 \
                      : c->kind == SET_TARGET ? prefix##_##recipe##_set_target(&s, c->to)          \
                      : c->kind == SET_VELOCITY                                                    \
                          ? prefix##_##recipe##_set_target_velocity(&s, c->v)                      \
                      : c->kind == AT_REST ? prefix##_##recipe##_at_rest(&s, c->tolerance)         \
                      : c->kind == STEP    ? prefix##_##recipe##_step(&s, c->dt)                   \
                      : c->kind == FOLLOW  ? prefix##_##recipe##_follow(&s, c->to, c->dt)          \
                                           : (other);                                               \
        return (Outcome){answer, s.x, speed, s.target.at, s.target.velocity};                      \
    }
#define TAKERS(p)                                                                                  \
    TAKER(p, decay, no_velocity, p##_decay_place(&s, c->x))                                        \
    TAKER(p, spring, s.v,                                                                          \
          c->tolerance < 1 ? p##_spring_place(&s, c->x, c->v) : p##_spring_kick(&s, c->v))         \
    TAKER(p, chase, s.v,                                                                           \
          c->tolerance < 1 ? p##_chase_place(&s, c->x, c->v) : p##_chase_aim(&s, c->to, c->v))

TAKERS(settle)

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "motion/portable/chase.c"
#include "motion/portable/decay.c"
#include "motion/portable/maths.c"
#include "motion/portable/spring.c"
/* NOLINTEND(bugprone-suspicious-include) */

TAKERS(portable)

#undef log1p
#undef exp2
#undef rise
#undef sine_of_turns

static bool agree(double found, double expected, double tolerance) {
    return found == expected || (isnan(found) && isnan(expected)) ||
           (isfinite(expected) && fabs(found - expected) <= tolerance * fabs(expected));
}

static void check_functions_at(double x) {
    CHECK(agree(portable_log1p(x), exact.log1p(x), 1e-14));
    CHECK(agree(portable_exp2(x), exact.exp2(x), 1e-14) || exact.exp2(x) < 1e-300);
    CHECK(!(x >= 0) || agree(portable_rise(x), exact.rise(x), 2e-14));
}

static void functions_match_libm(void) {
    static const double edges[] = {0, 1e-320, 1e-16, 0.4, 0.5, 1, 709, 746, 1e308, INFINITY, NAN};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        check_functions_at(edges[i]);
        check_functions_at(-edges[i]);
    }
    for (int i = 0; i < 20000; i++) {
        double x = random_scale(1e-20, 1e18);
        check_functions_at(x);
        check_functions_at(-x);
        CHECK_NEAR(portable_sine_of_turns(x), exact.sine_of_turns(x), 2e-15);
    }
}

/* Returns the value, or now and then one that most arguments refuse. */
static double spoiled(double value) {
    static const double bad[] = {NAN, INFINITY, -INFINITY, 2e30, -2e30};
    return random_below(40) ? value : bad[random_below(5)];
}

/* Its later axes are often 0, which a portable spring skips. */
static void fill(double *vector, int axes) {
    for (int i = 0; i < 3; i++) {
        vector[i] = i < axes ? spoiled(random_between(-10, 10)) : 0;
    }
}

/* `to` often stays as it was, since a repeated target keeps its turns. */
static void draw_call(Call *c, int axes) {
    static const double odd_steps[] = {0, 0, -1, 1e-60, 2e12};
    static const double dampings[] = {0, 1, 1 - 1e-9, 1 + 1e-9, 1 + 3e-16, 1e3, 1e6, -1};
    c->kind = (Kind)random_below(KINDS);
    c->dt = spoiled(random_below(8) ? random_scale(1e-9, 3) : odd_steps[random_below(5)]);
    c->tolerance = random_scale(1e-3, 100);
    c->dimensions = 1 + random_below(3);
    c->omega = random_below(20) ? spoiled(random_scale(0.1, 300)) : -1;
    c->damping_ratio =
        spoiled(random_below(2) ? dampings[random_below(8)] : random_scale(1e-3, 1e3));
    c->max_speed = spoiled(random_scale(5, 200));
    fill(c->x, axes);
    fill(c->v, axes);
    if (random_below(2)) {
        fill(c->to, axes);
    }
}

typedef Outcome Taker(const Call *call, bool starts);

static void compare_runs(Taker *portable, Taker *library, int runs, double tolerance) {
    static const double wraps[] = {0, 0, 0, 7, 7, 2.5};
    for (int run = 0; run < runs; run++) {
        Call call = {.wrap = wraps[random_below(6)]};
        double size = 10;
        double speed = 10;
        for (int i = 0; i < 100; i++) {
            draw_call(&call, i < 30 ? 1 + run % 3 : 3);
            Outcome found = portable(&call, i == 0);
            Outcome wanted = library(&call, i == 0);
            if (!CHECK(found.answer == wanted.answer) || (i == 0 && !wanted.answer)) {
                break;
            }
            size = greater(size, length(wanted.x, 3));
            speed = greater(speed, length(wanted.v, 3));
            CHECK_NEAR(distance_between(found.x, wanted.x, 3), 0, tolerance * size);
            CHECK_NEAR(distance_between(found.v, wanted.v, 3), 0, tolerance * speed);
            CHECK_NEAR(distance_between(found.at, wanted.at, 3), 0, tolerance * size);
            CHECK(same_vector(found.target_velocity, wanted.target_velocity, 3));
        }
    }
}

static void decay_matches_the_library(void) {
    compare_runs(portable_decay_take, settle_decay_take, 1000, 1e-11);
}

static void spring_matches_the_library(void) {
    compare_runs(portable_spring_take, settle_spring_take, 2000, 1e-10);
}

static void chase_matches_the_library(void) {
    compare_runs(portable_chase_take, settle_chase_take, 300, 1e-9);
}

/* An hour of frames, each added to the last, after which it lags a steady target by 2 / omega. */
static void an_hour_of_steps_does_not_drift(void) {
    settle_spring_def def = {1, 10, 1, 0, {0, 0, 0}, {0, 0, 0}};
    portable_spring spring;
    CHECK(portable_spring_init(&spring, &def));
    for (int frame = 1; frame <= 216000; frame++) {
        CHECK(spring_follow_number(&spring, frame / 60.0, 1 / 60.0));
    }
    CHECK_NEAR(spring.x[0], 3600 - 0.2, 1e-11);
}

const Test tests[] = {
    TEST(functions_match_libm),
    TEST(decay_matches_the_library),
    TEST(spring_matches_the_library),
    TEST(chase_matches_the_library),
    TEST(an_hour_of_steps_does_not_drift),
    {NULL, NULL},
};
