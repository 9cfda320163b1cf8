#include "lut/input.h"

#include "base/names.h"
#include "base/progress.h"

#include <math.h>

/* A named rate gives a sample a frame. For a recording it is the rate of the rows instead, and for
 * an inexact method the rate of its steps, which spaces only a plain table of even frames. */
static double sample_rate(const Request *request, const Source *source, const BakeOptions *baking) {
    if (source->file || (!request->fps.count && !request->dt.count)) {
        return 0;
    }
    const Timing *timing = source->stepping.timings;
    if (source->curve->scenario) {
        if (baking->size) {
            note("--size spaces the samples, so the frame rate has no effect");
        }
        return baking->size ? 0 : timing->fps;
    }
    bool plain = !baking->size && isnan(baking->error) && !(baking->target->flags & TARGET_KEYED);
    return plain && frames_start(timing, source->scenario.duration).even ? timing->fps : 0;
}

bool take_source(const Request *request, const Source *source, BakeOptions *baking, Baked *baked,
                 Error *error) {
    baking->curve = source->curve;
    baking->fps = sample_rate(request, source, baking);
    baking->open_ended = !source->file && isnan(request->duration);
    baking->columns = source->columns.indexes;
    baked->columns = source->columns.names.words;
    if (baked->name && !target_check_name(baking->target, baked, error)) {
        return false;
    }
    baked->name =
        baked->name ? baked->name : format("%s_curve", source->file ? "recorded" : source->name);
    if (source->curve->scenario) {
        /* What has an end is baked to it, and no further. */
        source->curve->end = source->scenario.end;
    }
    return baked->columns.count == 1 || !(baking->target->flags & TARGET_ONE_CURVE) ||
           FAIL(error, "--format %s holds one curve; choose it with --columns %s",
                baking->target->name, listed(baked->columns, "or"));
}
