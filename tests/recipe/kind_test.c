/* The rotation kind, against quaternions that follow from the half-angle formulas. */
#include "../harness.h"

#include "compare/divergence.h"
#include "recipe/descriptor.h"

static const Field field = {"to", &quantity_position, ROTATION};

static Value parsed(const char *text) {
    Value value = {0};
    Error error;
    context(text);
    CHECK(field_parse(&field, text, &value, &error) && value.count == 4);
    return value;
}

static void check_parsed(const char *text, const double *expected) {
    CHECK_NEAR(distance_between(parsed(text).at, expected, 4), 0, 1e-15);
}

static void four_numbers_are_normalised_and_angles_turn_about_z_then_x_then_y(void) {
    check_parsed("0,-3,0,4", (double[]){0, -0.6, 0, 0.8});
    check_parsed("0,0,0,1e-200", (double[]){0, 0, 0, 1});
    check_parsed("0,90deg,0", (double[]){0, sqrt(0.5), 0, sqrt(0.5)});
    check_parsed("90deg,90deg,0", (double[]){0.5, 0.5, -0.5, 0.5});
    check_parsed("90deg,0,90deg", (double[]){0.5, -0.5, 0.5, 0.5});
    check_parsed("0,90deg,90deg", (double[]){0.5, 0.5, 0.5, 0.5});
}

static void what_is_no_rotation_is_refused(void) {
    static const char *const bad[] = {"", "1,2", "1,2,3,4,5", "0,0,0,0", "0,90deg,0,1", "0,x,0"};
    for (size_t i = 0; i < COUNT(bad); i++) {
        Value value;
        Error error;
        context(bad[i]);
        CHECK(!field_parse(&field, bad[i], &value, &error));
    }
}

static void the_distance_is_the_angle_whatever_the_signs(void) {
    for (int i = 0; i < 200; i++) {
        double angle = random_scale(1e-10, 6);
        double angles[] = {random_between(-3, 3), random_between(-3, 3), random_between(-3, 3)};
        double a[4];
        double b[4];
        rotation_from_angles(angles, a);
        angles[i % 3] += angle + (i % 2) * 2 * SETTLE_PI; /* a whole turn changes the sign */
        rotation_from_angles(angles, b);
        CHECK_NEAR(kind_rotation.distance(a, b), fmin(angle, 2 * SETTLE_PI - angle), 1e-14);
    }
    CHECK(kind_rotation.distance((double[4]){0}, (double[]){0, 0, 0, 1}) == SETTLE_PI);
}

static void read_no_turn(const State *state UNUSED, double *values) {
    copy_vector(values, (double[]){0, 0, 0, 1}, 4);
}

/* One recording is 0.3 rad ahead about y. The other is 0.2 rad behind, and has the other sign. */
static void a_comparison_measures_rotations_by_their_angle(void) {
    static const Column columns[] = {ROTATION_COLUMNS("q", COLUMN_MAIN, "rotation")};
    static const size_t order[] = {0, 1, 2, 3};
    Scenario *scenario = scenario_of("swap --duration 1");
    Recipe recipe = *scenario->recipe;
    recipe.columns = columns;
    recipe.read = read_no_turn;
    scenario->recipe = &recipe;
    double times[] = {0};
    double ahead[] = {0, sin(0.15), 0, cos(0.15)};
    double behind[] = {0, sin(0.1), 0, -cos(0.1)};
    Recording recordings[] = {
        {"ahead", 1, times, .values = (double *[]){ahead, ahead + 1, ahead + 2, ahead + 3}},
        {"behind", 1, times, .values = (double *[]){behind, behind + 1, behind + 2, behind + 3}}};
    Comparison comparison = {scenario, .names.count = 4, .columns = order, .run_count = 2};
    for (size_t i = 0; i < 2; i++) {
        recordings[i].columns = copy_words(split("qx qy qz qw", ' '));
        comparison.runs[i] = (Run){.recording = &recordings[i], .columns = order};
    }
    compare_to_exact(&comparison);
    CHECK_NEAR(comparison_error(&comparison).size, 0.3, 1e-15);
    CHECK_NEAR(comparison_divergence(&comparison).size, 0.5, 1e-15);
}

const Test tests[] = {
    TEST(four_numbers_are_normalised_and_angles_turn_about_z_then_x_then_y),
    TEST(what_is_no_rotation_is_refused),
    TEST(the_distance_is_the_angle_whatever_the_signs),
    TEST(a_comparison_measures_rotations_by_their_angle),
    {NULL, NULL},
};
