/* Why runs differ. Each cause is measured by itself: as the distance between two runs at the same
 * frames that differ in that alone. So no fix is credited with what another one does. */
#pragma once

#include "compare/comparison.h"

typedef enum {
    CAUSE_METHOD,   /* an approximate step, against the exact one */
    CAUSE_SAMPLING, /* a moving target that is held still for each frame, against `follow` */
    CAUSE_WAITING,  /* inputs that wait for a frame, against each at its own instant */
    CAUSE_PHYSICS,  /* a target that moves in steps; its size is the judder */
    CAUSE_COUNT,
} Cause;

/* The main results of another way to run the same thing, at the same rates. */
typedef struct {
    double divergence, error, judder;
} Alternative;

typedef struct {
    double sizes[CAUSE_COUNT]; /* 0 for one that is not at work; INFINITY if it blows up */
    bool target_moves;
    Alternative sampled, follow; /* if it does */
    Alternative blended;         /* `follow` with blending, if there is a physics step to blame */
} Diagnosis;

/* For a finished comparison with a scenario. `blended` is that scenario with its physics step
 * blended; it is null if there is none, or it is blended already. */
Diagnosis diagnose(const Comparison *comparison, const Scenario *blended);
