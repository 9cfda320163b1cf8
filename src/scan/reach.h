/* Follows calls from the frame callbacks and the fixed ticks, to learn which of them runs each
 * function. Calls are matched by name, since types are unknown. */
#pragma once

#include "scan/script.h"

typedef enum {
    REACH_FRAME = 1 << 0,
    REACH_SURE_FRAME = 1 << 1, /* through calls that could mean no other function */
    REACH_STEADY = 1 << 2,     /* frame after frame, and not only on an event */
    REACH_ALWAYS = 1 << 3,     /* under no condition */
    REACH_FIXED = 1 << 4,
    REACH_SURE_FIXED = 1 << 5,
} ReachFlag;

typedef struct {
    size_t frame_callbacks, fixed_ticks;
} Entries;

Entries find_reach(Tree *tree);

/* A function's class, or failing that the name of its file. */
const SourceToken *class_of(const Block *function);

/* Whether the function's class names this one as its base. */
bool inherits(const Block *function, const SourceToken *base);

/* The flags for this token of the block. It has none of a frame's where a fixed tick is the more
 * likely caller. */
unsigned reach_at(const Block *block, const SourceToken *token);
