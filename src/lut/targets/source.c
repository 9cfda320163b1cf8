#include "lut/targets/source.h"

#include "formats/write/escape.h"

#include <math.h>
#include <string.h>

enum { LONGEST_COMMENT = 2000 };

const char *real_text(double value, int digits) {
    const char *text =
        format("%.*g", digits, digits <= 9 && value < 1e-37 && value > -1e-37 ? 0 : value + 0.0);
    return strpbrk(text, ".e") ? text : format("%s.0", text);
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
        MemoryMark mark = memory_mark();
        double value = curve->keys[i].value;
        put(out, separator_before(i, per_line));
        put(out, fixed.step > 0 ? format("%.0f", round((value - fixed.offset) / fixed.step) + 0.0)
                                : format("%s%s", real_text(value, digits), suffix));
        memory_release(mark);
    }
    put(out, "\n");
}
