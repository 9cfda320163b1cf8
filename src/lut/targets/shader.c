/* A constant array and a look-up function, to paste or include in a GLSL or HLSL shader. */
#include "lut/targets/source.h"

#include <string.h>

/* GLSL ES 1.00 has no constant arrays, so there the samples are code, which must stay small. */
enum { MOST_BRANCHED_SAMPLES = 1024 };

/* Writes a binary search for x among the segments between two samples. */
static void write_branches(Output *out, const CurveKey *keys, size_t from, size_t to, int indent) {
    while (to - from > 1) {
        size_t middle = (from + to) / 2;
        bool nests = middle - from > 1;
        put_format(out, "%*sif (x < %zu.0)%s", indent, "", middle, nests ? " {\n" : " ");
        write_branches(out, keys, from, middle, nests ? indent + 4 : 0);
        put(out, nests ? format("%*s}\n", indent, "") : "");
        from = middle;
    }
    put_format(out, "%*sreturn mix(%s, %s, x - %zu.0);\n", indent, "", float_text(keys[from].value),
               float_text(keys[to].value), from);
}

/* Opens the look-up, and finds x: the place in the table, counted in samples. */
static void open_lookup(Output *out, const Baked *baked, const char *name, bool is_glsl) {
    const char *wrapped = is_glsl ? "fract(u)" : "frac(u)";
    const char *clamped = is_glsl ? "clamp(u, 0.0, 1.0)" : "saturate(u)";
    put_format(out, "// %s\nfloat %s_at(float u) {\n    float x = %s * %zu.0;\n",
               lookup_remark(baked), name, baked->loops ? wrapped : clamped,
               baked->curves->count - 1);
}

static void write_array(Output *out, const Baked *baked, size_t column, bool is_glsl) {
    size_t count = baked->curves->count;
    const char *name = curve_name(baked, column);
    put_format(out, "%s float %s[%zu] = %s\n", is_glsl ? "const" : "static const", name, count,
               is_glsl ? format("float[%zu](", count) : "{");
    write_samples(out, &baked->curves[column], 9, "");
    put(out, is_glsl ? ");\n\n" : "};\n\n");
    open_lookup(out, baked, name, is_glsl);
    /* GLSL 1.20 has min() only for floats. */
    put_format(out,
               is_glsl ? "    int i = int(min(x, %zu.0));\n" : "    int i = min(int(x), %zu);\n",
               count - 2);
    put_format(out, "    return %s(%s[i], %s[i + 1], x - float(i));\n}\n", is_glsl ? "mix" : "lerp",
               name, name);
}

static const char *glsl_caveat(const Baked *baked) {
    return baked->curves->count <= MOST_BRANCHED_SAMPLES
               ? NULL
               : format("over %d samples need GLSL 1.20 or ES 3.00; for WebGL 1, or LOVE on a "
                        "phone, give a larger --max-error or a smaller --size",
                        MOST_BRANCHED_SAMPLES);
}

static void write_glsl(Output *out, const Baked *baked) {
    bool branches = !glsl_caveat(baked);
    write_preamble(out, baked, "//", "");
    put(out, branches ? "// It compiles in any GLSL, WebGL 1 included."
                      : "// It needs GLSL 1.20 or ES 3.00: it is too long for WebGL 1.");
    put(out, " In ES, the error holds with highp floats.\n");
    put_format(out, "const float %s_duration = %s;\n", baked->name, float_text(baked->seconds));
    for (size_t i = 0; i < baked->columns.count; i++) {
        put(out, branches ? "\n#if __VERSION__ >= 120\n" : "\n");
        write_array(out, baked, i, true);
        if (branches) {
            put(out, "#else\n");
            open_lookup(out, baked, curve_name(baked, i), true);
            write_branches(out, baked->curves[i].keys, 0, baked->curves->count - 1, 4);
            put(out, "}\n#endif\n");
        }
    }
}

static void write_hlsl(Output *out, const Baked *baked) {
    write_preamble(out, baked, "//", "");
    put_format(out, "static const float %s_duration = %s;\n", baked->name,
               float_text(baked->seconds));
    for (size_t i = 0; i < baked->columns.count; i++) {
        put(out, "\n");
        write_array(out, baked, i, false);
    }
}

static Playback read_back(const char *text) {
    bool is_glsl = strstr(text, "](") != NULL;
    return playback_of_samples(numbers_between(text, is_glsl ? "](" : "= {", ";", true));
}

const Target target_glsl = {"glsl",        write_glsl,       read_back,
                            TARGET_SINGLE, reserved_in_glsl, .caveat = glsl_caveat};
const Target target_hlsl = {"hlsl", write_hlsl, read_back, TARGET_SINGLE,
                            .reserved = reserved_in_hlsl};
