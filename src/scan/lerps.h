/* Finds the calls of a lerp that feed on their own result. */
#pragma once

#include "scan/script.h"

typedef struct {
    Span call, from, to;
    Span weight;      /* for Unreal's FInterpTo and its kin, the two arguments dt and speed */
    bool is_standard; /* rules know this function; otherwise it is the game's own lerp */
} LerpCall;

/* False if the call at this name is not a lerp. */
bool read_lerp(const SourceToken *name, Block *at, LerpCall *lerp);

/* Whether it is a smoothing, and not a tween, a blend of two other values, or already exact. */
bool smooths_by_frame(const Statement *statement, const LerpCall *lerp, unsigned reach,
                      bool *has_dt);

/* As t and progress are. */
bool is_named_for_tween(const SourceToken *name);
