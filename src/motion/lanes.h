/* The loops of arrays.c: one step of many springs or decays, in floats.
 *
 * They are plain C that gcc and clang turn into vector code at -O2. That needs loops with no
 * branch or call, pointers that cannot overlap, and a count that is a known multiple of the
 * vector's width. So all are inlined, and their flags are constants by then. */
#ifndef SETTLE_MOTION_LANES_H
#define SETTLE_MOTION_LANES_H

#include "motion/maths.h"

#ifdef __GNUC__
#define SETTLE_INLINED inline __attribute__((always_inline))
#else
#define SETTLE_INLINED inline
#endif

#if defined __GNUC__ || defined _MSC_VER
#define SETTLE_RESTRICT __restrict
#else
#define SETTLE_RESTRICT /* Standard C++ has no such word. */
#endif

/* A polynomial of 5 terms has a float's precision up to w = 0.5, and one of 8 up to w = 1.4. More
 * would not help: further out the terms cancel, and their rounding begins to show. */
#define SETTLE_SHORT_TERMS 5
#define SETTLE_LONG_TERMS 8
#define SETTLE_SHORT_REACH 0.5
#define SETTLE_LONG_REACH 1.4

/* The coefficients of settle.h, in floats. They give x from the nearer end of its way, so that a
 * short step keeps its small change and a long one lands on the target. */
typedef struct settle_factors {
    float x_offset, x_velocity, x_move, v_offset, v_velocity, v_move;
} settle_factors;

/* Polynomials in w, which is the equation's fastest root times dt. With z = omega dt, a spring's
 * are step / z^2 and ramp / (z^2 dt). A decay has only a ramp, which is mean_rise(w) / w. */
typedef struct settle_series {
    float step[SETTLE_LONG_TERMS], ramp[SETTLE_LONG_TERMS];
    float dt, w_per_omega, drag_per_omega;
} settle_series;

/* A motion that dies away must not get to the subnormal numbers, which are slow. */
static SETTLE_INLINED float without_dust(float value) {
    return fabsf(value) < 1e-22F ? 0 : value;
}

static SETTLE_INLINED float sum_series(const float *c, float w, bool is_long) {
    /* In pairs, so that no product waits long for another. */
    float square = w * w;
    float high = is_long ? (c[4] + w * c[5]) + square * (c[6] + w * c[7]) : c[4];
    return (c[0] + w * c[1]) + square * ((c[2] + w * c[3]) + square * high);
}

static SETTLE_INLINED uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Floats from 0 up are in the order of their bits. Below `low` the difference wraps around, so one
 * comparison finds any value outside low..high, NaN too. */
static SETTLE_INLINED bool lanes_within(int count, const float *values, float low, float high) {
    uint32_t farthest = 0;
    for (int i = 0; i < count; i++) {
        uint32_t above = float_bits(values[i]) - float_bits(low);
        farthest = above > farthest ? above : farthest;
    }
    return low <= high && farthest <= float_bits(high) - float_bits(low);
}

static SETTLE_INLINED void springs_alike(int count, float *SETTLE_RESTRICT x,
                                         float *SETTLE_RESTRICT v, const float *was,
                                         const float *to, settle_factors k, bool from_target) {
    for (int i = 0; i < count; i++) {
        float offset = x[i] - was[i];
        float move = to[i] - was[i];
        float speed = v[i];
        float change = k.x_offset * offset + k.x_move * move + k.x_velocity * speed;
        x[i] = without_dust((from_target ? to[i] : x[i]) + change);
        v[i] = without_dust(k.v_offset * offset + k.v_move * move + k.v_velocity * speed);
    }
}

static SETTLE_INLINED void decays_alike(int count, float *SETTLE_RESTRICT x, const float *was,
                                        const float *to, settle_factors k, bool from_target) {
    for (int i = 0; i < count; i++) {
        float change = k.x_offset * (x[i] - was[i]) + k.x_move * (to[i] - was[i]);
        x[i] = without_dust((from_target ? to[i] : x[i]) + change);
    }
}

/* The equation, integrated twice and once, gives the impulse response and its rate:
 *
 *     impulse = dt - ramp - 2 zeta step / omega,   impulse' = 1 - step - 2 zeta omega impulse
 *
 * Below, `pull` is the acceleration at the start, and `drift` is its change as the gap widens at
 * the starting speeds; both are times dt. `step`, `ramp` and `impulse` are scaled to have no unit.
 */
static SETTLE_INLINED void springs_apart(int count, float *SETTLE_RESTRICT x,
                                         float *SETTLE_RESTRICT v, const float *was,
                                         const float *to, const float *omega,
                                         const settle_series *s, bool is_long) {
    for (int i = 0; i < count; i++) {
        float w = omega[i] * s->w_per_omega;
        float z = omega[i] * s->dt;
        float drag = omega[i] * s->drag_per_omega;
        float step = sum_series(s->step, w, is_long);
        float ramp = sum_series(s->ramp, w, is_long);
        float impulse = (1 - drag * step) - z * z * ramp;
        float speed = v[i];
        float pull = omega[i] * z * (was[i] - x[i]) - drag * speed;
        float drift = omega[i] * z * (to[i] - was[i] - speed * s->dt);
        x[i] = without_dust(x[i] + s->dt * ((speed + pull * step) + drift * ramp));
        v[i] = without_dust((speed + drift * step) + pull * impulse);
    }
}

static SETTLE_INLINED void decays_apart(int count, float *SETTLE_RESTRICT x, const float *was,
                                        const float *to, const float *rate, const settle_series *s,
                                        bool is_long) {
    for (int i = 0; i < count; i++) {
        float w = rate[i] * s->dt;
        float ramp = w * sum_series(s->ramp, w, is_long);
        float step = w - w * ramp;
        x[i] = without_dust(x[i] + ((was[i] - x[i]) * step + (to[i] - was[i]) * ramp));
    }
}

#endif
