/* The promises of the steppers that move: chase, magnet, pendulum, bob, heartbeat, wobble, ease. */
#include "../harness.h"

#include "motion/maths.h"

enum { ROUNDS = 100, FRAMES = 300 };

static double frame(void) {
    return random_scale(1e-3, 0.1);
}

static bool now_and_then(void) {
    return random_below(25) == 0;
}

static void random_vector(double *vector, double size) {
    for (int i = 0; i < 3; i++) {
        vector[i] = random_between(-size, size);
    }
}

static void chase_keeps_its_limit_and_never_passes_a_resting_target(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_chase_def def = {1 + round % 3, random_scale(0.02, 1),
                                .max_speed = random_scale(1, 50)};
        settle_chase chase;
        double approach[3] = {0};
        CHECK(settle_chase_init(&chase, &def));
        for (int i = 0; i < FRAMES; i++) {
            if (now_and_then()) {
                double to[3];
                double velocity[3];
                random_vector(to, 10);
                random_vector(velocity, random_below(2) * def.max_speed);
                CHECK(settle_chase_aim(&chase, to, velocity));
                for (int axis = 0; axis < def.dimensions; axis++) {
                    approach[axis] = velocity[0] == 0 ? to[axis] - chase.x[axis] : 0;
                }
            }
            settle_chase before = chase;
            double dt = frame();
            double moved[3];
            double gap[3];
            CHECK(settle_chase_step(&chase, dt));
            for (int axis = 0; axis < 3; axis++) {
                moved[axis] = chase.x[axis] - before.x[axis];
                gap[axis] = chase.target.at[axis] - chase.x[axis];
            }
            CHECK(length(moved, 3) <= def.max_speed * dt + 1e-9);
            CHECK(dot(gap, approach, 3) >= -1e-9);
        }
    }
}

static settle_magnet magnet_at(double x, double y, double pull) {
    settle_magnet_def def = settle_magnet_defaults();
    settle_magnet magnet;
    def.from[0] = x;
    def.from[1] = y;
    def.pull = pull;
    CHECK(settle_magnet_init(&magnet, &def));
    return magnet;
}

static void magnet_lets_any_stick_beyond_its_pull_escape(void) {
    for (int round = 0; round < ROUNDS; round++) {
        double pull = random_between(0.05, 0.9);
        double size = pull * (round % 2 ? 1.01 : 0.99);
        double angle = random_between(SETTLE_PI / 2, 3 * SETTLE_PI / 2);
        settle_magnet magnet = magnet_at(100, 100, pull);
        settle_magnet_set_stick(&magnet, (double[]){size * cos(angle), size * sin(angle)});
        CHECK(settle_magnet_step(&magnet, 60));
        CHECK((magnet.grip == 0) == (size > pull));
    }
}

/* Between buttons at 100 and 160, the second takes over where 160 - x = 0.8 (x - 100). */
static void magnet_ignores_a_shake_inside_its_hysteresis(void) {
    settle_magnet magnet = magnet_at(129, 100, 0.3);
    double farthest = 0;
    for (int i = 0; i < ROUNDS * FRAMES; i++) {
        settle_magnet_set_stick(&magnet, (double[]){magnet.x[0] < 130 ? 1 : -1, 0});
        settle_magnet_step(&magnet, random_between(0, 3.3 / 400));
        farthest = fmax(farthest, magnet.x[0]);
        CHECK(magnet.button == 0);
    }
    CHECK(farthest > 132);
}

static void magnet_is_felt_in_a_fast_pass_from_far_away(void) {
    for (int round = 0; round < ROUNDS; round++) {
        double y = random_between(103, 120);
        double far = random_scale(100, 1e6);
        settle_magnet near = magnet_at(0, y, 0.3);
        settle_magnet distant = magnet_at(-far, y, 0.3);
        settle_magnet_set_stick(&near, (double[]){1, 0});
        settle_magnet_set_stick(&distant, (double[]){1, 0});
        CHECK(settle_magnet_step(&near, 1) && settle_magnet_step(&distant, 1 + far / 400));
        CHECK(distant.x[1] < y - 0.5);
        CHECK_NEAR(distant.x[1], near.x[1], 1e-7);
    }
}

/* The complete elliptic integral K(k). The midpoint rule converges fast on a periodic integrand. */
static double elliptic(double k) {
    enum { PARTS = 4000 };
    double sum = 0;
    for (int i = 0; i < PARTS; i++) {
        double sine = sin((i + 0.5) * SETTLE_PI / 2 / PARTS);
        sum += 1 / sqrt(1 - k * k * sine * sine);
    }
    return sum * SETTLE_PI / 2 / PARTS;
}

static void pendulum_has_the_elliptic_period(void) {
    for (int round = 0; round < ROUNDS; round++) {
        double from = (round ? random_between(0.01, 179) : 179) * SETTLE_PI / 180;
        settle_pendulum_def def = {random_scale(0.1, 5), 9.81, 0, INFINITY, false, from, 0};
        settle_pendulum pendulum;
        double period = 4 * elliptic(sin(from / 2)) / sqrt(9.81 / def.length);
        CHECK(settle_pendulum_init(&pendulum, &def) &&
              settle_pendulum_step(&pendulum, 1.25 * period));
        CHECK_NEAR(pendulum.angle, 0, 1e-6);
    }
}

