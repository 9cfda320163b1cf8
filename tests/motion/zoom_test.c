/* Scales: a zoom, a logarithmic ease, and the boom of an orbit. */
#include "../harness.h"

#define PI 3.14159265358979323846

/* The share of a gap that a critically damped spring has left. */
static double left_at(double smooth_time, double t) {
    double z = 2 * t / smooth_time;
    return (1 + z) * exp(-z);
}

static void zooming_out_mirrors_zooming_in(void) {
    settle_zoom_def def = settle_zoom_defaults();
    settle_zoom in;
    settle_zoom out;
    CHECK(settle_zoom_init(&in, &def) && settle_zoom_set_target(&in, 16));
    def.from = 16;
    CHECK(settle_zoom_init(&out, &def) && settle_zoom_set_target(&out, 1));
    for (int i = 1; i <= 30; i++) {
        CHECK(settle_zoom_step(&in, 0.02) && settle_zoom_step(&out, 0.02));
        CHECK_NEAR(out.x, pow(16, left_at(0.2, i * 0.02)), 1e-12);
        CHECK_NEAR(in.x * out.x, 16, 1e-12);
    }
    CHECK(!settle_zoom_at_rest(&in, 0.01) && settle_zoom_step(&in, 100));
    CHECK(settle_zoom_at_rest(&in, 0.01) && in.x == 16);
}

static void notches_multiply_the_target_within_its_limits(void) {
    settle_zoom_def def = {10, 0, 0.5, 4, 2, 1};
    settle_zoom zoom;
    CHECK(settle_zoom_init(&zoom, &def) && settle_zoom_notch(&zoom, 9) && zoom.target == 4);
    CHECK(settle_zoom_notch(&zoom, -1) && zoom.target == 2);
    CHECK(settle_zoom_notch(&zoom, -1e9) && zoom.target == 0.5);
    CHECK(settle_zoom_step(&zoom, PI / 10));
    CHECK_NEAR(zoom.x, 0.25, 1e-14); /* An undamped swing goes as far past, as a ratio. */
    def.min = 3;
    CHECK(settle_zoom_tune(&zoom, &def) && zoom.target == 3);
    CHECK(!settle_zoom_set_target(&zoom, 0) && !settle_zoom_place(&zoom, -1) &&
          !settle_zoom_notch(&zoom, NAN) && !settle_zoom_follow(&zoom, 1, -1) && zoom.target == 3);
    def.max = 2;
    CHECK(!settle_zoom_tune(&zoom, &def));
}

/* Behind e^t, the logarithm is that of a spring behind a ramp. */
static void a_zoom_follows_steady_growth_exactly(void) {
    settle_zoom_def def = settle_zoom_defaults();
    for (int frames = 1; frames < 100; frames *= 3) {
        settle_zoom zoom;
        CHECK(settle_zoom_init(&zoom, &def));
        for (int i = 1; i <= frames; i++) {
            CHECK(settle_zoom_follow(&zoom, exp(0.5 * i / frames), 0.5 / frames));
        }
        CHECK_NEAR(log(zoom.x), 0.5 - 0.2 + (0.2 + 0.5) * exp(-5), 1e-13);
    }
}

static void a_logarithmic_ease_passes_the_geometric_mean(void) {
    settle_ease_def def = settle_ease_defaults();
    settle_ease ease;
    def.logarithmic = true;
    CHECK(!settle_ease_init(&ease, &def));
    def.from = 1;
    CHECK(settle_ease_init(&ease, &def) && !settle_ease_set_target(&ease, 0) &&
          !settle_ease_place(&ease, -1));
    CHECK(settle_ease_set_target(&ease, 16) && settle_ease_step(&ease, 0.5));
    CHECK_NEAR(ease.x, 4, 1e-14);
    CHECK(settle_ease_step(&ease, 0.5) && ease.x == 16);
}

static settle_orbit default_orbit(void) {
    settle_orbit_def def = settle_orbit_defaults();
    settle_orbit orbit;
    CHECK(settle_orbit_init(&orbit, &def));
    return orbit;
}

