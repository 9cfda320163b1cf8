/* How a statement's result depends on one variable: whether it adds that in, and by what weight. */
#pragma once

#include "scan/timing.h"

typedef struct {
    size_t plain, weighted; /* how often it comes in as it is, and times something */
    double plain_gain;      /* the sum of the signs of the first kind */
    double gain;            /* the sum of all its weights; NaN unless they are known constants */
    bool opposes;           /* a weighted one is subtracted, as in (to - x) * k */
    bool has_target;        /* a weighted one is in a sum with something else */
    bool is_complement;     /* a weight is a sum, as 1 - k is */
    TimingKind timing;      /* of the weights */
    const SourceToken *weight_name; /* the last name among the weights, or null */
} Feedback;

/* It looks through locals, limits and a vector library's arithmetic. A use inside any other
 * function, or in a direction that is then normalised, does not count. */
Feedback feedback_of(const Statement *statement, Span variable);
Feedback feedback_in(Span value, Block *at, Span variable);

/* Whether the span mentions the variable, itself or through locals. */
bool reads(Span span, Block *at, Span variable);

/* Whether working out the span may notice a change to the variable: it names that or what holds it,
 * by any name that they were given, or calls a function of the game's that does. */
bool may_notice(Span span, Block *at, Span variable, Block *variable_at);

/* Whether it names the same member of what may be the same object, as a parameter may be. */
bool may_name(Span span, Block *at, Span variable, Block *variable_at);

/* As a game's own wrapAngle does. */
bool wraps_angle(const SourceToken *name);

/* As in x += v, whatever v is. */
static inline bool only_adds(Feedback own) {
    return own.weighted == 0 && own.plain > 0 && own.plain_gain == 1;
}
