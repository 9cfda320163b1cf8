#include "lut/verify.h"

#include "base/progress.h"

#include <float.h>
#include <math.h>

enum { GRID_STEPS = 8, REFINEMENTS = 10 };

/* All times here are the curve's, in seconds. */
typedef struct {
    Curve *curve;
    int parts; /* of each array: 1 for a number, and 4 for a rotation */
    const Shape *units[MAX_COMPONENTS];
    Playback playback[MAX_COMPONENTS];
    double time_scale;         /* the file's time for each second */
    size_t key;                /* the one that starts the segment in hand */
    Span span[MAX_COMPONENTS]; /* the curve's stretch in hand */
    Gap worst;
} Verifier;

/* A draft has one column and plain names, so that no text of the user's is read as a number. */
static Playback read_back(const Target *target, const Baked *baked, Placement *curve,
                          int component) {
    static const char *names[] = {"x"};
    Baked draft = *baked;
    draft.name = "draft";
    draft.command = "";
    draft.columns = WORDS_OF(names);
    draft.curves = curve->rotation && curve->unit_keys ? curve->rotation[0] : curve;
    Output out = output_to_memory();
    target->write(&out, &draft);
    return curve->unit_keys ? target->read_rotation(output_text(&out), (size_t)component)
                            : target->read(output_text(&out));
}

static bool loads(const Target *target, const Playback *playback) {
    bool twins = target->flags & TARGET_TWIN_KEYS || !(target->flags & TARGET_KEYED);
    bool valid = playback->count >= 2 && playback->keys->time == 0;
    for (size_t i = 1; valid && i < playback->count; i++) {
        double width = playback->keys[i].time - playback->keys[i - 1].time;
        valid = twins ? width >= 0 : width > 0;
    }
    return valid;
}

static double key_time(const Verifier *verifier, size_t key) {
    return verifier->curve->start + verifier->playback->keys[key].time / verifier->time_scale;
}

/* Within an instant of a corner the curve has already turned it, so the span's own end is used. */
static double true_value(const Verifier *verifier, int part, double time) {
    const Shape *units = verifier->units[part];
    Point end = verifier->span[part].end;
    double value =
        verifier->span->corner && end.time - time < 2 * SETTLE_INSTANT && isfinite(end.slope)
            ? end.value - end.slope * (end.time - time)
            : curve_value(verifier->curve, units->column, time);
    return (value - units->origin) / units->unit;
}

static double played_value(const Verifier *verifier, int part, double time) {
    const Playback *playback = &verifier->playback[part];
    return verifier->key + 1 == playback->count
               ? playback->keys[verifier->key].value
               : playback_value(playback, verifier->key,
                                (time - verifier->curve->start) * verifier->time_scale);
}

/* `first` is the true value of the first component, which the caller has read already. */
static double note_gap(Verifier *verifier, double time, double first) {
    double played[MAX_COMPONENTS] = {0};
    double truth[MAX_COMPONENTS] = {0};
    for (int i = 0; i < verifier->parts; i++) {
        played[i] = played_value(verifier, i, time);
        truth[i] = i ? true_value(verifier, i, time) : first;
    }
    if (verifier->parts > 1 && verifier->key + 1 < verifier->playback->count) {
        playback_rotation(verifier->playback, verifier->key,
                          (time - verifier->curve->start) * verifier->time_scale, played);
    }
    double size = (verifier->parts > 1 ? kind_rotation : kind_number).distance(played, truth);
    if (!(size <= verifier->worst.size)) {
        verifier->worst = (Gap){isnan(size) ? INFINITY : size,
                                (time - verifier->curve->start) * verifier->time_scale};
    }
    return size;
}

static double gap_at(Verifier *verifier, double time) {
    return note_gap(verifier, time, true_value(verifier, 0, time));
}

/* A count is farthest off where it steps, so this bisects to each step that could be the worst. */
static void search_steps(Verifier *verifier, Point from, Point to) {
    double bound = fmax(fabs(played_value(verifier, 0, from.time) - to.value),
                        fabs(played_value(verifier, 0, to.time) - from.value));
    if (from.value == to.value || bound <= verifier->worst.size ||
        to.time - from.time < fmax(2 * SETTLE_INSTANT, 1e-15 * to.time)) {
        return;
    }
    Point middle = {(from.time + to.time) / 2, 0, 0};
    middle.value = true_value(verifier, 0, middle.time);
    note_gap(verifier, middle.time, middle.value);
    search_steps(verifier, from, middle);
    search_steps(verifier, middle, to);
}

