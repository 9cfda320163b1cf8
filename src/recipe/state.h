/* Room for any recipe's stepper. Only that recipe's descriptor looks inside. */
#ifndef SETTLE_RECIPE_STATE_H
#define SETTLE_RECIPE_STATE_H

#include "settle.h"

typedef union {
    struct {
        settle_decay motion;
        double kept_per_frame; /* for the per-frame method */
    } decay;
    settle_spring spring;
    settle_camera camera;
} State;

#endif
