/* Numbers as people type them: 0.25, 1/60, 250ms, 90deg, 10%, true. */
#pragma once

#include "base/error.h"

/* A unit decides which suffixes a value may carry. */
typedef enum {
    UNIT_PLAIN,
    UNIT_SECONDS,
    UNIT_HERTZ,
    UNIT_RADIANS,
    UNIT_SHARE,
    UNIT_WHOLE,
    UNIT_FLAG,
} Unit;

/* Dividing, not multiplying, makes 300ms the very same double as 0.3. */
typedef struct {
    Unit unit;
    const char *text;
    double divisor, multiplier;
} Suffix;

extern const Suffix unit_suffixes[]; /* an empty row ends them */

enum { ABOVE_MIN = 1, BELOW_MAX = 2 };

typedef struct {
    Unit unit;
    const char *label; /* "s", "units/s"; may be empty */
    double min, max;
    unsigned open_ends; /* ABOVE_MIN, BELOW_MAX */
} Quantity;

/* Reads a decimal number, with no hexadecimal, nan or inf. Returns where it ends, or NULL. */
const char *scan_number(const char *text, double *number);

/* Whether text such as Vector3(1, 2, 3) or cubic-bezier(0, 0, 1, 1) is a list of numbers under a
 * name, and not some other call. `opener` is its opening bracket. */
bool names_a_vector(const char *start, const char *opener, const char *end);

/* The "1, 2" of such a text, or of (1, 2) or [1, 2]. Any other text is returned as it is. */
const char *vector_inside(const char *text);

/* The whole text as one finite decimal number. */
bool parse_number(const char *text, double *number);

/* Errors start with `name`. */
bool quantity_parse(const Quantity *quantity, const char *name, const char *text, double *value,
                    Error *error);
bool quantity_check(const Quantity *quantity, const char *name, double value, Error *error);
bool quantity_allows(const Quantity *quantity, double value);

/* What is allowed, in words: "0 to below 1". */
const char *quantity_range(const Quantity *quantity);

/* The shortest text that reads back as the same number. */
const char *exact_text(double value);
