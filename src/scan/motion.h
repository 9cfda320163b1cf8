/* A motion is one or more statements that move a state each frame, in a way that may depend on the
 * frame rate. They are found here by their form, and judged later by running them. */
#pragma once

#include "scan/lerps.h"

typedef enum {
    MOTION_LERP,
    MOTION_DECAY,
    MOTION_SPRING,
    MOTION_STEP,  /* a constant amount each frame */
    MOTION_EULER, /* a speed that grows by dt, and a position that follows it by dt */
} MotionKind;

enum { MAX_MOTION_STATEMENTS = 8 };
enum { LONGEST_STATEMENT = 300 }; /* in tokens */

typedef struct {
    MotionKind kind;
    const Statement *statements[MAX_MOTION_STATEMENTS]; /* in order, and all in one block */
    size_t count;
    const Statement *main; /* the one that makes it a lerp or a decay */
    LerpCall lerp;         /* its call is empty unless the motion is just that */
    bool has_dt;           /* in the weight */
    /* Where it is mended alone, the line between it and those that go with it; or null. */
    const SourceToken *separated_by;
} Motion;

typedef struct {
    Motion *items;
    size_t count;
} Motions;

/* What its main statement moves. */
Span state_of(const Motion *motion);

/* What one of its statements moves. */
static inline Span state_at(const Motion *motion, size_t index) {
    return motion->count > 1 ? motion->statements[index]->target : state_of(motion);
}

bool is_part_of(const Motion *motion, const Statement *statement);

/* Statements that lie apart are joined at the last, so nothing between may notice. This gives the
 * start of a statement that might, or null. */
const SourceToken *use_between(const Motion *motion);

/* Adds those that frames run. */
void find_motions(Script *script, bool wants_steps, Motions *motions);
