/* Where samples and keys go, so that a target's interpolation stays within an error. */
#pragma once

#include "lut/placement/shape.h"

enum { MAX_SAMPLES = 1 << 20 };

/* The numbers that a target can hold. With neither a step nor `single`, any double. */
typedef struct {
    bool single;
    double step, offset;
} Rounding;

typedef struct {
    double time, value, in, out; /* in and out are slopes */
    bool jumps;                  /* to the next key */
} CurveKey;

/* One column: what is asked of it, and what was placed. A rotation's four columns are placed
 * together, on the same times: its x leads, and holds the error for them all, in radians. */
typedef struct Placement {
    Shape shape;
    double allowed;
    Rounding times, values;
    double precision; /* what the target's own arithmetic or printing may lose, as a share */
    bool cubic;       /* otherwise straight lines */
    bool twin_keys;   /* a jump is two keys at one time, not two close together */
    double least_gap; /* between other keys */

    struct Placement **rotation; /* the x, y, z and w that this is one of, or null */
    bool unit_keys;              /* the target plays it as a rotation, and its lines are slerps */
    double slack;                /* what the target's look-up may add to each component */

    CurveKey *keys; /* samples have only a time and a value */
    size_t count;
    Gap error;
} Placement;

/* Whether this is a rotation's y, z or w, whose keys are placed along with those of its x. */
static inline bool is_placed_with_x(const Placement *placement) {
    return placement->rotation && placement->rotation[0] != placement;
}

/* What rounding alone can add to the error. */
double rounding_floor(const Placement *placement);

/* `size` keys, evenly spaced, with the first and last on the ends. */
void place_evenly(Placement *placement, size_t size);

/* The least size at which every column is within what it allows, or 0 if there is none. */
size_t least_even_size(Placement *columns, size_t count);

/* As few keys as a greedy search finds, with one at each corner. False if there are too many. */
bool place_freely(Placement *placement);
