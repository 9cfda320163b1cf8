/* How far a parameter's slider goes. */
#pragma once

#include "recipe/settings.h"

typedef struct {
    double low, high;
} Range;

/* The least and greatest numbers that the field takes. */
Range legal_range(const Field *field);

/* It is legal, and the page widens it around a value beyond it. `reach` is the size of the motion,
 * which is the only guide for a place that has no default. */
Range useful_range(const Field *field, double reach);
