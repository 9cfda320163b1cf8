/* A C# class that makes an AnimationCurve. An infinite slope holds a value until the next key. */
#include "lut/targets/source.h"

#include <string.h>

static const char *slope_text(double slope, bool steps) {
    return steps ? "float.PositiveInfinity" : format("%sf", float_text(slope));
}

static void write_class(Output *out, const Baked *baked) {
    write_preamble(out, baked, "//", "");
    put_format(out, "using UnityEngine;\n\npublic static class %s\n{\n", baked->name);
    put_format(out, "    public const float Duration = %sf;\n", float_text(baked->seconds));
    for (size_t i = 0; i < baked->columns.count; i++) {
        const Placement *curve = &baked->curves[i];
        const char *suffix = curve_name(baked, i) + strlen(baked->name);
        put_format(out, "\n    public static AnimationCurve Create%s()\n    {\n", suffix);
        put(out, "        var curve = new AnimationCurve(");
        for (const CurveKey *key = curve->keys; key < curve->keys + curve->count; key++) {
            put_format(out, "%s\n            new Keyframe(%sf, %sf, %s, %s)",
                       key == curve->keys ? "" : ",", float_text(key->time), float_text(key->value),
                       slope_text(key->in, key > curve->keys && key[-1].jumps),
                       slope_text(key->out, key->jumps));
        }
        put_format(out, ");\n        curve.preWrapMode = curve.postWrapMode = WrapMode.%s;\n",
                   baked->loops ? "Loop" : "ClampForever");
        put(out, "        return curve;\n    }\n");
    }
    put(out, "}\n");
}

static Playback read_back(const char *text) {
    return playback_of_records(numbers_between(text, "new AnimationCurve(", ";", true), 4);
}

const Target target_unity = {"unity", write_class, read_back,
                             TARGET_KEYED | TARGET_CUBIC | TARGET_SINGLE,
                             .reserved = reserved_in_csharp};
