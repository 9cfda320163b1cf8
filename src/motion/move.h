/* The solution of a move, which its descriptor shares. The velocity goes from v0 to its goal in a
 * straight line that takes T seconds, and stays there:
 *
 *     x(t) = x0 + (v0 + v(t)) t / 2           before T
 *     x(t) = x0 + (v0 - goal) T / 2 + goal t  from T on */
#ifndef SETTLE_MOTION_MOVE_H
#define SETTLE_MOTION_MOVE_H

#include "motion/maths.h"

/* In units/s^2. */
static inline double move_acceleration(const settle_move *move) {
    double time = move->braking ? move->stop_time : move->start_time;
    return move->speed / (move->turning ? move->turn_time : time);
}

/* How hard the stick points into the wall, from 0 to 1. */
static inline double move_stick_into_wall(const settle_move *move) {
    return greater(-dot(move->stick, move->wall, move->dimensions), 0);
}

static inline bool move_is_steady(const settle_move *move) {
    return has_reached(move->clock.seconds, move->ramp_time);
}

static inline void move_solve(settle_move *move) {
    double t = move->clock.seconds;
    bool steady = move_is_steady(move);
    for (int i = 0; i < move->dimensions; i++) {
        double change = move->goal[i] - move->v0[i];
        if (steady) {
            move->v[i] = move->goal[i];
            move->x[i] = move->x0[i] + (move->goal[i] * t - change * move->ramp_time / 2);
        } else {
            move->v[i] = move->v0[i] + change * (t / move->ramp_time);
            move->x[i] = move->x0[i] + (move->v0[i] + move->v[i]) * t / 2;
        }
    }
}

/* Starts a new ramp from the present position and velocity. Against a wall, the goal is the part
 * of the stick that runs along it. */
static inline void move_restart(settle_move *move) {
    double blocked = move_stick_into_wall(move);
    for (int i = 0; i < move->dimensions; i++) {
        move->x0[i] = move->x[i];
        move->v0[i] = move->v[i];
        move->goal[i] = move->speed * (move->stick[i] + blocked * move->wall[i]);
    }
    move->ramp_time =
        distance_between(move->v, move->goal, move->dimensions) / move_acceleration(move);
    clock_restart(&move->clock);
    move_solve(move);
}

#endif
