/* The leash against its promises, and against its equation stepped finely. */
#include "../harness.h"

#include "motion/maths.h"

enum { ROUNDS = 200 };

static settle_leash_def random_def(void) {
    settle_leash_def def = {.dimensions = 3};
    for (int i = 0; i < 3; i++) {
        def.half_life[i] = random_scale(0.05, 1);
        def.dead_zone[i] = random_below(4) ? random_between(0, 3) : 0;
        def.look_ahead[i] = random_below(3) ? random_between(0, 1.5) : 0;
        def.max_gap[i] = random_below(3) ? random_between(0.2, 5) : 0;
        def.from[i] = random_between(-5, 5);
    }
    return def;
}

static void random_vector(double *vector) {
    for (int i = 0; i < 3; i++) {
        vector[i] = random_below(5) ? random_between(-8, 8) : 0;
    }
}

static settle_leash moving_leash(const settle_leash_def *def) {
    settle_leash leash;
    double to[3];
    double velocity[3];
    random_vector(to);
    random_vector(velocity);
    CHECK(settle_leash_init(&leash, def) && settle_leash_set_target(&leash, to) &&
          settle_leash_set_target_velocity(&leash, velocity));
    return leash;
}

static double pull(const settle_leash_def *def, int axis, double gap, double velocity) {
    double aim = gap + def->look_ahead[axis] * velocity;
    double zone = def->dead_zone[axis];
    return log(2) / def->half_life[axis] * (aim - clamp(aim, -zone, zone));
}

/* The midpoint rule, with the limit applied after each of its steps. */
static void it_solves_its_equation(void) {
    enum { STEPS = 10000 };
    for (int round = 0; round < ROUNDS; round++) {
        settle_leash_def def = random_def();
        settle_leash leash = moving_leash(&def);
        settle_leash start = leash;
        double dt = random_scale(0.02, 2) / STEPS;
        CHECK(settle_leash_step(&leash, dt * STEPS));
        for (int i = 0; i < 3; i++) {
            double limit = def.max_gap[i] > 0 ? def.max_gap[i] : INFINITY;
            double velocity = start.target.velocity[i];
            double gap = clamp(start.target.at[i] - def.from[i], -limit, limit);
            for (int step = 0; step < STEPS; step++) {
                double half = gap + (velocity - pull(&def, i, gap, velocity)) * dt / 2;
                gap = clamp(gap + (velocity - pull(&def, i, half, velocity)) * dt, -limit, limit);
            }
            CHECK_NEAR(leash.target.at[i] - leash.x[i], gap, 1e-5);
        }
    }
}

static void a_target_within_the_zone_and_the_limit_never_moves_it(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_leash_def def = random_def();
        settle_leash leash;
        memset(def.look_ahead, 0, sizeof def.look_ahead);
        CHECK(settle_leash_init(&leash, &def));
        for (int frame = 0; frame < 20; frame++) {
            double to[3];
            for (int i = 0; i < 3; i++) {
                double room = fmin(def.dead_zone[i], def.max_gap[i] > 0 ? def.max_gap[i] : 9);
                to[i] = def.from[i] + room * random_between(-1, 1);
            }
            CHECK(settle_leash_follow(&leash, to, frame % 4 ? random_scale(1e-3, 10) : 0));
            CHECK(same_vector(leash.x, def.from, 3) && settle_leash_at_rest(&leash, 0));
        }
    }
}

static void with_no_zone_look_ahead_or_limit_it_is_decay(void) {
    for (int round = 0; round < ROUNDS; round++) {
        double half_life = random_scale(0.01, 10);
        settle_leash_def def = {3, .half_life = {half_life, half_life, half_life}};
        settle_decay_def decay_def = {3, .rate = log(2) / half_life};
        settle_leash leash = moving_leash(&def);
        settle_decay decay;
        CHECK(settle_decay_init(&decay, &decay_def) &&
              settle_decay_set_target(&decay, leash.target.at) &&
              settle_decay_set_target_velocity(&decay, leash.target.velocity));
        double dt = random_scale(1e-3, 100);
        CHECK(settle_leash_step(&leash, dt) && settle_decay_step(&decay, dt));
        CHECK_NEAR(distance_between(leash.x, decay.x, 3), 0, 1e-11);
    }
}

static void nothing_takes_it_past_max_gap(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_leash_def def = random_def();
        settle_leash leash = moving_leash(&def);
        for (int call = 0; call < 30; call++) {
            double point[3];
            int choice = random_below(5);
            random_vector(point);
            def = choice == 0 ? random_def() : def;
            CHECK(choice == 0   ? settle_leash_tune(&leash, &def)
                  : choice == 1 ? settle_leash_place(&leash, point)
                  : choice == 2 ? settle_leash_set_target(&leash, point)
                  : choice == 3 ? settle_leash_follow(&leash, point, random_scale(1e-40, 1))
                                : settle_leash_step(&leash, random_scale(1e-3, 3)));
            for (int i = 0; i < 3; i++) {
                CHECK(def.max_gap[i] == 0 ||
                      fabs(leash.target.at[i] - leash.x[i]) <= def.max_gap[i] + 1e-12);
            }
        }
    }
}

