/* The frame clock: the times at which a run's rows stand. */
#ifndef SETTLE_SIM_FRAMES_H
#define SETTLE_SIM_FRAMES_H

#include "io/error.h"

#include <stddef.h>
#include <stdint.h>

#define MAX_FRAMES 1e9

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
} Pace;

typedef struct {
    const Pace *pace;
    double duration;
    uint64_t index; /* of the next row */
    double time;    /* of the last row, before any rounding to ticks */
    double delay;   /* what jitter and hitches have added to it */
    double residue; /* what summing a log has rounded away */
    uint64_t random;
    size_t hitch;
} Frames;

bool pace_check(const Pace *pace, double duration, Error *error);

/* "60 fps", "a frame log". */
const char *pace_label(const Pace *pace);

Frames frames_start(const Pace *pace, double duration);

/* The first time is 0. False after the last whole frame within the duration. */
bool frames_next(Frames *frames, double *time);

#endif
