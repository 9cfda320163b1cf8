/* The frame clock: the times at which a run's rows stand. */
#pragma once

#include "base/error.h"
#include "settle.h"

#include <stddef.h>
#include <stdint.h>

#define MAX_FRAMES 1e9

enum { MAX_RUNS = 32 }; /* frame rates or recordings in one command */

typedef struct {
    double time, length;
} Hitch;

typedef struct {
    double fps;    /* the mean rate, for a log */
    double dt;     /* 0 unless the rate was given so, and is not a whole number */
    double jitter; /* each frame is off by up to this share of its length */
    uint64_t seed;
    const Hitch *hitches; /* sorted by time */
    size_t hitch_count;
    double tick;       /* times are rounded down to a multiple of this; 0 for none */
    const double *log; /* recorded frame lengths, in place of a rate */
    size_t log_count;
} Timing;

typedef struct {
    const Timing *timing;
    double duration;
    bool even;
    uint64_t index; /* of the next row */
    double time;    /* of the last row, before any rounding to ticks */
    double delay;   /* what jitter and hitches have added to it */
    double residue; /* what summing a log has rounded away */
    uint64_t random;
    size_t hitch;
} Frames;

bool timing_check(const Timing *timing, double duration, Error *error);

/* When the last hitch is over, at the latest; 0 if there is none. */
double hitches_end(const Timing *timing);

/* "60 fps", "a frame log". */
const char *timing_label(const Timing *timing);

Frames frames_start(const Timing *timing, double duration);

/* Taken from the index, so that no error builds up. */
static inline double frames_even_time(const Frames *frames) {
    double index = (double)(int64_t)frames->index;
    return frames->timing->dt > 0 ? index * frames->timing->dt : index / frames->timing->fps;
}

bool frames_next_uneven(Frames *frames, double *time);

/* The first time is 0. False after the last whole frame within the duration. */
static inline bool frames_next(Frames *frames, double *time) {
    if (!frames->even) {
        return frames_next_uneven(frames, time);
    }
    double next = frames_even_time(frames);
    if (next > frames->duration + SETTLE_INSTANT) {
        return false;
    }
    frames->index++;
    *time = frames->time = next;
    return true;
}