static void following_a_steady_target_is_exact(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_leash_def def = random_def();
        settle_leash told = moving_leash(&def);
        settle_leash follower = told;
        for (int frame = 0; frame < 40; frame++) {
            double dt = random_scale(1e-3, 0.3);
            CHECK(settle_leash_step(&told, dt) &&
                  settle_leash_follow(&follower, told.target.at, dt));
        }
        CHECK_NEAR(distance_between(told.x, follower.x, 3), 0, 1e-9);
    }
}

static void at_rest_means_that_it_will_move_no_farther(void) {
    for (int round = 0; round < ROUNDS; round++) {
        const double still[3] = {0};
        settle_leash_def def = random_def();
        settle_leash leash = moving_leash(&def);
        CHECK(length(leash.target.velocity, 3) == 0 || !settle_leash_at_rest(&leash, 1e9));
        CHECK(settle_leash_set_target_velocity(&leash, still));
        settle_leash later = leash;
        CHECK(settle_leash_step(&later, 3600));
        double travel = distance_between(leash.x, later.x, 3);
        CHECK(settle_leash_at_rest(&leash, travel + 1e-9));
        CHECK(!settle_leash_at_rest(&leash, travel - 1e-9));
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void repeating_the_tuning_or_the_target_changes_no_bit(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_leash_def def = random_def();
        settle_leash leash = moving_leash(&def);
        settle_leash before;
        CHECK(settle_leash_step(&leash, 0.3));
        memcpy(&before, &leash, sizeof leash);
        def.dimensions = 0;
        def.from[0] = NAN;
        CHECK(settle_leash_tune(&leash, &def) &&
              settle_leash_set_target(&leash, before.target.at) &&
              settle_leash_set_target_velocity(&leash, before.target.velocity));
        CHECK(same_bytes(&before, &leash, sizeof leash));
    }
}

/* The mean gap over the last 4 of 8 seconds, behind a player whose position is whole pixels. */
static double mean_gap_in_pixels(const settle_leash_def *def, double speed, int fps) {
    settle_leash leash;
    double sum = 0;
    CHECK(settle_leash_init(&leash, def) && settle_leash_set_target(&leash, &(double){0}));
    for (int frame = 1; frame <= 8 * fps; frame++) {
        double player = round(speed * frame / fps);
        CHECK(settle_leash_follow(&leash, &player, 1.0 / fps));
        sum += frame > 4 * fps ? player - leash.x[0] : 0;
    }
    return sum / (4 * fps);
}

static void whole_pixels_give_the_same_lead_at_every_rate(void) {
    settle_leash_def def = {1, {0.15}, {32}, {0.3}, {0}, {-32}};
    for (int i = 0; i < 15; i++) {
        double speed = 3 * pow(1.37, i);
        double smooth = 32 + speed * (0.15 / log(2) - 0.3);
        double slowest = mean_gap_in_pixels(&def, speed, 30);
        for (int fps = 60; fps <= 480; fps *= 2) {
            CHECK_NEAR(mean_gap_in_pixels(&def, speed, fps), slowest, 0.02 * 32);
        }
        CHECK_NEAR(slowest, smooth, speed > 20 ? 0.3 : 3);
    }
}

static void a_cut_forgets_the_lead_and_a_pause_keeps_it(void) {
    settle_leash_def def = {1, {0}, {0}, {0.3}, {0}, {0}};
    settle_leash leash;
    CHECK(settle_leash_init(&leash, &def) && settle_leash_follow(&leash, &(double){1}, 0.1));
    CHECK_NEAR(leash.x[0], 1 + 0.3 * 10, 1e-12); /* With no half-life it is on its aim. */
    CHECK(settle_leash_follow(&leash, &(double){1}, 0) &&
          settle_leash_follow(&leash, &(double){1}, 1e-9));
    CHECK_NEAR(leash.x[0], 4, 1e-6);
    CHECK(settle_leash_set_target(&leash, &(double){50}) &&
          settle_leash_follow(&leash, &(double){50}, 0.01));
    CHECK(leash.x[0] == 50 && settle_leash_at_rest(&leash, 0));
}

const Test tests[] = {
    TEST(whole_pixels_give_the_same_lead_at_every_rate),
    TEST(a_cut_forgets_the_lead_and_a_pause_keeps_it),
    TEST(it_solves_its_equation),
    TEST(a_target_within_the_zone_and_the_limit_never_moves_it),
    TEST(with_no_zone_look_ahead_or_limit_it_is_decay),
    TEST(nothing_takes_it_past_max_gap),
    TEST(following_a_steady_target_is_exact),
    TEST(at_rest_means_that_it_will_move_no_farther),
    TEST(repeating_the_tuning_or_the_target_changes_no_bit),
    {NULL, NULL},
};
