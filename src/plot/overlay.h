/* Recordings that are drawn together. An angle has many spellings, a turn or a sign apart, so each
 * is given the one that puts equal angles on one line. */
#pragma once

#include "request/recordings.h"

typedef struct {
    Recording **items;
    size_t count;
    Selection columns; /* of the first; each of the others has them loaded too, by name */
} Overlay;

/* Chooses and loads the columns. `wrap` is from take_wrap. */
bool overlay_load(const Request *request, double wrap, Overlay *overlay, Error *error);

/* Where a recording keeps one of the columns. */
size_t overlay_column(const Recording *recording, const char *name);
