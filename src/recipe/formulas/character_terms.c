/* A designer gives a jump and a move by their times, and a game by its accelerations. */
#include "recipe/formulas/given.h"
#include "recipe/formulas/terms.h"

/* Any two of the four give the rise: speed = gravity apex_time, and height = speed apex_time / 2.
 */
static double apex_time_of(const Terms *t) {
    if (!is_stated(t->height)) {
        return t->speed / t->gravity;
    }
    return is_stated(t->speed) ? 2 * t->height / t->speed : sqrt(2 * t->height / t->gravity);
}

void resolve_jump(Terms *t) {
    t->apex_time = or_else(t->apex_time, apex_time_of(t));
    t->height = or_else(t->height, or_else(t->speed, t->gravity * t->apex_time) * t->apex_time / 2);
    t->fall_time = or_else(t->fall_time, sqrt(2 * t->height / t->fall_gravity));
}

void spell_jump(Terms *t) {
    t->speed = or_else(t->speed, 2 * t->height / t->apex_time);
    t->gravity = or_else(t->gravity, t->speed / t->apex_time);
    t->fall_gravity = or_else(t->fall_gravity, 2 * t->height / (t->fall_time * t->fall_time));
}

void resolve_move(Terms *t) {
    t->start_time = or_else(t->start_time, t->speed / t->acceleration);
    t->stop_time = or_else(t->stop_time, t->speed / t->deceleration);
    t->turn_time = or_else(t->turn_time, t->speed / t->turn_acceleration);
}

void spell_move(Terms *t) {
    t->acceleration = or_else(t->acceleration, t->speed / t->start_time);
    t->deceleration = or_else(t->deceleration, t->speed / t->stop_time);
    t->turn_acceleration = or_else(t->turn_acceleration, t->speed / t->turn_time);
}
