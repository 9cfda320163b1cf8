#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

Extent extent_of(const double *values, size_t count) {
    Extent extent = {values[0], values[0]};
    for (size_t i = 1; i < count; i++) {
        extent = (Extent){fmin(extent.low, values[i]), fmax(extent.high, values[i])};
    }
    return extent;
}

static int by_value(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

void sort_numbers(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
}
