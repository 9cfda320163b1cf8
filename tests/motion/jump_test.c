/* The promises of a jump, for random definitions and frames. */
#include "../harness.h"

#include <string.h>

enum { ROUNDS = 300 };

static settle_jump random_jump(settle_jump_def *def) {
    *def = settle_jump_defaults();
    def->height = random_scale(0.1, 500);
    def->apex_time = random_between(0.2, 1);
    def->fall_time = random_between(0.2, 1);
    def->tap = random_between(0.05, 1);
    def->coyote = random_between(0.01, 0.15);
    def->buffer = random_between(0.01, 0.15);
    settle_jump jump;
    CHECK(settle_jump_init(&jump, def));
    return jump;
}

static void wait_for(settle_jump *jump, double seconds) {
    double frame = random_scale(0.001, 0.3);
    while (seconds > 0) {
        double dt = fmin(seconds, frame * random_between(0.5, 1.5));
        CHECK(settle_jump_step(jump, dt));
        seconds -= dt;
    }
}

static void a_held_jump_peaks_at_its_height_and_lands_on_time(void) {
    for (int i = 0; i < ROUNDS; i++) {
        settle_jump_def def;
        settle_jump jump = random_jump(&def);
        double ground = random_between(0, 50);
        CHECK(settle_jump_set_ground(&jump, ground));
        settle_jump_set_held(&jump, true);
        wait_for(&jump, def.apex_time);
        CHECK_NEAR(jump.y, ground + def.height, 1e-10);
        CHECK_NEAR(jump.velocity, 0, 1e-9);
        wait_for(&jump, def.fall_time - 1e-8);
        CHECK(!jump.grounded);
        wait_for(&jump, 1e-8);
        CHECK(jump.grounded && jump.y == ground && jump.jumps == 1);
    }
}

static void the_shortest_tap_reaches_its_share(void) {
    for (int i = 0; i < ROUNDS; i++) {
        settle_jump_def def;
        settle_jump jump = random_jump(&def);
        settle_jump_set_held(&jump, true);
        settle_jump_set_held(&jump, false);
        wait_for(&jump, def.apex_time * sqrt(def.tap));
        CHECK_NEAR(jump.y, def.tap * def.height, 1e-10);
    }
}

static void both_windows_include_their_last_instant_and_no_more(void) {
    for (int i = 0; i < ROUNDS; i++) {
        double late = i % 2 ? 2e-9 : 0;
        settle_jump_def def;
        settle_jump jump = random_jump(&def);
        CHECK(settle_jump_set_ground(&jump, -10 * def.height));
        wait_for(&jump, def.coyote + late);
        settle_jump_set_held(&jump, true);
        CHECK(jump.jumps == (late == 0));

        jump = random_jump(&def);
        CHECK(settle_jump_place(&jump, def.height, 0));
        wait_for(&jump, def.fall_time - def.buffer - late);
        settle_jump_set_held(&jump, true);
        wait_for(&jump, def.buffer + def.apex_time);
        CHECK_NEAR(jump.y, late == 0 ? def.height : 0, 1e-10);
    }
}

static void a_press_jumps_at_most_once_and_the_ground_holds(void) {
    for (int i = 0; i < ROUNDS; i++) {
        settle_jump_def def;
        settle_jump jump = random_jump(&def);
        double ground = 0;
        int64_t before_press = -1;
        bool held = false;
        for (int input = 0; input < 60; input++) {
            if (random_below(3) == 0) {
                ground = def.height * random_between(-1, 1);
                CHECK(settle_jump_set_ground(&jump, ground));
            } else {
                held = !held;
                before_press = held ? jump.jumps : before_press;
                settle_jump_set_held(&jump, held);
            }
            CHECK(settle_jump_step(&jump, random_below(4) ? random_scale(0.001, 2) : 0));
            CHECK(jump.y >= ground && jump.jumps <= before_press + 1);
            CHECK(jump.velocity >= -4 * def.height / def.fall_time);
        }
    }
}

