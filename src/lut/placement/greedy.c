/* Keys at any times: one at each corner, and between corners each as far on as the error allows. */
#include "base/progress.h"
#include "lut/placement/segment.h"

#include <float.h>
#include <math.h>

enum { BISECTIONS = 12 };

/* A stretch from one corner to the next, with its ends as they will be stored. */
typedef struct {
    double from, to;
    Pose first, last;
    double least_gap;
} Stretch;

static Pose pose_at(const Placement *placement, Point (*read)(const Shape *, double), double time) {
    Pose pose = {0};
    for (int i = 0; i < part_count(placement); i++) {
        pose.at[i] = read(&part(placement, i)->shape, time);
    }
    return pose;
}

static Segment segment_of(const Placement *placement, const Stretch *stretch, double from,
                          double to, bool cubic) {
    Pose start = from == stretch->from
                     ? stretch->first
                     : as_stored(placement, pose_at(placement, shape_after, from));
    Pose end = to == stretch->to ? stretch->last
                                 : as_stored(placement, pose_at(placement, shape_before, to));
    return segment_between(placement, &start, &end, cubic);
}

static bool fits(const Placement *placement, const Stretch *stretch, double from, double to,
                 bool cubic) {
    Segment segment = segment_of(placement, stretch, from, to, cubic);
    return segment_error(placement, &segment, from, to, placement->allowed).size <=
           placement->allowed;
}

/* How far one segment can go from a key: double or halve a guess, then bisect. */
static double reach(const Placement *placement, const Stretch *stretch, double from, double guess,
                    bool cubic) {
    double most = stretch->to - from - stretch->least_gap;
    if (most <= stretch->least_gap ||
        (8 * guess >= most && fits(placement, stretch, from, stretch->to, cubic))) {
        return stretch->to;
    }
    double good = 0;
    double bad = INFINITY;
    for (double width = fmin(guess, most);
         good < most && bad > stretch->least_gap && (good == 0 || isinf(bad));) {
        *(fits(placement, stretch, from, from + width, cubic) ? &good : &bad) = width;
        width = good > 0 ? fmin(2 * width, most) : fmax(width / 2, stretch->least_gap);
    }
    if (good >= most && fits(placement, stretch, from, stretch->to, cubic)) {
        return stretch->to;
    }
    /* Only the last key is in the way, as when it was moved to rest. Going right up to it would
     * leave a sliver that is too steep for floats. */
    for (double left = most / 2; good >= most && left > 1e-3 * most; left /= 2) {
        double near = stretch->to - left;
        if (fits(placement, stretch, near, stretch->to, cubic) &&
            fits(placement, stretch, from, near, cubic)) {
            return near;
        }
    }
    for (int i = 0; i < BISECTIONS && good > 0 && isfinite(bad); i++) {
        double width = (good + bad) / 2;
        *(fits(placement, stretch, from, from + width, cubic) ? &good : &bad) = width;
    }
    return from + fmax(good, stretch->least_gap);
}

static bool is_whole(const Placement *placement) {
    return curve_column_is_whole(placement->shape.curve, placement->shape.column);
}

static void add_key(Placement *placement, Point point) {
    APPEND(placement->keys, placement->count) =
        (CurveKey){point.time, point.value, point.slope, point.slope, false};
}

static void add_pose(Placement *placement, const Pose *pose) {
    for (int i = 0; i < part_count(placement); i++) {
        add_key(part_to_fill(placement, i), pose->at[i]);
    }
}

/* After a jump, a stretch starts with a new key. Otherwise it shares the last key placed. */
static void place_stretch(Placement *placement, const Stretch *stretch, bool after_jump) {
    if (placement->count == 0 || after_jump) {
        add_pose(placement, &stretch->first);
    }
    double guess = stretch->to - stretch->from;
    for (double from = stretch->from; from < stretch->to && placement->count <= MAX_SAMPLES;) {
        bool cubic = placement->cubic;
        double to = reach(placement, stretch, from, guess, cubic);
        /* The curve's own slopes mislead in a noisy recording, in a column of whole numbers, and
         * where it is nearly vertical. There a straight line is used if it reaches farther. */
        if (cubic && (placement->shape.curve->recording || is_whole(placement) ||
                      to - from < 1000 * stretch->least_gap)) {
            double straight = reach(placement, stretch, from, guess, false);
            cubic = straight < to || (straight == to && fits(placement, stretch, from, to, true));
            to = fmax(to, straight);
        }
        Segment segment = segment_of(placement, stretch, from, to, cubic);
        note_error(placement, segment_error(placement, &segment, from, to, INFINITY));
        for (int i = 0; i < part_count(placement); i++) {
            Placement *own = part_to_fill(placement, i);
            own->keys[own->count - 1].out = segment.parts[i].start.slope;
            add_key(own, segment.parts[i].end);
        }
        guess = to - from;
        from = to;
        progress_report(to / placement->shape.length);
    }
}