static void pendulum_gains_no_energy_between_kicks_and_keeps_its_limit(void) {
    for (int round = 0; round < ROUNDS; round++) {
        double limits[] = {INFINITY, SETTLE_PI, random_between(0.1, 3)};
        settle_pendulum_def def = {1, 9, round % 2 ? random_scale(0.001, 5) : 0,
                                   .max_angle = limits[round % 3]};
        settle_pendulum p;
        CHECK(settle_pendulum_init(&p, &def));
        for (int i = 0; i < FRAMES; i++) {
            if (now_and_then()) {
                settle_pendulum_kick(&p, random_between(-10, 10));
            }
            double energy = p.velocity * p.velocity / 2 - 9 * cos(p.angle);
            settle_pendulum_step(&p, frame());
            CHECK(p.velocity * p.velocity / 2 - 9 * cos(p.angle) <= energy + 1e-9);
            CHECK(fabs(p.angle) <= def.max_angle + 1e-9);
        }
    }
}

static void bob_never_jumps(void) {
    settle_bob_def def = settle_bob_defaults();
    settle_bob bob;
    CHECK(settle_bob_init(&bob, &def));
    for (int i = 0; i < ROUNDS * FRAMES; i++) {
        settle_bob before = bob;
        settle_bob_set_speed(&bob, random_between(0, 6));
        settle_bob_set_stride(&bob, random_between(0.3, 2));
        settle_bob_set_grounded(&bob, random_below(4) > 0);
        settle_bob_step(&bob, 1e-7);
        CHECK(hypot(bob.x - before.x, bob.y - before.y) < 1e-6);
        settle_bob_step(&bob, frame());
    }
    CHECK(bob.footfalls > 100);
}

static void heartbeat_never_jumps_or_repeats_a_beat(void) {
    settle_heartbeat_def def = settle_heartbeat_defaults();
    settle_heartbeat heart;
    CHECK(settle_heartbeat_init(&heart, &def));
    for (int i = 0; i < ROUNDS * FRAMES; i++) {
        settle_heartbeat before = heart;
        settle_heartbeat_set_health(&heart, random_between(0, 0.7));
        settle_heartbeat_step(&heart, 1e-7);
        CHECK(fabs(heart.pulse - before.pulse) < 1e-5 && heart.beats > before.beats);
        settle_heartbeat_step(&heart, frame());
    }
}

static void wobble_stays_within_its_bound_and_no_hit_moves_it(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_wobble_def def = {random_scale(0.5, 20), round % 3 ? random_scale(0.01, 3) : 0,
                                 random_scale(0.1, 5)};
        settle_wobble wobble;
        CHECK(settle_wobble_init(&wobble, &def));
        for (int i = 0; i < FRAMES; i++) {
            double x = wobble.x;
            settle_wobble_hit(&wobble, random_between(-10, 10));
            CHECK(wobble.x == x);
            settle_wobble_step(&wobble, frame());
            double reach = hypot(wobble.x, wobble.velocity / (2 * SETTLE_PI * def.frequency));
            CHECK(reach <= def.max * (1 + 1e-12));
        }
    }
}

static void ease_starts_and_ends_exactly_with_no_snap(void) {
    for (int round = 0; round < 9 * (SETTLE_EASE_BEZIER + 1); round++) {
        settle_ease_def def = {1,
                               random_between(-1, 1),
                               (settle_ease_family)(round / 9),
                               (settle_ease_mode)(round % 3),
                               {random_between(0, 1), random_between(-1, 2), random_between(0, 1),
                                random_between(-1, 2)},
                               false};
        double to = random_between(-1, 1);
        double snap = def.family == SETTLE_EASE_CIRC ? 5e-4 : 1e-5; /* circ starts upright */
        settle_ease ease;
        CHECK(settle_ease_init(&ease, &def) && settle_ease_set_target(&ease, to) &&
              ease.x == def.from);
        settle_ease_step(&ease, 1e-8);
        CHECK_NEAR(ease.x, def.from, snap);
        settle_ease_step(&ease, 1 - 2e-8);
        CHECK_NEAR(ease.x, to, snap);
        settle_ease_step(&ease, 1e-8);
        CHECK(ease.x == to && ease.done);
    }
}

/* Simpson's rule on v gives the distance, and the change of v gives its equation. */
static void glide_solves_its_equation_from_any_start(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_glide_def def = {random_scale(1, 30), random_scale(5, 50), 8, round % 3 == 0,
                                random_between(-80, 80)};
        settle_glide at[3];
        double h = 1e-5;
        CHECK(settle_glide_init(&at[0], &def) &&
              settle_glide_step(&at[0], round % 5 ? random_scale(0.01, 20) : 0));
        for (int i = 1; i < 3; i++) {
            at[i] = at[i - 1];
            settle_glide_step(&at[i], h);
        }
        double w = at[1].velocity / def.terminal;
        double acceleration = def.gravity * (1 - (def.linear_drag ? w : w * fabs(w)));
        CHECK_NEAR((at[2].velocity - at[0].velocity) / (2 * h), acceleration,
                   1e-5 * (1 + fabs(acceleration)));
        CHECK_NEAR(at[2].distance - at[0].distance,
                   h / 3 * (at[0].velocity + 4 * at[1].velocity + at[2].velocity), 1e-11);
    }
}

const Test tests[] = {
    TEST(chase_keeps_its_limit_and_never_passes_a_resting_target),
    TEST(magnet_lets_any_stick_beyond_its_pull_escape),
    TEST(magnet_ignores_a_shake_inside_its_hysteresis),
    TEST(magnet_is_felt_in_a_fast_pass_from_far_away),
    TEST(pendulum_has_the_elliptic_period),
    TEST(pendulum_gains_no_energy_between_kicks_and_keeps_its_limit),
    TEST(bob_never_jumps),
    TEST(heartbeat_never_jumps_or_repeats_a_beat),
    TEST(wobble_stays_within_its_bound_and_no_hit_moves_it),
    TEST(ease_starts_and_ends_exactly_with_no_snap),
    TEST(glide_solves_its_equation_from_any_start),
    {NULL, NULL},
};