static void a_boom_keeps_its_length_in_a_fast_turn(void) {
    settle_orbit orbit = default_orbit();
    for (int i = 1; i <= 180; i++) {
        double t = i / 30.0;
        CHECK(settle_orbit_follow(&orbit, (double[]){t, 0, 0}, remainder(PI * t, 2 * PI), 9,
                                  1 / 30.0));
        double offset[] = {orbit.eye[0] - orbit.look[0], orbit.eye[1], orbit.eye[2]};
        CHECK_NEAR(hypot(hypot(offset[0], offset[2]), offset[1]), 5, 1e-13);
        CHECK_NEAR(remainder(atan2(offset[0], offset[2]) - orbit.yaw, 2 * PI), 0, 1e-12);
    }
    CHECK_NEAR(orbit.yaw, PI * (6 - 0.08), 1e-11);
    CHECK_NEAR(orbit.look[0], 6 - 0.2, 1e-11);
    CHECK_NEAR(orbit.eye[1], 5 * sin(80 * PI / 180), 1e-11);
    CHECK(!settle_orbit_at_rest(&orbit, 0.01));
    settle_orbit_cut(&orbit);
    CHECK(settle_orbit_at_rest(&orbit, 1e-9) && orbit.look[0] == 6);
}

static void a_boom_snaps_in_at_a_wall_and_eases_out(void) {
    settle_orbit orbit = default_orbit();
    CHECK(settle_orbit_set_room(&orbit, 2));
    CHECK_NEAR(orbit.distance, 2, 1e-15);
    CHECK(settle_orbit_step(&orbit, 1) && settle_orbit_set_room(&orbit, INFINITY) &&
          settle_orbit_step(&orbit, 0.15));
    CHECK_NEAR(orbit.distance, 5 * pow(0.4, left_at(0.2, 0.15)), 1e-13);
    CHECK(!settle_orbit_set_room(&orbit, NAN) && !settle_orbit_set_distance(&orbit, 0));
}

/* It is swinging out when a wall appears and the player zooms back in. The reference takes small
 * steps of the midpoint rule, and stops at the wall in whichever of them passes it. Its clock
 * runs at half speed, which makes omega 10. */
static void a_boom_that_coasts_into_a_wall_stops_at_that_instant(void) {
    settle_orbit_def def = settle_orbit_defaults();
    settle_orbit start = default_orbit();
    def.zoom_smooth_time = 0.4;
    CHECK(settle_orbit_tune(&start, &def));
    CHECK(settle_orbit_set_distance(&start, 40) && settle_orbit_step(&start, 0.2));
    double room = start.distance * 1.05;
    CHECK(settle_orbit_set_room(&start, room) && settle_orbit_set_distance(&start, 6));
    double x = log(start.distance / 6);
    double v = log(8) * 10 * exp(-1);
    for (int i = 0; i < 300000; i++) {
        double middle = v - (100 * x + 20 * v) * 5e-7;
        v -= (100 * (x + v * 5e-7) + 20 * middle) * 1e-6;
        x += middle * 1e-6;
        v = x > log(room / 6) ? 0 : v;
        x = fmin(x, log(room / 6));
    }
    double first = 0;
    for (int frames = 1; frames < 300; frames *= 4) {
        settle_orbit orbit = start;
        for (int i = 0; i < frames; i++) {
            CHECK(frames == 4 ? settle_orbit_follow(&orbit, (double[]){0, 0, 0}, 0, 0, 0.6 / frames)
                              : settle_orbit_step(&orbit, 0.6 / frames));
            CHECK(orbit.distance <= room);
        }
        first = frames == 1 ? orbit.distance : first;
        CHECK_NEAR(orbit.distance, 6 * exp(x), 1e-4);
        CHECK_NEAR(orbit.distance, first, 1e-11);
    }
}

