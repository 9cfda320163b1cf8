/* An ES module: `duration`, `values` and `at`, or for several curves NAME_x and NAME_x_at.
 * The same text is strict TypeScript: a default gives u its type, and Number() gives an entry one
 * even under noUncheckedIndexedAccess. */
#include "lut/targets/source.h"

static void write_module(Output *out, const Baked *baked) {
    size_t count = baked->curves->count;
    write_preamble(out, baked, "//", "");
    put_format(out, "export const duration = %.15g;\n", baked->seconds);
    for (size_t i = 0; i < baked->columns.count; i++) {
        bool alone = baked->columns.count == 1;
        const char *table = alone ? "values" : curve_name(baked, i);
        put_format(out, "\nexport const %s = new Float32Array([\n", table);
        write_samples(out, &baked->curves[i], 9, "");
        put_format(out, "]);\n\n// %s\nexport function %s(u = 0) {\n", lookup_remark(baked),
                   alone ? "at" : format("%s_at", table));
        put_format(out, "    const x = %s * %zu;\n",
                   baked->loops ? "(u - Math.floor(u))" : "Math.min(Math.max(u, 0), 1)", count - 1);
        put_format(out, "    const i = Math.min(Math.floor(x), %zu);\n", count - 2);
        put_format(out, "    const a = Number(%s[i]), b = Number(%s[i + 1]);\n", table, table);
        put(out, "    return a + (b - a) * (x - i);\n}\n");
    }
}

static Playback read_back(const char *text) {
    return playback_of_samples(numbers_between(text, "([", "]", true));
}

const Target target_js = {"js", write_module, read_back, .flags = TARGET_SINGLE};
