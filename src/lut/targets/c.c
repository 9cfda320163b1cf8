/* A header for C99 and C++, in floating or fixed point. It needs no library. */
#include "lut/targets/source.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *element;
    double one; /* the whole number that stands for 1, before scaling */
} types[] = {
    [TYPE_F32] = {"float", 0},       [TYPE_F64] = {"double", 0},   [TYPE_Q16] = {"int32_t", 65536},
    [TYPE_Q15] = {"int16_t", 32768}, [TYPE_U8] = {"uint8_t", 255},
};

/* Above this, a value times 65536 leaves 64 bits no room to round in. */
#define LARGEST_Q16_VALUE 0x1p43

static double largest_value(const Placement *curve) {
    double size = fabs(curve->values.offset);
    for (size_t i = 0; i < curve->count; i++) {
        size = fmax(size, fabs(curve->keys[i].value));
    }
    return size;
}

/* The blend of two entries has 16 bits of fraction, so the result is 65536 offset + step blend.
 * That is worked out with `shift` more bits, as many as keep it under 2^60. A bias of 2^62 makes
 * the sum positive, because C leaves the shift of a negative number to the compiler. */
static void write_q16_lookup(Output *out, const Baked *baked, size_t column) {
    const Placement *curve = &baked->curves[column];
    const char *name = curve_name(baked, column);
    const char *count = format("%s_COUNT", upper_case(baked->name));
    double size = largest_value(curve);
    if (size > LARGEST_Q16_VALUE) {
        return;
    }
    int shift = 44 - (int)ceil(log2(fmax(size, 0.25)));
    long long gain = llround(ldexp(curve->values.step, shift));
    long long bias =
        (1LL << 62) + (1LL << (shift - 1)) + llround(ldexp(curve->values.offset, 16 + shift));
    const char *result = size < 32767.5 ? "int32_t" : "int64_t";
    put_format(out,
               "\n/* In whole numbers only: u %s, and the result is the value times\n"
               " * 65536. It stays within %.3g of the curve. */\n",
               baked->loops ? "wraps at 65536" : "is clamped to 0..65536", baked->q16_error);
    put_format(out, "static inline %s %s_at_q16(int32_t u) {\n", result, name);
    put_format(out, "    int64_t x = (int64_t)(%s) * (%s - 1);\n",
               baked->loops ? "u & 65535" : "u > 0 ? (u < 65536 ? u : 65536) : 0", count);
    put_format(out, "    int32_t i = x >> 16 < %s - 2 ? (int32_t)(x >> 16) : %s - 2;\n", count,
               count);
    put(out, "    x -= (int64_t)i << 16;\n");
    put_format(out, "    x = %s[i] * (65536 - x) + %s[i + 1] * x;\n", name, name);
    put(out, "    /* Scale and round, with a bias that keeps the shifted number positive. */\n");
    put_format(out, "    return (%s)(((x * %lld + %lld) >> %d) - %lld);\n}\n", result, gain, bias,
               shift, 1LL << (62 - shift));
}

static const char *caveat(const Baked *baked) {
    for (size_t i = 0; baked->type > TYPE_F64 && i < baked->columns.count; i++) {
        if (largest_value(&baked->curves[i]) > LARGEST_Q16_VALUE) {
            return format("values over %.2g are too large for %s_at_q16, so it is left out; use "
                          "--normalize",
                          LARGEST_Q16_VALUE, curve_name(baked, i));
        }
    }
    return baked->type > TYPE_F64 && baked->q16_error > baked->error
               ? format("the _at_q16 look-up rounds to 1/65536, so it stays only within %.3g",
                        baked->q16_error)
               : NULL;
}

static void write_curve(Output *out, const Baked *baked, size_t column) {
    const Placement *curve = &baked->curves[column];
    const char *name = curve_name(baked, column);
    const char *macro = upper_case(name);
    const char *count = format("%s_COUNT", upper_case(baked->name));
    const char *real = baked->type == TYPE_F64 ? "double" : "float";
    double one = types[baked->type].one;
    const char *blend = format("%s[i] + (%s[i + 1] - %s[i]) * x", name, name, name);
    if (one > 0) {
        put_format(out, "\n/* An entry stands for OFFSET + SCALE * entry / %.0f. */\n", one);
        put_format(out, "#define %s_OFFSET (%sf)\n#define %s_SCALE %sf", macro,
                   float_text(curve->values.offset), macro, float_text(curve->values.step * one));
        blend =
            format("%s_OFFSET + %s_SCALE / %.0f * ((float)%s[i] * (1 - x) + (float)%s[i + 1] * x)",
                   macro, macro, one, name, name);
    }
    put_format(out, "\nstatic const %s %s[%s] = {\n", types[baked->type].element, name, count);
    write_samples(out, curve, baked->type == TYPE_F64 ? 17 : 9, baked->type == TYPE_F64 ? "" : "f");
    put_format(out, "};\n\n/* %s */\nstatic inline %s %s_at(%s u) {\n", lookup_remark(baked), real,
               name, real);
    if (baked->loops) {
        put_format(out, "    u = u > -1000000 && u < 1000000 ? u - (%s)(int32_t)u : 0;\n", real);
        put(out, "    u = u < 0 ? u + 1 : u;\n");
    }
    put_format(out, "    %s x = (u > 0 ? (u < 1 ? u : 1) : 0) * (%s - 1);\n", real, count);
    put_format(out, "    int32_t i = x < %s - 2 ? (int32_t)x : %s - 2;\n", count, count);
    put_format(out, "    x -= (%s)i;\n    return %s;\n}\n", real, blend);
    if (one > 0) {
        write_q16_lookup(out, baked, column);
    }
}

static void write_header(Output *out, const Baked *baked) {
    const char *macro = upper_case(baked->name);
    write_preamble(out, baked, "/*", " */");
    put_format(out, "#ifndef %s_H\n#define %s_H\n\n#include <stdint.h>\n\n", macro, macro);
    put_format(out, "#define %s_COUNT %zu\n#define %s_DURATION %s%s\n", macro, baked->curves->count,
               macro, real_text(baked->seconds, baked->type == TYPE_F64 ? 17 : 9),
               baked->type == TYPE_F64 ? "" : "f");
    for (size_t i = 0; i < baked->columns.count; i++) {
        write_curve(out, baked, i);
    }
    put(out, "\n#endif\n");
}

static Playback read_back(const char *text) {
    Numbers offset = numbers_between(text, "_OFFSET (", ")", true);
    Numbers scale = numbers_between(text, "_SCALE ", "\n", true);
    Numbers one = numbers_between(text, "* entry /", "\n", false);
    Numbers entries = numbers_between(text, "= {", "}", strstr(text, "const float") != NULL);
    for (size_t i = 0; one.count && i < entries.count; i++) {
        entries.at[i] = *offset.at + *scale.at / *one.at * entries.at[i];
    }
    return playback_of_samples(entries);
}

const Target target_c = {"c",           write_header,    read_back, TARGET_SINGLE | TARGET_TYPED,
                         reserved_in_c, .caveat = caveat};
