/* jump and move in a world where an engine moves the body, and says afterwards what it touched. */
#include "../harness.h"

static const int rates[] = {30, 60, 144, 240};

/* A body between a floor and a ceiling. As in real engines, it touches only what it pushes on. */
typedef struct {
    settle_jump jump;
    double y, floor, ceiling, peak;
    bool on_floor, on_ceiling;
} Body;

static Body standing(const settle_jump_def *def) {
    Body body = {.ceiling = INFINITY, .on_floor = true};
    CHECK(settle_jump_init(&body.jump, def));
    return body;
}

static void frame(Body *body, bool held, double dt) {
    settle_jump_set_held(&body->jump, held);
    double wanted = body->y + settle_jump_move(&body->jump, body->on_floor, body->on_ceiling, dt);
    body->on_floor = wanted < body->floor;
    body->on_ceiling = wanted > body->ceiling;
    body->y = fmin(fmax(wanted, body->floor), body->ceiling);
    body->peak = fmax(body->peak, body->y);
}

/* Uneven frames that add up to `time`. */
static void play(Body *body, bool held, double time, int fps) {
    double left = time;
    while (left > 0) {
        double dt = fmin(random_between(0.5, 1) / fps, left);
        frame(body, held, dt);
        left -= dt;
    }
}

static void a_standing_body_is_on_the_floor_in_every_frame(void) {
    settle_jump_def def = settle_jump_defaults();
    for (int r = 0; r < 4; r++) {
        Body body = standing(&def);
        for (int i = 0; i < rates[r]; i++) {
            frame(&body, false, 1.0 / rates[r]);
            CHECK(body.on_floor && body.jump.grounded && body.y == 0);
        }
        /* The push is a speed: that of 1/60 s of falling at 25 units/s^2. */
        CHECK_NEAR(settle_jump_move(&body.jump, true, false, 1.0 / rates[r]) * rates[r], -25.0 / 60,
                   1e-12);
    }
}

static void a_jump_and_a_tap_follow_their_parabolas(void) {
    for (int round = 0; round < 100; round++) {
        settle_jump_def def = {random_scale(0.5, 200), random_between(0.2, 0.6),
                               random_between(0.2, 0.6), .tap = random_between(0.1, 0.9)};
        int fps = rates[round % 4];
        Body body = standing(&def);
        play(&body, false, 0.1, fps);
        play(&body, true, def.apex_time, fps);
        CHECK_NEAR(body.y, def.height, 1e-11 * def.height);
        play(&body, true, def.fall_time / 2, fps);
        CHECK_NEAR(body.y, def.height * 0.75, 1e-11 * def.height);
        play(&body, true, 1, fps);
        CHECK(body.on_floor && body.jump.jumps == 1);

        settle_jump_set_held(&body.jump, false);
        settle_jump_set_held(&body.jump, true);
        play(&body, false, def.apex_time * sqrt(def.tap), fps);
        CHECK_NEAR(body.y, def.height * def.tap, 1e-11 * def.height);
    }
}

static void a_fall_from_a_ledge_is_exact_and_has_its_coyote_time(void) {
    settle_jump_def def = settle_jump_defaults();
    for (int r = 0; r < 4; r++) {
        Body body = standing(&def);
        play(&body, false, 0.2, rates[r]);
        body.floor = -100;
        Body late = body;
        play(&body, false, def.coyote, rates[r]);
        CHECK_NEAR(body.y, -25 * 0.1 * 0.1 / 2, 1e-12);
        play(&body, true, def.apex_time, rates[r]);
        CHECK_NEAR(body.y, 2 - 0.125, 1e-12);

        while (late.y > -25 * 0.14 * 0.14 / 2) {
            double before = late.y;
            frame(&late, false, 1.0 / rates[r]);
            CHECK(late.y <= before);
        }
        play(&late, true, 0.1, rates[r]);
        CHECK(late.jump.jumps == 0);
    }
}

/* The flight takes 0.8 s. */
static void a_press_within_the_buffer_is_never_lost(void) {
    settle_jump_def def = settle_jump_defaults();
    for (int round = 0; round < 400; round++) {
        int fps = rates[round % 4];
        bool in_time = round % 8 < 4;
        double early = in_time ? random_between(0.09, 0.1) : 0.1 + 1.01 / fps;
        Body body = standing(&def);
        play(&body, true, 0.5, fps);
        play(&body, false, 0.3 - early, fps);
        play(&body, true, 0.3, fps);
        CHECK(body.jump.jumps == 1 + in_time);
    }
}