/* Neither side has a corner between these times, so their gap has few peaks. It is looked at on a
 * grid, and then ever more closely around the grid's worst point. */
static void search_between(Verifier *verifier, double from, double to) {
    Gap peak = {0, from};
    Point last = {0};
    double step = (to - from) / GRID_STEPS;
    for (int i = 0; i <= GRID_STEPS; i++) {
        Point point = {i == GRID_STEPS ? to : from + i * step, 0, 0};
        point.value = true_value(verifier, 0, point.time);
        double size = note_gap(verifier, point.time, point.value);
        peak = size > peak.size ? (Gap){size, point.time} : peak;
        if (i > 0 && curve_column_is_whole(verifier->curve, verifier->units[0]->column)) {
            search_steps(verifier, last, point);
        }
        last = point;
    }
    for (int i = 0; i < REFINEMENTS && peak.size > 0.8 * verifier->worst.size; i++) {
        step /= 2;
        const double times[] = {fmax(from, peak.time - step), fmin(to, peak.time + step)};
        for (size_t side = 0; side < COUNT(times); side++) {
            double size = gap_at(verifier, times[side]);
            peak = size > peak.size ? (Gap){size, times[side]} : peak;
        }
    }
}

static void search_segment(Verifier *verifier, double from, double to) {
    while (from < to && !curve_is_spent(verifier->curve)) {
        for (int i = 0; i < verifier->parts; i++) {
            Span *span = &verifier->span[i];
            while (span->end.time <= from) {
                *span = curve_span(verifier->curve, verifier->units[i]->column, span->end.time,
                                   verifier->curve->end);
            }
        }
        double stop = fmin(to, verifier->span->end.time);
        search_between(verifier, from, stop);
        from = stop;
    }
}

/* Whether a key and the next make a jump: they share a time, or are within two floats of that. */
static bool is_jump(const Target *target, const Playback *playback, size_t key) {
    const PlayedKey *a = &playback->keys[key];
    return target->flags & TARGET_KEYED && key + 1 < playback->count &&
           a[1].time - a->time <= 2 * FLT_EPSILON * a[1].time;
}

Gap verify_column(const Target *target, const Baked *baked, size_t column) {
    MemoryMark mark = memory_mark();
    Placement *placement = &baked->curves[column];
    const Shape *units = &placement->shape;
    Curve *curve = units->curve;
    Verifier verifier = {curve, .parts = placement->rotation ? 4 : 1};
    const Playback *playback = verifier.playback;
    for (int i = 0; i < verifier.parts; i++) {
        Placement *part = placement->rotation ? placement->rotation[i] : placement;
        verifier.units[i] = &part->shape;
        verifier.playback[i] = read_back(target, baked, part, i);
        verifier.span[i].end.time = curve->start;
        if (!loads(target, &playback[i]) || playback[i].count != playback->count) {
            memory_release(mark);
            return (Gap){INFINITY, 0};
        }
    }
    verifier.time_scale = (playback->untimed ? 1 : units->length) / baked->seconds;
    for (size_t key = 0; key < playback->count; key++) {
        if (key % PROGRESS_INTERVAL == PROGRESS_INTERVAL - 1) {
            progress_report((double)key / (double)playback->count);
        }
        double from = key_time(&verifier, key);
        double to = key + 1 < playback->count ? key_time(&verifier, key + 1) : curve->end;
        /* A jump stands at the nearest earlier time that the target can hold. Only that sliver,
         * and the instants that the curve itself cannot tell apart, are left out. */
        if (key > 0 && is_jump(target, playback, key - 1)) {
            from += 4 * SETTLE_INSTANT + (target->flags & TARGET_SINGLE
                                              ? FLT_EPSILON * (from - curve->start)
                                              : 1e-9 * baked->seconds);
        }
        if (key + 1 < playback->count && is_jump(target, playback, key + 1)) {
            to -= 4 * SETTLE_INSTANT + 1e-15 * fabs(to);
        }
        verifier.key = key;
        if (!is_jump(target, playback, key)) {
            search_segment(&verifier, from, fmin(to, curve->end));
        }
    }
    verifier.span->corner = false;
    gap_at(&verifier, curve->end);
    memory_release(mark);
    return (Gap){curve_is_spent(curve) ? INFINITY : verifier.worst.size,
                 verifier.worst.time * (playback->untimed ? units->length : 1)};
}
