#include "lut/report.h"

#include "base/progress.h"

#include <math.h>

void write_baked(const BakeOptions *baking, const Baked *baked, Output *out) {
    if (baked->loops && fabs(remainder(baked->seconds * baking->fps, 1)) > 1e-6) {
        note("the period is no whole number of frames, so the samples are %.9g a second",
             (double)(baked->curves->count - 1) / baked->seconds);
    }
    const char *caveat = baking->target->caveat ? baking->target->caveat(baked) : NULL;
    if (caveat) {
        note("%s", caveat);
    }
    bool keyed = baking->target->flags & TARGET_KEYED;
    size_t count = 0;
    for (size_t i = 0; i < (keyed ? baked->columns.count : 1); i++) {
        count += keyed && is_placed_with_x(&baked->curves[i]) ? 0 : baked->curves[i].count;
    }
    bool angles = true;
    for (size_t i = 0; i < baked->columns.count; i++) {
        angles = angles && baked->curves[i].rotation;
    }
    note("%zu %s over %.9g s, max error %.9g%s", count, keyed ? "keys" : "samples", baked->seconds,
         baked->error, angles ? " rad" : "");
    baking->target->write(out, baked);
}
