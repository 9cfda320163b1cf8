#include "plot/thin.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>

enum { SLICES = 1000 }; /* about one for each pixel */

Thinner thinner_start(double start, double end) {
    return (Thinner){NEW_ARRAY(), .start = start, .slice_length = (end - start) / SLICES,
                     .slice_end = start};
}

void thinner_finish(Thinner *thinner) {
    for (size_t next = 0; next < thinner->seen;) {
        size_t first = KEPT_PER_SLICE - 1;
        for (size_t i = 0; i < KEPT_PER_SLICE; i++) {
            if (thinner->kept[i].order >= next &&
                thinner->kept[i].order < thinner->kept[first].order) {
                first = i;
            }
        }
        APPEND(thinner->dots, thinner->count) = thinner->kept[first].dot;
        next = thinner->kept[first].order + 1;
    }
    thinner->seen = 0;
}

void thinner_add(Thinner *thinner, double time, Dot dot) {
    if (time > thinner->slice_end && thinner->slice_length > 0) {
        thinner_finish(thinner);
        double slices = floor((time - thinner->start) / thinner->slice_length) + 1;
        thinner->slice_end = thinner->start + slices * thinner->slice_length;
    }
    bool replaces[KEPT_PER_SLICE] = {false,
                                     (dot.x < thinner->kept[1].dot.x),
                                     (dot.x > thinner->kept[2].dot.x),
                                     (dot.y < thinner->kept[3].dot.y),
                                     (dot.y > thinner->kept[4].dot.y),
                                     true};
    for (size_t i = 0; i < KEPT_PER_SLICE; i++) {
        if (replaces[i] || thinner->seen == 0) {
            thinner->kept[i].dot = dot;
            thinner->kept[i].order = thinner->seen;
        }
    }
    thinner->seen++;
}
