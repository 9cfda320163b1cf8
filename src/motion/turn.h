/* The sine and cosine of an angle that is counted in turns, as every phase here is.
 *
 * Whole quarter turns then come off exactly, which is the part that makes libm's functions of
 * radians slow. What is left is within 45 degrees, where Taylor's series reach double precision. */
#ifndef SETTLE_MOTION_TURN_H
#define SETTLE_MOTION_TURN_H

#include "motion/maths.h"

typedef struct settle_turn {
    double sine, cosine;
} settle_turn;

/* Sums c[0] + c[1] s + ... + c[7] s^7 in pairs, so that the processor can overlap the products. */
static inline double turn_series(const double *c, double s) {
    double s2 = s * s;
    return ((c[0] + c[1] * s) + (c[2] + c[3] * s) * s2) +
           ((c[4] + c[5] * s) + (c[6] + c[7] * s) * s2) * (s2 * s2);
}

static inline settle_turn turn_slightly(double angle) {
    static const double sine[] = {
        -1. / 6,        1. / 120,        -1. / 5040,          1. / 362880,
        -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000};
    static const double cosine[] = {
        -1. / 2,       1. / 24,        -1. / 720,         1. / 40320,
        -1. / 3628800, 1. / 479001600, -1. / 87178291200, 1. / 20922789888000};
    double square = angle * angle;
    settle_turn turn = {angle + angle * square * turn_series(sine, square),
                        1 + square * turn_series(cosine, square)};
    return turn;
}

/* `turns` must be finite and not negative. */
static inline settle_turn turn_by(double turns) {
    double quarters = 4 * (turns < 1e15 ? turns : fmod(turns, 1));
    int64_t whole = (int64_t)(quarters + 0.5);
    settle_turn turn = turn_slightly((quarters - (double)whole) * (SETTLE_PI / 2));
    if (whole & 1) {
        double sine = turn.sine;
        turn.sine = turn.cosine;
        turn.cosine = -sine;
    }
    if (whole & 2) {
        turn.sine = -turn.sine;
        turn.cosine = -turn.cosine;
    }
    return turn;
}

static inline double sine_of_turns(double turns) {
    return turn_by(turns).sine;
}

#endif