static void no_press_is_lost_while_the_engine_says_floor(void) {
    settle_jump_def def = settle_jump_defaults();
    def.coyote = def.buffer = 0;
    for (int r = 0; r < 4; r++) {
        Body body = standing(&def);
        for (int press = 1; press <= 30; press++) { /* Up a slope, this is so even as it rises. */
            settle_jump_set_held(&body.jump, true);
            CHECK_NEAR(settle_jump_move(&body.jump, true, false, 0.02), 10 * 0.02 - 25 * 2e-4,
                       1e-12);
            CHECK(body.jump.jumps == press);
            settle_jump_set_held(&body.jump, false);
            for (int i = random_below(rates[r]); i > 0; i--) {
                settle_jump_move(&body.jump, true, false, 1.0 / rates[r]);
            }
        }
    }
}

static void a_ceiling_ends_the_rise_and_a_spring_pad_starts_one(void) {
    settle_jump_def def = settle_jump_defaults();
    for (int r = 0; r < 4; r++) {
        Body body = standing(&def);
        body.ceiling = 1;
        while (!body.on_ceiling && CHECK(body.jump.velocity >= 0)) {
            frame(&body, true, 1.0 / rates[r]);
        }
        play(&body, true, 0.2, rates[r]);
        CHECK_NEAR(body.y, 1 - 25 * 0.2 * 0.2 / 2, 1e-12);
        play(&body, true, 0.5, rates[r]);
        body.ceiling = INFINITY;
        CHECK(settle_jump_place(&body.jump, body.jump.y, 20));
        play(&body, true, 0.8, rates[r]);
        CHECK_NEAR(body.y, 8, 1e-11);
        CHECK(settle_jump_move(&body.jump, true, true, 0) == 0 &&
              settle_jump_move(&body.jump, true, true, NAN) == 0 && !body.jump.grounded);
    }
}

/* A wall at x = 0, whose normal the engine gives at any length. */
static void a_body_speeds_up_along_a_wall_alike_at_every_rate(void) {
    settle_move_def def = {2, 6, 0.3, .stop_time = 0.1};
    for (int r = 0; r < 4; r++) {
        settle_move move;
        double y = 0;
        double dt = 1.0 / rates[r];
        CHECK(settle_move_init(&move, &def) && settle_move_set_stick(&move, (double[]){3, 4}));
        for (int i = 0; i < rates[r]; i++) {
            CHECK(settle_move_slide(&move, (double[]){-random_between(1, 2), 0}, dt));
            CHECK_NEAR(move.displacement[0] / dt, 0.6 * 20 / 60, 1e-9);
            y += move.displacement[1];
        }
        /* It gains 4.8 units/s in 0.24 s. */
        CHECK_NEAR(y, 4.8 * (1 - 0.24 / 2), 1e-12);
        CHECK(move.v[0] == 0);
        CHECK(settle_move_slide(&move, (double[]){0, 0}, 0.1));
        CHECK_NEAR(move.displacement[0], 20 * 0.1 * 0.1 / 2, 1e-12);
    }
}

static void a_wall_takes_the_speed_into_it_and_lets_the_body_leave(void) {
    settle_move_def def = {1, 6, 0.3, 0.1, {0}, {6}, 0};
    settle_move move;
    CHECK(settle_move_init(&move, &def) && settle_move_set_stick(&move, (double[]){-1}));
    CHECK(!settle_move_slide(&move, (double[]){NAN}, 0.1) && move.v[0] == 6);
    CHECK(settle_move_slide(&move, (double[]){-1}, 0.1));
    CHECK_NEAR(move.displacement[0], -20 * 0.1 * 0.1 / 2, 1e-12);
}

static void a_turn_has_its_own_acceleration(void) {
    settle_move_def def = {1, 6, 0.3, 0.1, {0}, {6}, 0.05};
    settle_move move;
    CHECK(settle_move_init(&move, &def) && settle_move_step(&move, 0.05));
    CHECK_NEAR(move.v[0], 3, 1e-12);
    CHECK(settle_move_set_stick(&move, (double[]){-1}) && settle_move_step(&move, 0.05));
    CHECK_NEAR(move.v[0], -3, 1e-12);
    def.turn_time = 0.5;
    CHECK(settle_move_tune(&move, &def) && settle_move_step(&move, 0.1));
    CHECK_NEAR(move.v[0], -4.2, 1e-12);
    def.stop_time = 0.2;
    CHECK(settle_move_tune(&move, &def) && settle_move_set_stick(&move, (double[]){0}) &&
          settle_move_step(&move, 0.1));
    CHECK_NEAR(move.v[0], -1.2, 1e-12);
    def.turn_time = -1;
    CHECK(!settle_move_tune(&move, &def));
}

