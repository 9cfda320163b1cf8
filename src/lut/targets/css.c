/* A linear() easing function and its duration, as custom properties. */
#include "lut/targets/source.h"

static void write_properties(Output *out, const Baked *baked) {
    const Placement *curve = baked->curves;
    write_preamble(out, baked, "/*", " */");
    put_format(out, ":root {\n  --%s: linear(", baked->name);
    for (size_t i = 0; i < curve->count; i++) {
        put_format(out, "%s%.12g", separator_before(i, 5), curve->keys[i].value + 0.0);
        if (i > 0 && i + 1 < curve->count) {
            put_format(out, " %.12g%%", 100 * curve->keys[i].time);
        }
    }
    put_format(out, ");\n  --%s-duration: %.9gs;\n}\n", baked->name, baked->seconds);
}

static Playback read_back(const char *text) {
    /* The first and last stops have no percentage; the others have it after their value. */
    Numbers numbers = numbers_between(text, "linear(", ")", false);
    Playback playback = playback_new(numbers.count / 2 + 1);
    for (size_t i = 0; numbers.count && i < playback.count; i++) {
        playback.keys[i].value = numbers.at[i ? 2 * i - 1 : 0];
        playback.keys[i].time = i == 0 ? 0 : i + 1 == playback.count ? 1 : numbers.at[2 * i] / 100;
    }
    return playback;
}

const Target target_css = {"css", write_properties, read_back,
                           .flags = TARGET_KEYED | TARGET_TWIN_KEYS | TARGET_UNIT_TIME |
                                    TARGET_PROGRESS | TARGET_ONE_CURVE};