static void a_zoom_and_an_orbit_refuse_what_is_out_of_range(void) {
    static const settle_zoom_def bad[] = {
        {10, 1, -1, 4, 2, 1}, {10, 1, 0, 0, 2, 1}, {10, 1, 0, 4, 0, 1}, {10, 1, 0, 4, 2, 0}};
    settle_zoom zoom;
    CHECK(settle_zoom_init(&zoom, &(settle_zoom_def){10, 1, 3, 3, 2, 1}));
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        CHECK(!settle_zoom_init(&zoom, &bad[i]) && zoom.target == 3);
    }
    settle_orbit_def def = settle_orbit_defaults();
    settle_orbit orbit = default_orbit();
    def.min_pitch = def.max_pitch = -0.5;
    def.turn_smooth_time = 0.3;
    CHECK(settle_orbit_tune(&orbit, &def) && settle_orbit_step(&orbit, 0.1));
    CHECK_NEAR(orbit.pitch, -0.5 + (PI / 9 + 0.5) * left_at(0.3, 0.1), 1e-14);
    CHECK(settle_orbit_step(&orbit, 9));
    CHECK_NEAR(orbit.pitch, -0.5, 1e-15);
    CHECK(settle_orbit_follow(&orbit, (double[]){0, 0, 0}, 0, -9, 1));
    CHECK_NEAR(orbit.pitch, -0.5, 1e-15);
    def.max_pitch = -0.6;
    CHECK(!settle_orbit_tune(&orbit, &def) && !settle_orbit_set_room(&orbit, -1));
    CHECK(settle_orbit_set_room(&orbit, 0) && orbit.distance < 1e-20);
    for (int i = 0; i < 100; i++) { /* exp(log(room)) may round up. */
        double room = random_between(0.1, 5);
        orbit = default_orbit();
        CHECK(settle_orbit_set_room(&orbit, room) && orbit.distance <= room);
    }
}

static void a_zoom_is_placed_at_rest_and_follows_within_its_limits(void) {
    settle_zoom_def def = {10, 1, 0, 8, 2, 1};
    settle_zoom zoom;
    CHECK(settle_zoom_init(&zoom, &def) && settle_zoom_follow(&zoom, 99, 0.1) && zoom.target == 8);
    CHECK(settle_zoom_follow(&zoom, 4, 0) && settle_zoom_place(&zoom, 1) && zoom.x == 1);
    CHECK(settle_zoom_step(&zoom, 0.1));
    CHECK_NEAR(zoom.x, 4 * pow(0.25, left_at(0.2, 0.1)), 1e-13);
    def.notch_factor = 4;
    CHECK(settle_zoom_tune(&zoom, &def) && settle_zoom_notch(&zoom, -1) && zoom.target == 1);

    /* An undamped swing would go on to 1e-90. */
    def = (settle_zoom_def){PI, 0, 0, INFINITY, 2, 1e30};
    CHECK(settle_zoom_init(&zoom, &def) && settle_zoom_set_target(&zoom, 1e-30));
    CHECK(settle_zoom_step(&zoom, 1) && zoom.x == 1 / SETTLE_MAX_VALUE);
}

/* Each change moves the eye by about 0.05. */
static void an_orbit_rests_only_when_every_part_does(void) {
    for (int part = 0; part < 4; part++) {
        settle_orbit orbit = default_orbit();
        CHECK(settle_orbit_set_pivot(&orbit, (double[]){part == 0 ? 0.05 : 0, 0, 0}) &&
              orbit.pivot_target[0] == (part == 0 ? 0.05 : 0));
        CHECK(settle_orbit_set_yaw(&orbit, part == 1 ? 0.01 : 0));
        CHECK(settle_orbit_set_pitch(&orbit, orbit.pitch + (part == 2 ? 0.01 : 0)));
        CHECK(settle_orbit_set_distance(&orbit, part == 3 ? 5.05 : 5));
        CHECK(!settle_orbit_at_rest(&orbit, 0.02) && settle_orbit_at_rest(&orbit, 0.1));
        settle_orbit_cut(&orbit);
        CHECK(settle_orbit_at_rest(&orbit, 1e-9));
    }
}

const Test tests[] = {
    TEST(zooming_out_mirrors_zooming_in),
    TEST(notches_multiply_the_target_within_its_limits),
    TEST(a_zoom_follows_steady_growth_exactly),
    TEST(a_logarithmic_ease_passes_the_geometric_mean),
    TEST(a_boom_keeps_its_length_in_a_fast_turn),
    TEST(a_boom_snaps_in_at_a_wall_and_eases_out),
    TEST(a_boom_that_coasts_into_a_wall_stops_at_that_instant),
    TEST(a_zoom_and_an_orbit_refuse_what_is_out_of_range),
    TEST(a_zoom_is_placed_at_rest_and_follows_within_its_limits),
    TEST(an_orbit_rests_only_when_every_part_does),
    {NULL, NULL},
};
