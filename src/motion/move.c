/* The velocity changes at a steady rate until it is speed * stick. The rate is chosen when the
 * stick is set, and not each frame: otherwise a turn would change rate in whichever frame first saw
 * the velocity reverse, and so would depend on the frame rate. */
#include "motion/move.h"

/* An engine reports a wall only while the body pushes on it. So `slide` pushes at the speed that
 * the body gains in this many seconds, as a game does at 60 fps. */
#define MOVE_PRESS_TIME (1. / 60)

/* Letting go brakes, and a stick against the motion turns. The margin keeps rounding from deciding
 * whether a stick at a right angle is against it. */
static void move_choose_rate(settle_move *move) {
    move->braking = length(move->stick, move->dimensions) == 0;
    move->turning = dot(move->stick, move->v, move->dimensions) < -1e-9 * move->speed;
}

static bool move_can_tune(const settle_move_def *def) {
    return is_positive(def->speed) && is_positive(def->start_time) && is_positive(def->stop_time) &&
           (def->turn_time == 0 || is_positive(def->turn_time));
}

static double move_turn_time(const settle_move_def *def) {
    return def->turn_time > 0 ? def->turn_time : def->stop_time;
}

static void move_adopt(settle_move *move, const settle_move_def *def) {
    move->speed = def->speed;
    move->start_time = def->start_time;
    move->stop_time = def->stop_time;
    move->turn_time = move_turn_time(def);
}

settle_move_def settle_move_defaults(void) {
    settle_move_def def = {1, 6, 0.15, 0.1, {0, 0, 0}, {0, 0, 0}, 0};
    return def;
}

bool settle_move_init(settle_move *move, const settle_move_def *def) {
    if (!is_vector(def->from, def->dimensions) || !is_vector(def->velocity, def->dimensions) ||
        !move_can_tune(def)) {
        return false;
    }
    memset(move, 0, sizeof *move);
    move->dimensions = def->dimensions;
    move_adopt(move, def);
    copy_vector(move->x, def->from, def->dimensions);
    copy_vector(move->v, def->velocity, def->dimensions);
    move_choose_rate(move);
    move_restart(move);
    return true;
}

bool settle_move_tune(settle_move *move, const settle_move_def *def) {
    if (!move_can_tune(def)) {
        return false;
    }
    if (def->speed != move->speed || def->start_time != move->start_time ||
        def->stop_time != move->stop_time || move_turn_time(def) != move->turn_time) {
        move_adopt(move, def);
        move_restart(move);
    }
    return true;
}

bool settle_move_set_stick(settle_move *move, const double *stick) {
    if (!is_vector(stick, move->dimensions)) {
        return false;
    }
    double shortened[3] = {0, 0, 0};
    copy_vector(shortened, stick, move->dimensions);
    shorten(shortened, move->dimensions, 1);
    /* Once shortened, (1, 1) and (3, 3) are the same stick, however they were rounded. */
    if (distance_between(shortened, move->stick, 3) > 1e-14 * length(shortened, 3)) {
        copy_vector(move->stick, shortened, 3);
        move_choose_rate(move);
        move_restart(move);
    }
    return true;
}

bool settle_move_place(settle_move *move, const double *x, const double *v) {
    if (!is_vector(x, move->dimensions) || !is_vector(v, move->dimensions)) {
        return false;
    }
    copy_vector(move->x, x, move->dimensions);
    /* A teleport that keeps the velocity must not change a turn that is under way. */
    if (update_vector(move->v, v, move->dimensions)) {
        move_choose_rate(move);
    }
    move_restart(move);
    return true;
}

bool settle_move_step(settle_move *move, double dt) {
    if (!clock_advance(&move->clock, dt)) {
        return dt == 0;
    }
    move_solve(move);
    return true;
}

/* Keeps the wall's normal at length 1, and takes away any velocity into it. */
static void move_meet_wall(settle_move *move, const double *wall) {
    double size = length(wall, move->dimensions);
    double normal[3] = {0, 0, 0};
    for (int i = 0; i < move->dimensions; i++) {
        normal[i] = size > 0 ? wall[i] / size : 0;
    }
    double into = lesser(dot(move->v, normal, move->dimensions), 0);
    /* A normal that only trembles in its last digits must not change a turn that is under way. */
    bool hit = into < -1e-4 * move->speed;
    if (update_vector(move->wall, normal, move->dimensions) || hit) {
        for (int i = 0; i < move->dimensions; i++) {
            move->v[i] -= into * normal[i];
        }
        if (hit || move_is_steady(move)) {
            move_choose_rate(move);
        }
        move_restart(move);
    }
}

bool settle_move_slide(settle_move *move, const double *wall, double dt) {
    if (!is_vector(wall, move->dimensions) || !is_step(dt)) {
        return false;
    }
    move_meet_wall(move, wall);
    double press = move_stick_into_wall(move) * move->speed *
                   lesser(MOVE_PRESS_TIME / move->start_time, 1) * dt;
    copy_vector(move->displacement, move->x, move->dimensions);
    settle_move_step(move, dt);
    for (int i = 0; i < move->dimensions; i++) {
        move->displacement[i] = move->x[i] - move->displacement[i] - press * move->wall[i];
    }
    return true;
}
