/* The definitions in this folder replace the library's in translations, so they bear its names.
 * This header renames them, so that a C compiler can check them, and a test can run them beside the
 * library. It is not translated. */
#ifndef SETTLE_MOTION_PORTABLE_RENAME_H
#define SETTLE_MOTION_PORTABLE_RENAME_H

#include "motion/decay.h"
#include "motion/spring.h"
#include "motion/turn.h"

#define is_vector portable_is_vector
#define approach portable_approach
#define mean_rise portable_mean_rise
#define log1p portable_log1p
#define exp2 portable_exp2
#define sine_of_turns portable_sine_of_turns
#define rise portable_rise
#define settle_oscillator portable_oscillator
#define settle_oscillator_make portable_oscillator_make
#define settle_oscillator_response portable_oscillator_response
#define spring_overwrite portable_spring_overwrite
#define settle_decay portable_decay
#define settle_decay_init portable_decay_init
#define settle_decay_tune portable_decay_tune
#define settle_decay_set_target portable_decay_set_target
#define settle_decay_set_target_velocity portable_decay_set_target_velocity
#define settle_decay_place portable_decay_place
#define settle_decay_step portable_decay_step
#define settle_decay_follow portable_decay_follow
#define settle_decay_at_rest portable_decay_at_rest
#define settle_spring portable_spring
#define settle_spring_init portable_spring_init
#define settle_spring_tune portable_spring_tune
#define settle_spring_set_target portable_spring_set_target
#define settle_spring_set_target_velocity portable_spring_set_target_velocity
#define settle_spring_place portable_spring_place
#define settle_spring_step portable_spring_step
#define settle_spring_follow portable_spring_follow
#define settle_spring_at_rest portable_spring_at_rest
#define settle_spring_kick portable_spring_kick
#define settle_chase portable_chase
#define settle_chase_init portable_chase_init
#define settle_chase_tune portable_chase_tune
#define settle_chase_set_target portable_chase_set_target
#define settle_chase_set_target_velocity portable_chase_set_target_velocity
#define settle_chase_place portable_chase_place
#define settle_chase_step portable_chase_step
#define settle_chase_follow portable_chase_follow
#define settle_chase_at_rest portable_chase_at_rest
#define settle_chase_aim portable_chase_aim
#define settle_wobble portable_wobble
#define settle_wobble_init portable_wobble_init
#define settle_wobble_tune portable_wobble_tune
#define settle_wobble_hit portable_wobble_hit
#define settle_wobble_place portable_wobble_place
#define settle_wobble_step portable_wobble_step

/* The calls that all three followers have. */
#define FOLLOWER(name)                                                                             \
    struct portable_##name;                                                                        \
    bool portable_##name##_init(struct portable_##name *, const settle_##name##_def *def);         \
    bool portable_##name##_tune(struct portable_##name *, const settle_##name##_def *def);         \
    bool portable_##name##_set_target(struct portable_##name *, const double *to);                 \
    bool portable_##name##_set_target_velocity(struct portable_##name *, const double *velocity);  \
    bool portable_##name##_step(struct portable_##name *, double dt);                              \
    bool portable_##name##_follow(struct portable_##name *, const double *to, double dt);          \
    bool portable_##name##_at_rest(const struct portable_##name *, double tolerance)

FOLLOWER(decay);
bool settle_decay_place(struct settle_decay *decay, const double *x);

FOLLOWER(spring);
bool settle_spring_place(struct settle_spring *spring, const double *x, const double *v);
bool settle_spring_kick(struct settle_spring *spring, const double *added_velocity);
bool spring_follow_number(struct settle_spring *spring, double to, double dt);
void spring_overwrite(struct settle_spring *spring, const double *x, const double *v);

FOLLOWER(chase);
bool settle_chase_place(struct settle_chase *chase, const double *x, const double *v);
bool settle_chase_aim(struct settle_chase *chase, const double *to, const double *to_velocity);

struct settle_wobble;
bool settle_wobble_init(struct settle_wobble *wobble, const settle_wobble_def *def);
bool settle_wobble_tune(struct settle_wobble *wobble, const settle_wobble_def *def);
bool settle_wobble_hit(struct settle_wobble *wobble, double size);
bool settle_wobble_place(struct settle_wobble *wobble, double x, double velocity);
bool settle_wobble_step(struct settle_wobble *wobble, double dt);

bool is_vector(const double *vector, int dimensions);
double approach(double from, double to, double share);
double mean_rise(double risen, double z);
double log1p(double x);
double exp2(double x);
double sine_of_turns(double turns);

#endif
