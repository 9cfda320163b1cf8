#include "recipe/kind.h"

#include "motion/quaternion.h"

static void subtract_numbers(const double *a, const double *b, double *difference) {
    *difference = *a - *b;
}

static double number_distance(const double *a, const double *b) {
    return fabs(*a - *b);
}

/* Since b and -b are one rotation, it takes the sign that gives w >= 0. */
static void subtract_rotations(const double *a, const double *b, double *difference) {
    quaternion_between(difference, b, a);
    scale_vector(difference, difference, 4, difference[3] < 0 ? -1 : 1);
}

/* Four zeros are no rotation, so they match nothing. */
static double rotation_distance(const double *a, const double *b) {
    double turn[4];
    subtract_rotations(a, b, turn);
    return dot(turn, turn, 4) > 0 ? quaternion_angle(turn) : SETTLE_PI;
}

const ValueKind kind_number = {1, subtract_numbers, number_distance};
const ValueKind kind_rotation = {4, subtract_rotations, rotation_distance};

void rotation_from_angles(const double *angles, double *rotation) {
    quaternion_turn(rotation, (double[]){0, 0, 0, 1}, (double[]){0, 0, 1}, angles[2]);
    quaternion_turn(rotation, rotation, (double[]){1, 0, 0}, angles[0]);
    quaternion_turn(rotation, rotation, (double[]){0, 1, 0}, angles[1]);
}
