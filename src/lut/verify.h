/* The proof of a table's stated error: it is written, read back, and played against the curve. This
 * uses neither the placed keys nor the chain of cubics that they were placed on. */
#pragma once

#include "lut/targets/target.h"

/* The greatest distance that is found, and its time, both in the file's units. It is infinite if
 * the target could not load the file. For the x of a rotation, it is the angle of all four. */
Gap verify_column(const Target *target, const Baked *baked, size_t column);
