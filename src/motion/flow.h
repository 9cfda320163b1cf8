/* The integrator, for motions that have no closed form: Dormand and Prince's Runge-Kutta pair of
 * orders 5 and 4, with each step's error within FLOW_TOLERANCE of the motion's scale.
 *
 * Its steps never depend on the frames. It always has one step planned, from `start` to `end` on
 * its owner's clock. A frame in between gets its own step from `start`, which is not kept. */
#ifndef SETTLE_MOTION_FLOW_H
#define SETTLE_MOTION_FLOW_H

#include "motion/maths.h"

#define FLOW_TOLERANCE 1e-12

enum { FLOW_MAX_SIZE = 6 };

typedef struct settle_equation {
    const void *owner;
    int size;
    double scale; /* The typical size of the motion, in the units of y. */
    void (*rates)(const void *owner, double t, const double *y, double *dy);
    /* Returns a step that is short enough to be stable and not to leap over an event. */
    double (*longest_step)(const void *owner, double t, const double *y, const double *dy);
    bool (*is_event)(const void *owner, double t, const double *y);
} settle_equation;

typedef enum settle_flow_result {
    FLOW_ARRIVED, /* y now holds the state at the time `now`. */
    FLOW_EVENT,   /* The flow stopped at the first instant of an event. Restart it from there. */
    FLOW_SPENT    /* The flow gave up, because it has taken more steps than `work_limit`. */
} settle_flow_result;

void settle_flow_restart(settle_flow *flow, double time, const double *y, int size);
settle_flow_result settle_flow_advance(settle_flow *flow, const settle_equation *equation,
                                       double now, double work_limit, double *y);

#endif
