/* Finds the calls of a lerp that feed on their own result. */
#pragma once

#include "scan/script.h"

typedef struct {
    Span call, from, to;
    Span weight;      /* for Unreal's FInterpTo and its kin, the two arguments dt and speed */
    bool is_reversed; /* its state is `to`, as in x = lerp(goal, x, kept) */
    bool is_standard; /* rules know this function; otherwise it is the game's own lerp */
} LerpCall;

static inline Span state_of_lerp(const LerpCall *lerp) {
    return lerp->is_reversed ? lerp->to : lerp->from;
}

static inline Span goal_of_lerp(const LerpCall *lerp) {
    return lerp->is_reversed ? lerp->from : lerp->to;
}

/* False if the call at this name is not a lerp. */
bool read_lerp(const SourceToken *name, Block *at, LerpCall *lerp);

/* Whether it is a smoothing, and not a tween, a blend of two other values, or already exact.
 * It sets `is_reversed`. */
bool smooths_by_frame(const Statement *statement, LerpCall *lerp, unsigned reach, bool *has_dt);

/* As fps and frameTime are. Such an average of the frames' lengths is no motion. */
bool is_named_for_meter(Span state);

/* As t and progress are. */
bool is_named_for_tween(const SourceToken *name);
