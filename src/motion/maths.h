/* What all steppers share: argument checks, the clock, and exponential fades.
 *
 * A stepper never adds a frame's change to its state. It keeps the state at the last input and
 * the exact time since, and evaluates its solution there. So how that time was cut into frames
 * cannot show in the result, not even as rounding. */
#ifndef SETTLE_MOTION_MATHS_H
#define SETTLE_MOTION_MATHS_H

#include "settle.h"

#include <math.h>
#include <string.h>

#define SETTLE_PI 3.14159265358979323846
#define SETTLE_LN2 0.69314718055994530942

/* NaN is within no range. */
static inline bool is_within(double value, double low, double high) {
    return value >= low && value <= high;
}

static inline bool is_value(double value) {
    return fabs(value) <= SETTLE_MAX_VALUE;
}

static inline bool is_amount(double value) {
    return value >= 0 && value <= SETTLE_MAX_VALUE;
}

/* A positive value must also be large enough to divide by safely. */
static inline bool is_positive(double value) {
    return value >= 1 / SETTLE_MAX_VALUE && value <= SETTLE_MAX_VALUE;
}

static inline bool is_step(double dt) {
    return dt >= 0 && dt <= SETTLE_MAX_DT;
}

static inline bool is_vector(const double *vector, int dimensions) {
    if (dimensions < 1 || dimensions > 3) {
        return false;
    }
    for (int i = 0; i < dimensions; i++) {
        if (!is_value(vector[i])) {
            return false;
        }
    }
    return true;
}

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline void copy_vector(double *to, const double *from, int dimensions) {
    for (int i = 0; i < dimensions; i++) {
        to[i] = from[i];
    }
}

static inline bool same_vector(const double *a, const double *b, int dimensions) {
    bool same = true;
    for (int i = 0; i < dimensions; i++) {
        same = same && a[i] == b[i];
    }
    return same;
}

/* Copies the vector if it differs, and returns whether it did. */
static inline bool update_vector(double *to, const double *from, int dimensions) {
    if (same_vector(to, from, dimensions)) {
        return false;
    }
    copy_vector(to, from, dimensions);
    return true;
}

static inline double dot(const double *a, const double *b, int dimensions) {
    double sum = 0;
    for (int i = 0; i < dimensions; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static inline double length(const double *vector, int dimensions) {
    return sqrt(dot(vector, vector, dimensions));
}

static inline double distance_between(const double *a, const double *b, int dimensions) {
    double sum = 0;
    for (int i = 0; i < dimensions; i++) {
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return sqrt(sum);
}

static inline void shorten(double *vector, int dimensions, double limit) {
    double square = dot(vector, vector, dimensions);
    if (square > limit * limit) {
        double kept = limit / sqrt(square);
        for (int i = 0; i < dimensions; i++) {
            vector[i] *= kept;
        }
    }
}

static inline void clock_restart(settle_clock *clock) {
    clock->seconds = 0;
    clock->residue = 0;
}

/* Dekker's two-sum finds what the addition rounded away; folding that back in leaves `seconds` as
 * the true total, rounded once. Returns false, and does nothing, if dt is 0 or is invalid. */
static inline bool clock_advance(settle_clock *clock, double dt) {
    if (!(dt > 0 && dt <= SETTLE_MAX_DT)) {
        return false;
    }
    double sum = clock->seconds + dt;
    double lost = dt < clock->seconds ? dt - (sum - clock->seconds) : clock->seconds - (sum - dt);
    lost += clock->residue;
    clock->seconds = sum + lost;
    clock->residue = lost - (clock->seconds - sum);
    return true;
}

/* Tells whether the time `due` has been reached. The margin keeps rounding from deciding a
 * tie: sixty steps of 1/60 s reach a threshold at 1 s. */
static inline bool has_reached(double now, double due) {
    return now + SETTLE_INSTANT >= due;
}

/* Returns e^-z, or 0 well before that is subnormal, since subnormal arithmetic is slow. */
static inline double fade(double z) {
    return z < 600 ? exp(-z) : 0;
}

/* The shares of a gap that a decay has left, e^-z, and has covered, 1 - e^-z. Both are precise. */
typedef struct settle_shares {
    double left, risen;
} settle_shares;

static inline settle_shares shares_at(double z) {
    settle_shares shares;
    if (z < 0.5) {
        shares.risen = -expm1(-z);
        shares.left = 1 - shares.risen;
    } else {
        shares.left = fade(z);
        shares.risen = 1 - shares.left;
    }
    return shares;
}

static inline double rise(double z) {
    return shares_at(z).risen;
}

/* Returns the mean of rise() over 0..z, which is 1 - rise(z) / z. That loses digits at a small z,
 * where its series z/2! - z^2/3! + ... takes over. */
static inline double mean_rise(double risen, double z) {
    if (z > 0.01) {
        return 1 - risen / z;
    }
    return z * (1. / 2 - z * (1. / 6 - z * (1. / 24 - z * (1. / 120 - z * (1. / 720 - z / 5040)))));
}

/* Solves x' = rate (to - x), given the shares at z = rate t. The result is measured from the nearer
 * end, so that it leaves `from` and lands on `to` exactly. */
static inline double approach(double from, double to, settle_shares shares) {
    return shares.risen < 0.4 ? from + (to - from) * shares.risen : to + (from - to) * shares.left;
}

#endif