/* The push must cover the fall that starts if the floor has gone, and so a long frame's too. */
static void a_long_frame_over_a_ledge_is_a_true_fall(void) {
    settle_jump_def def = {2, 0.4, 0.2, 0.25, .max_fall = 1000};
    Body body = standing(&def);
    body.floor = -100;
    for (int i = 1; i <= 2; i++) {
        frame(&body, false, 0.1);
        CHECK_NEAR(body.y, -100 * pow(0.1 * i, 2) / 2, 1e-12);
    }
    def.max_fall = 0.5;
    body = standing(&def);
    CHECK_NEAR(settle_jump_move(&body.jump, true, false, 0.1), -0.05, 1e-15);
}

static void a_fall_goes_on_under_a_ceiling_and_y_counts_from_the_last_floor(void) {
    settle_jump_def def = settle_jump_defaults();
    Body body = standing(&def);
    frame(&body, true, 0.5);
    CHECK_NEAR(settle_jump_move(&body.jump, false, true, 0.1), -25 * (0.04 - 0.01) / 2, 1e-12);
    settle_jump_move(&body.jump, true, false, 0.1);
    CHECK(body.jump.grounded && body.jump.y == 0);
}

/* It turns at 120 units/s^2, and otherwise speeds up at 20. */
static void a_turn_along_a_wall_lasts_until_it_is_done_and_no_longer(void) {
    settle_move_def def = {2, 6, 0.3, 0.1, {0}, {0, 6}, 0.05};
    settle_move move;
    CHECK(settle_move_init(&move, &def) && settle_move_set_stick(&move, (double[]){0.6, -0.8}));
    for (int i = 1; i <= 10; i++) {
        CHECK(settle_move_slide(&move, (double[]){-1, i % 2 ? 1e-9 : -1e-9}, 0.01));
        CHECK_NEAR(move.v[1], fmax(6 - 1.2 * i, -4.8), 1e-6);
    }
    CHECK(settle_move_slide(&move, (double[]){0, 0}, 0.1));
    CHECK_NEAR(move.v[0], 2, 1e-6);
}

static void a_wall_takes_only_what_goes_into_it_and_takes_it_every_time(void) {
    settle_move_def def = {1, 6, 0.001, 1, {0}, {-6}, 0};
    settle_move move;
    const double wall[] = {-1};
    CHECK(settle_move_init(&move, &def) && settle_move_slide(&move, wall, 0.5));
    CHECK_NEAR(move.v[0], -3, 1e-12);
    CHECK(settle_move_place(&move, move.x, (double[]){6}) && !settle_move_slide(&move, wall, -1));
    CHECK(move.v[0] == 6 && settle_move_slide(&move, wall, 0.1) && move.displacement[0] == 0);
    /* However sharply it starts, it pushes no faster than it runs. */
    CHECK(settle_move_set_stick(&move, (double[]){1}) && settle_move_slide(&move, wall, 0.1));
    CHECK_NEAR(move.displacement[0], 0.6, 1e-12);
}

const Test tests[] = {
    TEST(a_standing_body_is_on_the_floor_in_every_frame),
    TEST(a_jump_and_a_tap_follow_their_parabolas),
    TEST(a_fall_from_a_ledge_is_exact_and_has_its_coyote_time),
    TEST(a_press_within_the_buffer_is_never_lost),
    TEST(no_press_is_lost_while_the_engine_says_floor),
    TEST(a_ceiling_ends_the_rise_and_a_spring_pad_starts_one),
    TEST(a_body_speeds_up_along_a_wall_alike_at_every_rate),
    TEST(a_wall_takes_the_speed_into_it_and_lets_the_body_leave),
    TEST(a_turn_has_its_own_acceleration),
    TEST(a_long_frame_over_a_ledge_is_a_true_fall),
    TEST(a_fall_goes_on_under_a_ceiling_and_y_counts_from_the_last_floor),
    TEST(a_turn_along_a_wall_lasts_until_it_is_done_and_no_longer),
    TEST(a_wall_takes_only_what_goes_into_it_and_takes_it_every_time),
    {NULL, NULL},
};
