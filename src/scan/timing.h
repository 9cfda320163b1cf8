/* How an expression depends on time. It follows locals, fields, parameters and getters back to the
 * clock, so that a game's own name for dt is known too, with its unit. */
#pragma once

#include "scan/script.h"

/* Where an expression has several, the last of these wins. */
typedef enum {
    TIMING_NONE,
    TIMING_VARIES,      /* it reads a clock, or something that adds up, as a tween's t does */
    TIMING_CURVE_OF_DT, /* dt is inside a function such as exp or pow */
    TIMING_LINEAR,      /* dt is a factor in it */
} TimingKind;

/* The units of dt other than seconds. */
#define MILLISECOND 0.001
#define FRAME (1.0 / 60)
#define ODD_UNIT (-1.0) /* dt has been scaled to none of those, as for a substep */

typedef struct Timing {
    TimingKind kind;
    bool is_dt;     /* it is the frame's length itself */
    double unit;    /* the seconds in 1 of that; or 0 if the source does not say */
    bool is_guess;  /* that is seconds only because a name such as dt usually is */
    bool is_scaled; /* by the game's own scale of time, whose value is unknown */
    double cap;     /* the seconds to which the game limits it; or 0 */
} Timing;

/* What a statement's target holds once it has been set. */
Timing timing_after(const Statement *write);

Timing timing_of(Span span, Block *at);

/* As update, tick and step are. */
bool is_named_for_frames(const SourceToken *name);
