/* Finds the calls of a lerp that feed on their own result. */
#pragma once

#include "scan/motion.h"

bool is_named_as_lerp(const SourceToken *name);

/* False if the call at this name is not a lerp. */
bool read_lerp(const SourceToken *name, Block *at, LerpCall *lerp);

/* Whether it is a smoothing, and not a tween, a blend of two other values, or already exact. */
bool smooths_by_frame(const Statement *statement, const LerpCall *lerp, unsigned reach,
                      bool *has_dt);

/* As t and progress are. */
bool is_named_for_tween(const SourceToken *name);
