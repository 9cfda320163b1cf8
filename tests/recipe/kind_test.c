/* The rotation kind, against quaternions that follow from the half-angle formulas. */
#include "../harness.h"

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

const Test tests[] = {
    TEST(four_numbers_are_normalised_and_angles_turn_about_z_then_x_then_y),
    TEST(what_is_no_rotation_is_refused),
    TEST(the_distance_is_the_angle_whatever_the_signs),
    {NULL, NULL},
};
