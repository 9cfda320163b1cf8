/* What a user asks of a table, and how that turned out. */
#pragma once

#include "lut/targets/target.h"

#define SHORTEST_TABLE 1e-6 /* s */

typedef struct {
    const Target *target;
    Curve *curve;
    const size_t *columns;
    size_t size;         /* 0: as few as the error allows */
    double fps;          /* above 0: a sample a frame, in place of `size` */
    bool open_ended;     /* no duration was named, so the table lasts until the motion rests */
    double error;        /* NaN: the default, relaxed where the target cannot reach it */
    bool error_is_share; /* of each column's range */
    bool normalizes;
} BakeOptions;

typedef enum {
    BAKE_DONE,
    BAKE_ROUGH,  /* done, but short of the default error; the message says why */
    BAKE_MISSED, /* the error cannot be met */
    BAKE_FAILED,
} BakeResult;