static void a_retune_cuts_the_fall_and_reopens_no_window(void) {
    settle_jump_def def = settle_jump_defaults();
    settle_jump jump;
    CHECK(settle_jump_init(&jump, &def) && settle_jump_set_ground(&jump, -1e6));
    wait_for(&jump, 0.4);
    unsigned char before[sizeof jump];
    memcpy(before, &jump, sizeof jump);
    CHECK(settle_jump_tune(&jump, &def) && !settle_jump_set_ground(&jump, NAN));
    CHECK(memcmp(before, (const unsigned char *)&jump, sizeof jump) == 0);
    def.max_fall = 3;
    def.coyote = 5;
    CHECK(settle_jump_tune(&jump, &def));
    settle_jump_set_held(&jump, true);
    CHECK(settle_jump_step(&jump, 3600) && jump.jumps == 0);
    CHECK_NEAR(jump.y, -2 - 3 * 3600, 1e-9);
}

static void place_lands_or_launches(void) {
    settle_jump_def def = settle_jump_defaults();
    settle_jump jump;
    CHECK(settle_jump_init(&jump, &def) && settle_jump_place(&jump, -5, -1));
    CHECK(jump.grounded && jump.y == 0 && jump.velocity == 0);
    CHECK(settle_jump_place(&jump, 0, 20) && settle_jump_step(&jump, 0.8));
    CHECK_NEAR(jump.y, 8, 1e-12); /* 20^2 / (2 * 25) */
    CHECK(!jump.grounded && jump.jumps == 0);
}

static void a_jump_or_a_landing_uses_up_the_coyote_time(void) {
    settle_jump_def def = settle_jump_defaults();
    settle_jump jump;
    CHECK(settle_jump_init(&jump, &def) && settle_jump_set_ground(&jump, -9));
    for (int i = 0; i < 3; i++) {
        settle_jump_set_held(&jump, i != 1);
    }
    CHECK(jump.jumps == 1);

    CHECK(settle_jump_init(&jump, &def) && settle_jump_set_ground(&jump, -0.001));
    CHECK(settle_jump_step(&jump, 0.02) && jump.grounded && settle_jump_place(&jump, 5, 0));
    settle_jump_set_held(&jump, true);
    CHECK(jump.jumps == 0);
}

static void step_down_and_tap_hold_at_their_limits(void) {
    settle_jump_def def = settle_jump_defaults();
    settle_jump jump;
    def.step_down = 0.1;
    CHECK(settle_jump_init(&jump, &def));
    for (int stair = 1; stair < 30; stair++) {
        CHECK(settle_jump_set_ground(&jump, -0.1 * stair) && jump.grounded);
    }
    def.tap = 1.01;
    CHECK(!settle_jump_tune(&jump, &def));
}

static void each_parameter_can_be_retuned_alone(void) {
    settle_jump_def def = {2, 0.4, 0.3, 0.25, 20, 0.1, 0.1, 0.2};
    double *members[] = {&def.height,   &def.apex_time, &def.fall_time, &def.tap,
                         &def.max_fall, &def.coyote,    &def.buffer,    &def.step_down};
    settle_jump jump;
    CHECK(settle_jump_init(&jump, &def));
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        *members[i] /= 2;
        CHECK(settle_jump_tune(&jump, &def));
        CHECK(memcmp((const unsigned char *)&jump.def, (const unsigned char *)&def, sizeof def) ==
              0);
    }
}

const Test tests[] = {
    TEST(a_held_jump_peaks_at_its_height_and_lands_on_time),
    TEST(the_shortest_tap_reaches_its_share),
    TEST(both_windows_include_their_last_instant_and_no_more),
    TEST(a_press_jumps_at_most_once_and_the_ground_holds),
    TEST(a_retune_cuts_the_fall_and_reopens_no_window),
    TEST(place_lands_or_launches),
    TEST(a_jump_or_a_landing_uses_up_the_coyote_time),
    TEST(step_down_and_tap_hold_at_their_limits),
    TEST(each_parameter_can_be_retuned_alone),
    {NULL, NULL},
};
