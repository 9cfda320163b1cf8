/* The damped spring in its textbook form, which stands in for oscillator.c. */
#ifndef SETTLE_MOTION_PORTABLE_RESPONSE_H
#define SETTLE_MOTION_PORTABLE_RESPONSE_H

#include "motion/portable/rename.h"

/* Returns 1 - e^-z. For a frame's small z, a Pade approximant is within 1e-14, is quicker than exp,
 * and loses no digits to the subtraction. */
static inline double rise(double z) {
    if (z > 0.4) {
        return 1 - exp(-z);
    }
    double square = z * z;
    double odd = z * (15120 + square * (420 + square));
    return 2 * odd / (30240 + square * (3360 + square * 30) + odd);
}

/* Below critical damping, it rings while it fades. */
static inline void response_solve_ringing(settle_response *r, double omega, double zeta, double t) {
    double ringing = omega * sqrt((1 - zeta) * (1 + zeta));
    double risen = rise(zeta * omega * t);
    double half = sin(ringing * t / 2); /* 2 half^2 is 1 - cos(ringing t). */
    r->impulse = (1 - risen) * sin(ringing * t) / ringing;
    r->step = risen + (1 - risen) * 2 * half * half - zeta * omega * r->impulse;
}

/* Above critical damping, it is the sum of a slow decay and a fast one. */
static inline void response_solve_overdamped(settle_response *r, double omega, double zeta,
                                             double t) {
    double root = sqrt((zeta - 1) * (zeta + 1));
    double slow_rate = omega / (zeta + root);
    double risen = rise(slow_rate * t);
    r->impulse = (1 - risen) * rise(2 * omega * root * t) / (2 * omega * root);
    r->step = risen - slow_rate * r->impulse;
}

/* Solves a spring for t seconds. zeta is its damping ratio. */
static inline void response_solve(settle_response *r, double omega, double zeta, double t) {
    if (zeta < 1) {
        response_solve_ringing(r, omega, zeta, t);
    } else if (zeta > 1) {
        response_solve_overdamped(r, omega, zeta, t);
    } else { /* Critically damped: the quickest way there with no overshoot. */
        double risen = rise(omega * t);
        r->impulse = (1 - risen) * t;
        r->step = risen - omega * r->impulse;
    }
    r->ramp = t - r->impulse - 2 * zeta / omega * r->step;
}

/* A spring's tuning. */
typedef struct settle_oscillator {
    double omega; /* The undamped frequency, in rad/s. */
    double zeta;  /* The damping ratio. */
    double lag;   /* How far it trails a steady target, in s. */
} settle_oscillator;

static inline settle_oscillator settle_oscillator_make(double omega, double zeta) {
    settle_oscillator oscillator = {omega, zeta, 2 * zeta / omega};
    return oscillator;
}

static inline settle_response settle_oscillator_response(const settle_oscillator *oscillator,
                                                         double t) {
    settle_response r;
    response_solve(&r, oscillator->omega, oscillator->zeta, t);
    r.left = 1 - r.step;
    r.step_rate = oscillator->omega * oscillator->omega * r.impulse;
    r.impulse_rate = r.left - 2 * oscillator->zeta * oscillator->omega * r.impulse;
    return r;
}

#endif
