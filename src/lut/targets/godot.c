/* A Curve resource. Time is squeezed to 0..1, which every version and every user of one accepts.
 * A slope must be spelled as a float: a whole number loads as an empty curve. */
#include "lut/targets/source.h"

#include <math.h>

#define GODOT_FLAGS                                                                                \
    (TARGET_KEYED | TARGET_CUBIC | TARGET_TWIN_KEYS | TARGET_SINGLE | TARGET_UNIT_TIME |           \
     TARGET_ONE_CURVE)
#define GODOT_LEAST_GAP 1.5e-5 /* it takes a segment under 1e-5 for a jump */

static void write_resource(Output *out, const Baked *baked, int format_version) {
    const Placement *curve = baked->curves;
    /* Its editor clamps keys to these limits, so they hold the overshoot, with room to spare. */
    double margin = baked->error + 0.01 + 1e-6 * fmax(-curve->shape.low, curve->shape.high);
    const char *min = float_text(curve->shape.low - margin);
    const char *max = float_text(curve->shape.high + margin);
    put_format(out, "[gd_resource type=\"Curve\" format=%d]\n\n", format_version);
    write_preamble(out, baked, ";", "");
    put(out, "\n[resource]\n");
    /* Godot reads these two up to 4.3. Later it reads _limits, which comes last so that it wins. */
    put_format(out, "min_value = %s\nmax_value = %s\n", min, max);
    put(out, format_version == 2 ? "" : format("_limits = [%s, %s, 0.0, 1.0]\n", min, max));
    put(out, "_data = [");
    for (const CurveKey *key = curve->keys; key < curve->keys + curve->count; key++) {
        put_format(out, "%sVector2(%s, %s), %s, %s, 0, 0", key == curve->keys ? "" : ", ",
                   float_text(key->time), float_text(key->value), float_text(key->in),
                   float_text(key->out));
    }
    put(out, format_version == 2 ? "]\n" : format("]\npoint_count = %zu\n", curve->count));
}

static void write_godot4(Output *out, const Baked *baked) {
    write_resource(out, baked, 3);
}

static void write_godot3(Output *out, const Baked *baked) {
    write_resource(out, baked, 2);
}

static Playback read_back(const char *text) {
    Playback playback = playback_of_records(numbers_between(text, "_data = [", "]", true), 6);
    playback.least_width = 1e-5;
    return playback;
}

const Target target_godot = {"godot", write_godot4, read_back, GODOT_FLAGS,
                             .least_gap = GODOT_LEAST_GAP};
const Target target_godot3 = {"godot3", write_godot3, read_back, GODOT_FLAGS,
                              .least_gap = GODOT_LEAST_GAP};
