/* What stands in for the library's maths in every language but C. There a clock and a decay's
 * shares are each one plain number (code/parse/numbers.c). */
#include "motion/portable/rename.h"

/* A translation's number of axes is never the user's, so it needs no check. */

bool is_vector(const double *vector, int dimensions) {
    for (int i = 0; i < dimensions; i++) {
        if (!is_value(vector[i])) {
            return false;
        }
    }
    return true;
}

/* Covers a share of the way, measured from the nearer end so that it lands on `to` exactly. */
double approach(double from, double to, double share) {
    return share < 0.4 ? from + (to - from) * share : to + (from - to) * (1 - share);
}

/* The mean of 1 - e^-s for s from 0 to z, given `risen`, which is its value at z. */
double mean_rise(double risen, double z) {
    return z > 0 ? 1 - risen / z : 0;
}

/* Returns ln(1 + x). Near 0, dividing by u - 1 cancels the rounding of u, as Kahan showed. */
double log1p(double x) {
    double u = 1 + x;
    if (fabs(x) > 0.5) {
        return log(u);
    }
    return u == 1 ? x : log(u) * x / (u - 1);
}

double exp2(double x) {
    return pow(2, x);
}

double sine_of_turns(double turns) {
    return sin(2 * SETTLE_PI * fmod(turns, 1));
}
