/* Where a curve can be at a time between two of its rows.
 *
 * Nothing can be said of that without an assumption. We assume that the rows show the motion: it is
 * smooth but for single corners or jumps that are several rows apart, and it is no wilder between
 * two rows than the rows around them are. So a pulse that is shorter than a frame is not seen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* One column of a recording. */
typedef struct {
    size_t count;
    const double *times; /* rising */
    const double *values;
    const double *rounding; /* for each row, how far its value may be from the true one */
    bool is_whole;          /* a flag or a count, which moves in steps */
} Samples;

typedef struct {
    double value, radius; /* the curve is within `radius` of `value` */
    bool at_row;          /* no interpolation was needed */
    /* If it is not 0, the curve jumps in this frame, at an instant that the rows cannot show. It is
     * then this far above or below `value`, give or take the rest of the radius. */
    double half_jump;
} Enclosure;

/* A time outside the rows gives the nearest row. */
Enclosure enclose(const Samples *samples, double time);

/* The side of a jump that is nearer to `value`. Any other enclosure stays as it is. */
Enclosure nearer_side(Enclosure enclosure, double value);

/* The last row that is no later than `time`, or row 0. */
size_t sample_at(const Samples *samples, double time);
