/* What the writers of source files share: names, literals and comments. */
#pragma once

#include "lut/targets/target.h"

/* These always write a dot or an exponent, which some languages need to see a float. */
const char *real_text(double value, int digits);
const char *float_text(double value);

/* Writes the command and the error bound as comments, each between `open` and `close`. */
void write_preamble(Output *out, const Baked *baked, const char *open, const char *close);

/* What the look-up function does with its argument. */
const char *lookup_remark(const Baked *baked);

/* What stands before an item of a list that has commas, and indents its later lines. */
const char *separator_before(size_t index, size_t per_line);

/* Writes indented lines of samples with commas between. Fixed point is written as integers. */
void write_samples(Output *out, const Placement *curve, int digits, const char *suffix);
