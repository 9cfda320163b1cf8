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
    struct {
        settle_chase motion;
        double x[3], v[3];            /* as the method in use has them */
        double to[3], to_velocity[3]; /* gathered until the instant closes */
    } chase;
    settle_magnet magnet;
    settle_glide glide;
    settle_counter counter;
    settle_pendulum pendulum;
    settle_bob bob;
    settle_healthbar healthbar;
    settle_heartbeat heartbeat;
    settle_swap swap;
    settle_hitstop hitstop;
    settle_wobble wobble;
    settle_hold hold;
    settle_ease ease;
} State;

#endif
