/* The closed forms of decay and spring, against a plain Runge-Kutta integration. */
#include "../harness.h"

#include "motion/turn.h"

typedef struct {
    double omega, zeta, to, u;
} Problem;

static double pull(const Problem *p, double t, double x, double v) {
    return p->omega * p->omega * (p->to + p->u * t - x) - 2 * p->zeta * p->omega * v;
}

static void integrate(const Problem *p, double end, double *x, double *v) {
    enum { STEPS = 20000 };
    double h = end / STEPS;
    for (int i = 0; i < STEPS; i++) {
        double t = i * h;
        double a1 = pull(p, t, *x, *v);
        double a2 = pull(p, t + h / 2, *x + h / 2 * *v, *v + h / 2 * a1);
        double a3 = pull(p, t + h / 2, *x + h / 2 * (*v + h / 2 * a1), *v + h / 2 * a2);
        double a4 = pull(p, t + h, *x + h * (*v + h / 2 * a2), *v + h * a3);
        *x += h * *v + h * h / 6 * (a1 + a2 + a3);
        *v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4);
    }
}

static settle_spring solved(const Problem *p, double x, double v, double time) {
    settle_spring_def def = {1, p->omega, p->zeta, 0, {x}, {v}};
    settle_spring spring;
    CHECK(settle_spring_init(&spring, &def) && settle_spring_set_target(&spring, &p->to) &&
          settle_spring_set_target_velocity(&spring, &p->u) && settle_spring_step(&spring, time));
    return spring;
}

static void spring_solves_its_equation_at_every_damping(void) {
    static const double zetas[] = {0, 0.1, 0.9, 1 - 1e-12, 1, 1 + 1e-12, 1 + 1e-6, 1.5, 20};
    for (size_t i = 0; i < 20 * COUNT(zetas); i++) {
        Problem p = {random_scale(0.1, 20), zetas[i % COUNT(zetas)], random_between(-5, 5),
                     random_between(-5, 5)};
        double x = random_between(-5, 5);
        double v = random_between(-20, 20);
        double time = random_scale(1e-3, 1);
        settle_spring spring = solved(&p, x, v, time);
        integrate(&p, time, &x, &v);
        CHECK_NEAR(spring.x[0], x, 1e-9);
        CHECK_NEAR(spring.v[0], v, 1e-8);
    }
}

/* Once the fast root has died, x' = a (to - x) with a = omega / 2 zeta, so x = u a t^2 / 2. */
static void extreme_damping_keeps_its_digits_behind_a_moving_target(void) {
    Problem p = {1, 1e6, 0, 200};
    double a = 0.5e-6;
    double t = 2 - a;
    CHECK_NEAR(solved(&p, 0, 0, 2).x[0], 200 * a * t * t / 2 * (1 - a * t / 3), 1e-14);
}

static void decay_solves_its_equation(void) {
    for (int i = 0; i < 200; i++) {
        settle_decay_def def = {1, random_scale(0.01, 50), 0, {random_between(-5, 5)}};
        double to = random_between(-5, 5);
        double u = random_between(-5, 5);
        double t = random_scale(1e-3, 3);
        settle_decay decay;
        CHECK(settle_decay_init(&decay, &def) && settle_decay_set_target(&decay, &to) &&
              settle_decay_set_target_velocity(&decay, &u) && settle_decay_step(&decay, t));
        double lag = u / def.rate;
        CHECK_NEAR(decay.x[0], to + u * t - lag + (def.from[0] - to + lag) * exp(-def.rate * t),
                   1e-11);
    }
}

static void rest_is_never_subnormal(void) {
    static const double zetas[] = {0.3, 1, 3};
    for (size_t i = 0; i < COUNT(zetas); i++) {
        Problem p = {10, zetas[i], 0, 0};
        settle_spring spring = solved(&p, 1, 0, 0);
        for (int frame = 0; frame < 5000; frame++) {
            settle_spring_step(&spring, 0.1);
            CHECK(fpclassify(spring.x[0]) != FP_SUBNORMAL &&
                  fpclassify(spring.v[0]) != FP_SUBNORMAL);
        }
        CHECK(spring.x[0] == 0);
    }
}

static void turns_have_double_precision_at_any_size(void) {
    for (int i = 0; i < 100000; i++) {
        double turns = random_scale(1e-9, 1e18);
        long double angle = 6.283185307179586476925286766559L * (turns - round(turns));
        double allowed = sizeof angle > sizeof turns ? 2e-16 : 6e-16;
        CHECK(fabsl(turn_by(turns).sine - sinl(angle)) <= allowed);
        CHECK(fabsl(turn_by(turns).cosine - cosl(angle)) <= allowed);
    }
    CHECK(turn_by(6.5).sine == 0 && turn_by(6.5).cosine == -1);
    CHECK_NEAR(turn_by(1e-20).sine / 1e-20, 2 * SETTLE_PI, 2e-15);
}

const Test tests[] = {
    TEST(turns_have_double_precision_at_any_size),
    TEST(spring_solves_its_equation_at_every_damping),
    TEST(extreme_damping_keeps_its_digits_behind_a_moving_target),
    TEST(decay_solves_its_equation),
    TEST(rest_is_never_subnormal),
    {NULL, NULL},
};
