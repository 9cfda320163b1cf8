/* Lists of numbers. */
#pragma once

#include <stddef.h>

typedef struct {
    double low, high;
} Extent;

/* The least and greatest of the values, of which there must be at least one. */
Extent extent_of(const double *values, size_t count);

/* From the least to the greatest. None may be NaN. */
void sort_numbers(double *values, size_t count);
