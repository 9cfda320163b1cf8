/* A CurveTable with a row for each curve, to import as Linear. The format has no comments. */
#include "lut/targets/source.h"

#include <math.h>
#include <string.h>

/* Writes a comma and then the value, to nine digits and with no exponent. */
static void write_plain(Output *out, double value) {
    int decimals = fabs(value) < 1e-20 ? 1 : (int)fmax(1, 8 - floor(log10(fabs(value))));
    const char *text = format("%.*f", decimals, fabs(value) < 1e-20 ? 0 : value);
    size_t length = strlen(text);
    while (text[length - 1] == '0') {
        length--;
    }
    put_format(out, ",%.*s", (int)(length - (text[length - 1] == '.')), text);
}

static void write_table(Output *out, const Baked *baked) {
    const Placement *curve = baked->curves;
    put(out, "Name");
    for (size_t i = 0; i < curve->count; i++) {
        write_plain(out, curve->keys[i].time);
    }
    for (size_t row = 0; row < baked->columns.count; row++) {
        put_format(out, "\n%s", curve_name(baked, row));
        for (size_t i = 0; i < curve->count; i++) {
            write_plain(out, baked->curves[row].keys[i].value);
        }
    }
    put(out, "\n");
}

static Playback read_back(const char *text) {
    Numbers times = numbers_between(text, "Name", "\n", true);
    Numbers values = numbers_between(text, "\n", NULL, true);
    Playback playback = playback_new(times.count == values.count ? times.count : 0);
    for (size_t i = 0; i < playback.count; i++) {
        playback.keys[i] = (PlayedKey){.time = times.at[i], .value = values.at[i]};
    }
    return playback;
}

const Target target_unreal = {"unreal", write_table, read_back,
                              TARGET_KEYED | TARGET_SINGLE | TARGET_SHARED_TIMES,
                              .reserved = reserved_in_unreal};
