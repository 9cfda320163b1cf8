#include "sim/frames.h"

#include "io/text.h"

#include <math.h>

bool pace_check(const Pace *pace, double duration, Error *error) {
    return pace->log || floor(duration * pace->fps) <= MAX_FRAMES ||
           FAIL(error,
                "%.9g s at %s is over the limit of 1e9 frames; lower --fps or shorten --duration",
                duration, pace_label(pace));
}

double hitches_end(const Pace *pace) {
    double end = 0;
    for (size_t i = 0; i < pace->hitch_count; i++) {
        end = fmax(end, pace->hitches[i].time + pace->hitches[i].length);
    }
    return end;
}

const char *pace_label(const Pace *pace) {
    return format(pace->log ? "the frame log (%.4g fps)" : "%.6g fps", pace->fps);
}

Frames frames_start(const Pace *pace, double duration) {
    bool even = !pace->log && pace->jitter == 0 && pace->hitch_count == 0 && pace->tick == 0;
    return (Frames){.pace = pace, .duration = duration, .even = even, .random = pace->seed};
}

/* SplitMix64, scaled to -1..1: the same numbers with every libc. */
static double next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-52 - 1;
}

static double next_time(Frames *frames) {
    const Pace *pace = frames->pace;
    if (pace->log) {
        if (frames->index > pace->log_count) {
            return INFINITY;
        }
        double length = pace->log[frames->index - 1] + frames->residue;
        frames->residue = length - ((frames->time + length) - frames->time);
        return frames->time + length;
    }
    if (pace->jitter > 0) {
        frames->delay += pace->jitter * next_random(&frames->random) / pace->fps;
    }
    return frames_even_time(frames) + frames->delay;
}

/* A hitch stretches the frame that is under way at its time. */
static double after_hitches(Frames *frames, double time) {
    const Pace *pace = frames->pace;
    while (frames->hitch < pace->hitch_count && isfinite(time) &&
           pace->hitches[frames->hitch].time + SETTLE_INSTANT < time) {
        const Hitch *hitch = &pace->hitches[frames->hitch++];
        double end = fmax(time, frames->time + hitch->length);
        frames->delay += end - time;
        time = end;
    }
    return time;
}

bool frames_next_uneven(Frames *frames, double *time) {
    if (frames->index > 0) {
        double next = after_hitches(frames, next_time(frames));
        if (next > frames->duration + SETTLE_INSTANT) {
            return false;
        }
        frames->time = next > frames->time ? next : frames->time;
    }
    frames->index++;
    double tick = frames->pace->tick;
    *time = tick > 0 ? floor((frames->time + SETTLE_INSTANT) / tick) * tick : frames->time;
    return true;
}
