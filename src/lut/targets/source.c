#include "lut/targets/source.h"

#include "base/decimal.h"
#include "formats/write/escape.h"

#include <math.h>
#include <string.h>

enum { LONGEST_COMMENT = 2000 };

/* A float cannot hold less than about 1e-37 at full precision, so that is written as 0. */
static Decimal real_decimal(double value, int digits) {
    Decimal decimal;
    value = digits <= 9 && fabs(value) < 1e-37 ? 0 : value;
    decimal_column(&decimal, &value, 1, 1, digits);
    if (!memchr(decimal.text, '.', decimal.length) && !memchr(decimal.text, 'e', decimal.length)) {
        memcpy(decimal.text + decimal.length, ".0", 2);
        decimal.length += 2;
    }
    return decimal;
}

const char *real_text(double value, int digits) {
    if (!isfinite(value)) {
        return format("%g", value);
    }
    Decimal decimal = real_decimal(value, digits);
    return copy_text(decimal.text, decimal.length);
}

const char *float_text(double value) {
    return real_text(value, 9);
}

void write_preamble(Output *out, const Baked *baked, const char *open, const char *close) {
    put_format(out, "%s Made by: %.*s%s\n", open, LONGEST_COMMENT, comment_text(baked->command),
               close);
    put_format(out, "%s It %s %.9g s, and stays within %.3g of the curve.%s\n", open,
               baked->loops ? "repeats every" : "lasts", baked->seconds, baked->error, close);
}

const char *lookup_remark(const Baked *baked) {
    return baked->loops ? "u is time over duration, and wraps."
                        : "u is time over duration, and is clamped to 0..1.";
}

const char *separator_before(size_t index, size_t per_line) {
    return index == 0 ? "" : index % per_line ? ", " : ",\n    ";
}

void write_samples(Output *out, const Placement *curve, int digits, const char *suffix) {
    Rounding fixed = curve->values;
    size_t per_line = fixed.step > 0 ? 8 : digits > 9 ? 3 : 5;
    put(out, "    ");
    for (size_t i = 0; i < curve->count; i++) {
        double value = curve->keys[i].value;
        put(out, separator_before(i, per_line));
        if (fixed.step > 0) {
            put_format(out, "%.0f", round((value - fixed.offset) / fixed.step) + 0.0);
        } else {
            Decimal decimal = real_decimal(value, digits);
            put_bytes(out, decimal.text, decimal.length);
            put(out, suffix);
        }
    }
    put(out, "\n");
}
