/* The exact solution of x'' = omega^2 (to + u t - x) - 2 zeta omega x', at any damping ratio.
 *
 * The equation is linear, so the motion is a sum of three responses from rest:
 *
 *     x(t) = x0 + (to - x0) step(t) + v0 impulse(t) + u ramp(t)
 *
 * where step = omega^2 * integral of impulse, and ramp = integral of step. The textbook form
 * subtracts the steady lag 2 zeta u / omega instead, which at zeta = 1e6 rounds the motion away. */
#ifndef SETTLE_MOTION_OSCILLATOR_H
#define SETTLE_MOTION_OSCILLATOR_H

#include "motion/maths.h"

/* How a spring moves in some time. Its motion is the sum of these three responses. */
typedef struct settle_response {
    double step;         /* The travel for each unit of gap to the target. */
    double impulse;      /* The travel for each unit of its own velocity. */
    double ramp;         /* The travel for each unit of the target's velocity. */
    double step_rate;    /* The velocity that it ends with, for each unit of gap. */
    double impulse_rate; /* The share of its velocity that it keeps. */
    double left;         /* The share of the gap that is left, 1 - step. */
} settle_response;

settle_oscillator settle_oscillator_make(double omega, double zeta);
settle_response settle_oscillator_response(const settle_oscillator *oscillator, double t);

/* It is measured from the nearer end, so that it leaves x0 and lands on `to` exactly. */
static inline double response_position(const settle_response *r, double x0, double v0, double to,
                                       double u) {
    double x = r->step < 0.5 ? x0 + (to - x0) * r->step : to + (x0 - to) * r->left;
    return x + v0 * r->impulse + u * r->ramp;
}

static inline double response_velocity(const settle_response *r, double gap, double v0, double u) {
    return gap * r->step_rate + v0 * r->impulse_rate + u * r->step;
}

/* A frame is brief if omega t and 2 zeta omega t are small enough for the series below, as nearly
 * all of a game's frames are. They need no exponential and no division. With z = omega t,
 *
 *     impulse_rate = b0,   impulse = t b1,   step = z^2 b2,   ramp = z^2 t b3
 *
 * and the equation itself says that b(n) = 1 / n! - 2 zeta z b(n + 1) - z^2 b(n + 2). */
typedef struct settle_brief {
    double b0, b1, b2, b3;
} settle_brief;

/* This holds at critical damping for z up to 1. q is (1 - z + z^2 / 2 - e^-z) / z^3, from its
 * Taylor series, economised with Chebyshev polynomials on 0..1 to an error below 1e-17. */
static inline settle_brief brief_critical(double z) {
    static const double c[] = {
        0.16666666666666666,     -0.041666666666665755,  0.008333333333296822,
        -0.0013888888883166373,  0.0001984126938076065,  -2.4801565647066826e-05,
        2.7556682829973835e-06,  -2.754525928333482e-07, 2.4904239893992413e-08,
        -1.9734698563534963e-09, 1.0895584966557071e-10};
    double z2 = z * z;
    double z4 = z2 * z2;
    double q = ((c[0] + c[1] * z) + (c[2] + c[3] * z) * z2) +
               ((c[4] + c[5] * z) + (c[6] + c[7] * z) * z2) * z4 +
               ((c[8] + c[9] * z) + c[10] * z2) * (z4 * z4);
    double half = 0.5 * (1 - z);
    double left = (1 - z + 0.5 * z2) - z * z2 * q;
    settle_brief b = {left * (1 - z), left, half + (z + z2) * q, 0.5 - (2 + z) * q};
    return b;
}

/* This holds at any damping, while both roots times t are at most 1 in size. It runs the recurrence
 * down from n = 20, as Clenshaw's method does, but two terms at a time: the odd and the even terms
 * then make separate chains, which the processor overlaps. */
static inline settle_brief brief_damped(double z, double zeta) {
    double drag = 2 * zeta * z;
    double pull = z * z;
    double sum = drag * drag - 2 * pull; /* The sum and the product of the squared roots. */
    double product = pull * pull;
    double a20 = 1 / 2432902008176640000.;
    double a19 = 1 / 121645100408832000.;
    double a18 = 1 / 6402373705728000. + sum * a20;
    double a17 = 1 / 355687428096000. + sum * a19;
    double a16 = (1 / 20922789888000. - product * a20) + sum * a18;
    double a15 = (1 / 1307674368000. - product * a19) + sum * a17;
    double a14 = (1 / 87178291200. - product * a18) + sum * a16;
    double a13 = (1 / 6227020800. - product * a17) + sum * a15;
    double a12 = (1 / 479001600. - product * a16) + sum * a14;
    double a11 = (1 / 39916800. - product * a15) + sum * a13;
    double a10 = (1 / 3628800. - product * a14) + sum * a12;
    double a9 = (1 / 362880. - product * a13) + sum * a11;
    double a8 = (1 / 40320. - product * a12) + sum * a10;
    double a7 = (1 / 5040. - product * a11) + sum * a9;
    double a6 = (1 / 720. - product * a10) + sum * a8;
    double a5 = (1 / 120. - product * a9) + sum * a7;
    double a4 = (1 / 24. - product * a8) + sum * a6;
    double a3 = (1 / 6. - product * a7) + sum * a5;
    double a2 = (1 / 2. - product * a6) + sum * a4;
    settle_brief b;
    b.b3 = a3 - drag * a4 + pull * a5;
    b.b2 = a2 - drag * a3 + pull * a4;
    b.b1 = (1 - pull * b.b3) - drag * b.b2;
    b.b0 = (1 - pull * b.b2) - drag * b.b1;
    return b;
}

#endif