/* A jump's time is rounded down, so that at the true instant it has happened. */
static double jump_time(const Placement *placement, double time) {
    double stored = rounded(placement->times, time);
    if (stored <= time * (1 + 1e-15)) {
        return stored;
    }
    return placement->times.step > 0 ? stored - placement->times.step
                                     : (double)nextafterf((float)stored, 0);
}

static double just_before(const Placement *placement, double time) {
    return placement->twin_keys ? time : (double)nextafterf(nextafterf((float)time, 0), 0);
}

static Point shape_next(const Shape *shape, double time) {
    return time < shape->length ? shape_after(shape, time) : (Point){time, shape->closing, 0};
}

/* For a rotation this is about the angle, save that a change of sign is a jump too. */
static double jump_size(const Placement *placement, const Pose *before, const Pose *after) {
    double size = 0;
    for (int i = 0; i < part_count(placement); i++) {
        size = hypot(size, after->at[i].value - before->at[i].value);
    }
    return placement->rotation ? 2 * size : size;
}

static void set_time(Pose *pose, double time) {
    for (int i = 0; i < MAX_COMPONENTS; i++) {
        pose->at[i].time = time;
    }
}

bool place_freely(Placement *placement) {
    if (is_placed_with_x(placement)) {
        return true;
    }
    for (int i = 0; i < part_count(placement); i++) {
        part_to_fill(placement, i)->keys = NEW_ARRAY();
        part_to_fill(placement, i)->count = 0;
    }
    placement->error = (Gap){0, 0};
    const Shape *shape = &placement->shape;
    double instant = SETTLE_INSTANT * shape->length / (shape->curve->end - shape->curve->start);
    Stretch stretch = {.least_gap = fmax(placement->least_gap, 8 * FLT_EPSILON * shape->length)};
    stretch.first = as_stored(placement, pose_at(placement, shape_after, 0));
    bool after_jump = false;
    for (const Span *piece = shape->pieces; piece < shape->pieces + shape->count; piece++) {
        bool is_last = piece + 1 == shape->pieces + shape->count;
        /* Corners that are too close to tell apart are taken as one, at the last of them. */
        while (!is_last && piece->corner &&
               piece[1].end.time - piece->end.time < stretch.least_gap && piece[1].corner) {
            piece++;
            is_last = piece + 1 == shape->pieces + shape->count;
        }
        if (!is_last && (!piece->corner || shape->length - piece->end.time < stretch.least_gap)) {
            continue;
        }
        double time = is_last ? shape->length : piece[1].start.time;
        Pose before = pose_at(placement, shape_before, piece->end.time);
        Pose next = pose_at(placement, shape_next, time);
        double jump = jump_size(placement, &before, &next);
        bool jumps = jump > (is_last ? 0.96 * placement->allowed : shape->tolerance);
        /* A corner with no keys of its own lies inside a segment, whose error counts it. That is
         * so for one that crowds the last key, and for a count's step that is within the error. */
        bool crowds = time - stretch.from < stretch.least_gap;
        bool is_slight = is_whole(placement) && jump < placement->allowed / 2;
        if (crowds && after_jump && time - stretch.from < 3 * instant) {
            Pose first = next;
            set_time(&first, stretch.first.at->time);
            stretch.first = as_stored(placement, first);
        }
        if (!is_last && (crowds || is_slight)) {
            continue;
        }
        stretch.to = time;
        for (int i = 0; i < part_count(placement); i++) {
            before.at[i] = (Point){time, (jumps ? before : next).at[i].value, before.at[i].slope};
        }
        stretch.last = as_stored(placement, before);
        next = as_stored(placement, next);
        if (jumps) {
            set_time(&next, jump_time(placement, time));
            set_time(&stretch.last, just_before(placement, next.at->time));
        }
        place_stretch(placement, &stretch, after_jump);
        for (int i = 0; i < part_count(placement); i++) {
            part_to_fill(placement, i)->keys[placement->count - 1].jumps = jumps;
        }
        after_jump = jumps;
        stretch.first = next;
        stretch.from = stretch.to;
    }
    if (after_jump) {
        add_pose(placement, &stretch.first);
    }
    return placement->count <= MAX_SAMPLES;
}
