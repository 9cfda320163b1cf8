/* Items for a module or for include!, which also build without std. */
#include "lut/targets/source.h"

static void write_items(Output *out, const Baked *baked) {
    const char *allow = "#[allow(dead_code, clippy::all)]";
    size_t count = baked->curves->count;
    write_preamble(out, baked, "//", "");
    put_format(out, "%s\npub const %s_DURATION: f32 = %s;\n", allow, upper_case(baked->name),
               float_text(baked->seconds));
    for (size_t i = 0; i < baked->columns.count; i++) {
        const char *table = upper_case(curve_name(baked, i));
        put_format(out, "\n%s\npub static %s: [f32; %zu] = [\n", allow, table, count);
        write_samples(out, &baked->curves[i], 9, "");
        put_format(out, "];\n\n/// %s\n%s\npub fn %s_at(u: f32) -> f32 {\n", lookup_remark(baked),
                   allow, lower_case(table));
        put(out, baked->loops ? "    let u = u % 1.0 + if u < 0.0 { 1.0 } else { 0.0 };\n" : "");
        put_format(out,
                   "    let x = u.clamp(0.0, 1.0) * %zu.0;\n    let i = (x as usize).min(%zu);\n",
                   count - 1, count - 2);
        put_format(out, "    %s[i] + (%s[i + 1] - %s[i]) * (x - i as f32)\n}\n", table, table,
                   table);
    }
}

static Playback read_back(const char *text) {
    return playback_of_samples(numbers_between(text, "= [", "]", true));
}

/* No keyword is in capitals or ends in _at, so none is reserved. */
const Target target_rust = {"rust", write_items, read_back, .flags = TARGET_SINGLE};
