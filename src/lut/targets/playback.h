/* A written file as its target holds it: the numbers are parsed from the text, and are played by
 * the target's own rules. Nothing here knows how the keys were chosen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double time, value, in, out; /* an infinite slope holds the value until the next key */
} PlayedKey;

typedef struct {
    PlayedKey *keys;
    size_t count;
    bool cubic;         /* otherwise straight lines */
    bool slerps;        /* it is a component of a rotation, whose lines are arcs */
    bool untimed;       /* the file has no times, and these run evenly from 0 to 1 */
    double least_width; /* a narrower segment has its end value all along */
} Playback;

typedef struct {
    double *at;
    size_t count;
} Numbers;

/* Every number after the first `open`, up to the next `close` or the end. Words are passed over,
 * save C#'s infinity. With `single`, each is rounded to a float. */
Numbers numbers_between(const char *text, const char *open, const char *close, bool single);

Playback playback_new(size_t count);
Playback playback_of_samples(Numbers values);

/* From records of `width` numbers: a time and a value, and from a width of 4, both slopes. */
Playback playback_of_records(Numbers numbers, size_t width);

/* The value between a key and the next, which must be later. */
double playback_value(const Playback *playback, size_t key, double time);

/* The same for the four components of a rotation. The result is not yet normalized. */
void playback_rotation(const Playback parts[4], size_t key, double time, double *q);
