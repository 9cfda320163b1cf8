/* The usual steps of the recipes that have no target. Each is semi-implicit Euler: it changes the
 * velocity first, and then moves by the new velocity for the whole frame. */
#include "motion/move.h"
#include "recipe/formulas/usual.h"

static double fling_beyond_edge(const settle_fling *fling) {
    return fling->x - clamp(fling->x, fling->min, fling->max);
}

double fling_spring_pull(const settle_fling *fling) {
    return -fling->omega * (fling->omega * fling_beyond_edge(fling) + 2 * fling->velocity);
}

bool fling_per_frame(settle_fling *fling, double dt, const UsualTuning *tuning) {
    if (dt == 0 || fling->held) {
        return true;
    }
    bool was_beyond = fling_beyond_edge(fling) != 0;
    if (was_beyond) {
        fling->velocity += fling_spring_pull(fling) * dt;
    } else {
        fling->velocity *= tuning->factor[0];
    }
    fling->x += fling->velocity * dt;
    if (was_beyond && fling_beyond_edge(fling) == 0) {
        return settle_fling_throw(fling, fling->velocity); /* Coming back aims it at a page. */
    }
    return is_value(fling->x) && is_value(fling->velocity);
}

double glide_acceleration(const settle_glide *glide) {
    double share = glide->velocity / glide->terminal;
    return glide->def.gravity * (1 - (glide->def.linear_drag ? share : share * fabs(share)));
}

bool glide_euler(settle_glide *glide, double dt) {
    double velocity = glide->velocity + glide_acceleration(glide) * dt;
    return settle_glide_place(glide, glide->distance + velocity * dt, velocity);
}

/* Here the clock only ages the coyote time and the buffer, and `place` finds any landing. */
bool jump_euler(settle_jump *jump, double dt) {
    if (jump->grounded || dt == 0) {
        return true;
    }
    bool rising = !has_reached(jump->clock.seconds - jump->start, jump->rise_span);
    double gravity = rising ? jump->rise_gravity : jump->fall_gravity;
    double velocity = greater(jump->velocity - gravity * dt, -jump->def.max_fall);
    clock_advance(&jump->clock, dt);
    return settle_jump_place(jump, jump->y + velocity * dt, velocity);
}

bool move_euler(settle_move *move, double dt) {
    if (dt == 0) {
        return true;
    }
    double gap = distance_between(move->v, move->goal, 3);
    double reach = move_acceleration(move) * dt;
    double left = gap > reach ? 1 - reach / gap : 0;
    for (int i = 0; i < 3; i++) {
        move->v[i] = move->goal[i] + (move->v[i] - move->goal[i]) * left;
        move->x[i] += move->v[i] * dt;
    }
    move_restart(move);
    return true;
}

double pendulum_acceleration(const settle_pendulum *pendulum) {
    double omega = pendulum->oscillator.omega;
    double pull = pendulum->small_angle ? pendulum->angle : sin(pendulum->angle);
    return -omega * (omega * pull + 2 * pendulum->oscillator.zeta * pendulum->velocity);
}

bool pendulum_euler(settle_pendulum *pendulum, double dt) {
    double velocity = pendulum->velocity + pendulum_acceleration(pendulum) * dt;
    return settle_pendulum_place(pendulum, pendulum->angle + velocity * dt, velocity);
}
