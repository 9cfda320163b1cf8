/* Nanoseconds for a step of 1/144 s of each library stepper: in motion, and an hour later. */
#include "base/progress.h"
#include "settle.h"

#include <math.h>
#include <stdio.h>

enum { FRAMES = 144, LAPS = 2000, ROUNDS = 5 };

static const double far[3] = {30, 40, 10};
static const double drift[3] = {0, 6, 0};
static const double still[3] = {0, 0, 0};
static const double turned[4] = {0, 0.6, 0, 0.8};

#define MEASURE(label, recipe, tune, input)                                                        \
    do {                                                                                           \
        settle_##recipe##_def def = settle_##recipe##_defaults();                                  \
        settle_##recipe s;                                                                         \
        double best[2] = {INFINITY, INFINITY};                                                     \
        (void)(tune);                                                                              \
        settle_##recipe##_init(&s, &def);                                                          \
        (input);                                                                                   \
        for (int round = 0; round < 2 * ROUNDS; round++) {                                         \
            settle_##recipe##_step(&s, round == ROUNDS ? 3600 : 0);                                \
            double start = monotonic_seconds();                                                    \
            for (int lap = 0; lap < LAPS; lap++) {                                                 \
                settle_##recipe copy = s;                                                          \
                for (int frame = 0; frame < FRAMES; frame++) {                                     \
                    settle_##recipe##_step(&copy, 1.0 / FRAMES);                                   \
                }                                                                                  \
            }                                                                                      \
            best[round / ROUNDS] = fmin(best[round / ROUNDS], monotonic_seconds() - start);        \
        }                                                                                          \
        printf("  %-28s %7.1f %7.1f\n", label, best[0] * 1e9 / LAPS / FRAMES,                      \
               best[1] * 1e9 / LAPS / FRAMES);                                                     \
    } while (0)

int main(void) {
    MEASURE("decay", decay, 0, settle_decay_set_target(&s, far));
    MEASURE("spring, critical", spring, 0, settle_spring_set_target(&s, far));
    MEASURE("spring, ringing", spring, def.damping_ratio = 0.3, settle_spring_set_target(&s, far));
    MEASURE("spring, heavy", spring, def.damping_ratio = 3, settle_spring_set_target(&s, far));
    MEASURE("camera", camera, 0, settle_spring_set_target(&s.eye, far));
    MEASURE("chase", chase, 0, settle_chase_aim(&s, far, still));
    MEASURE("glide", glide, def.velocity = -5, settle_glide_set_open(&s, true));
    MEASURE("counter", counter, 0, settle_counter_add(&s, 60056));
    MEASURE("bob", bob, 0, settle_bob_set_speed(&s, 3));
    MEASURE("healthbar", healthbar, 0, settle_healthbar_damage(&s, 50));
    MEASURE("heartbeat", heartbeat, 0, settle_heartbeat_set_health(&s, 0.1));
    MEASURE("swap", swap, 0, settle_swap_select(&s, 2));
    MEASURE("hitstop", hitstop, 0, settle_hitstop_hit(&s, 0.1));
    MEASURE("wobble", wobble, 0, settle_wobble_hit(&s, 0.5));
    MEASURE("hold", hold, 0, settle_hold_set_held(&s, true));
    MEASURE("ease", ease, 0, settle_ease_set_target(&s, 1));
    MEASURE("ease, elastic", ease, def.family = SETTLE_EASE_ELASTIC, settle_ease_set_target(&s, 1));
    MEASURE("ease, Bezier (iterated)", ease, def.family = SETTLE_EASE_BEZIER,
            settle_ease_set_target(&s, 1));
    MEASURE("leash", leash, 0, settle_leash_set_target(&s, far));
    MEASURE("rotate", rotate, 0, settle_rotate_set_target(&s, turned));
    MEASURE("move", move, 0, settle_move_set_stick(&s, far));
    MEASURE("jump", jump, 0, settle_jump_set_held(&s, true));
    MEASURE("fling", fling, 0, settle_fling_throw(&s, 2000));
    MEASURE("shake", shake, 0, settle_shake_hit(&s, 1));
    MEASURE("chase, pursuit (integrated)", chase, 0, settle_chase_aim(&s, far, drift));
    MEASURE("magnet (integrated)", magnet, def.from[0] = 80, settle_magnet_set_stick(&s, still));
    MEASURE("pendulum (integrated)", pendulum, 0, settle_pendulum_kick(&s, 11));
    return 0;
}
