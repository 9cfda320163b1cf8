/* What another frame rate does to a rule, found by running it, in a designer's terms. */
#pragma once

#include "rule/rule.h"

typedef enum {
    EFFECT_NONE,      /* no metric shows it with these values, or a constant has no value */
    EFFECT_HALFWAY,   /* the seconds to get halfway to where it comes to rest */
    EFFECT_TRAVEL,    /* how far it goes before it rests */
    EFFECT_PEAK,      /* how far it goes before it turns back, as a jump does */
    EFFECT_TURN,      /* the seconds until it turns back, or wraps around */
    EFFECT_OVERSHOOT, /* as a share of the way */
    EFFECT_SECOND,    /* how far it has gone after a second */
    EFFECT_BLOWS_UP,
} EffectKind;

typedef struct {
    EffectKind kind;
    const char *state;
    double fps, tuned, other; /* the metric at ref-fps, and at `fps` */
    /* The largest distance between the two curves as a share of the tuned one's range. NaN where a
     * constant has no value. */
    double share;
} Effect;

/* The given starts. Where nothing would move from those, a state starts at 1. Where it would
 * then arrive within a frame, the targets and such starts are 100. */
void lively_start(const Rule *rule, double *values);

/* From those starts. */
Effect rule_effect(const Rule *rule, double fps);

/* "at 144 fps x gets halfway in 46 ms, not 110". */
const char *effect_text(Effect effect);
