/* The integrator, for the flows that have no closed form: Dormand and Prince's Runge-Kutta pair of
 * orders 5 and 4, with each step's error held to FLOW_TOLERANCE of the motion's scale.
 *
 * Its steps never depend on the frames. It always has one step planned, from `start` to `end` on
 * its owner's clock. A frame that falls between them is read by a side step, which is thrown away.
 */
#ifndef SETTLE_MOTION_FLOW_H
#define SETTLE_MOTION_FLOW_H

#include "motion/maths.h"

#define FLOW_TOLERANCE 1e-12

enum { FLOW_MAX_SIZE = 6 };

typedef struct settle_equation {
    const void *owner;
    int size;
    double scale; /* the size of the motion, in the units of y */
    void (*rates)(const void *owner, double t, const double *y, double *dy);
    /* Short enough to be stable, and not to leap over an event. */
    double (*longest_step)(const void *owner, double t, const double *y, const double *dy);
    bool (*is_event)(const void *owner, double t, const double *y);
} settle_equation;

typedef enum settle_flow_result {
    FLOW_ARRIVED, /* y is the state at `now` */
    FLOW_EVENT,   /* the flow stands at the first instant of an event: restart it from there */
    FLOW_SPENT    /* its work has passed the limit */
} settle_flow_result;

void settle_flow_restart(settle_flow *flow, double time, const double *y, int size);
settle_flow_result settle_flow_advance(settle_flow *flow, const settle_equation *equation,
                                       double now, double work_limit, double *y);

#endif
