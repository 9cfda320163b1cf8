#include "lut/targets/playback.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Numbers numbers_between(const char *text, const char *open, const char *close, bool single) {
    Numbers numbers = {NEW_ARRAY(), 0};
    const char *at = strstr(text, open);
    at = at ? at + strlen(open) : "";
    const char *end = close ? strstr(at, close) : NULL;
    while (*at && (!end || at < end)) {
        if (is_digit(*at) || (*at == '-' && is_digit(at[1]))) {
            char *after = NULL;
            APPEND(numbers.at, numbers.count) =
                single ? (double)strtof(at, &after) : strtod(at, &after);
            at = after;
        } else if (isalpha((unsigned char)*at)) {
            if (starts_with(at, "PositiveInfinity")) {
                APPEND(numbers.at, numbers.count) = INFINITY;
            }
            while (isalnum((unsigned char)*at)) {
                at++;
            }
        } else {
            at++;
        }
    }
    return numbers;
}

Playback playback_new(size_t count) {
    return (Playback){.keys = allocate(count, sizeof(PlayedKey)), .count = count};
}

Playback playback_of_samples(Numbers values) {
    Playback playback = playback_new(values.count);
    playback.untimed = true;
    for (size_t i = 0; i < values.count; i++) {
        playback.keys[i].time = i ? (double)i / (double)(values.count - 1) : 0;
        playback.keys[i].value = values.at[i];
    }
    return playback;
}

Playback playback_of_records(Numbers numbers, size_t width) {
    Playback playback = playback_new(numbers.count / width);
    playback.cubic = width >= 4;
    for (size_t i = 0; i < playback.count; i++) {
        const double *record = numbers.at + i * width;
        playback.keys[i] = (PlayedKey){record[0], record[1], playback.cubic ? record[2] : 0,
                                       playback.cubic ? record[3] : 0};
    }
    return playback;
}

double playback_value(const Playback *playback, size_t key, double time) {
    const PlayedKey *a = &playback->keys[key];
    const PlayedKey *b = a + 1;
    double width = b->time - a->time;
    if (width < playback->least_width) {
        return b->value;
    }
    if (isinf(a->out) || isinf(b->in)) {
        return a->value;
    }
    double u = (time - a->time) / width;
    if (!playback->cubic) {
        return a->value + (b->value - a->value) * u;
    }
    /* This is the cubic of Hermite, which Godot, Unity and glTF share. */
    return a->value + (b->value - a->value) * u * u * (3 - 2 * u) +
           width * u * (1 - u) * (a->out * (1 - u) - b->in * u);
}

/* The slerp is as the glTF specification writes it, and takes the short way. */
void playback_rotation(const Playback parts[4], size_t key, double time, double *q) {
    double cosine = 0;
    for (int i = 0; i < 4; i++) {
        q[i] = playback_value(&parts[i], key, time);
        cosine += parts[i].keys[key].value * parts[i].keys[key + 1].value;
    }
    const PlayedKey *a = &parts->keys[key];
    double u = (time - a->time) / (a[1].time - a->time);
    double arc = acos(fmin(fabs(cosine), 1));
    double first = arc > 0 ? sin(arc * (1 - u)) / sin(arc) : 1 - u;
    double second = (cosine < 0 ? -1 : 1) * (arc > 0 ? sin(arc * u) / sin(arc) : u);
    for (int i = 0; i < 4 && parts->slerps; i++) {
        q[i] = first * parts[i].keys[key].value + second * parts[i].keys[key + 1].value;
    }
}
