/* The definitions in this folder replace the library's in translations, so they bear its names.
 * This header renames them, so that a C compiler can check them, and a test can run them beside the
 * library. It is not translated. */
#ifndef SETTLE_MOTION_PORTABLE_RENAME_H
#define SETTLE_MOTION_PORTABLE_RENAME_H

#include "motion/target.h"
#include "motion/turn.h"

#define expm1 portable_expm1
#define log1p portable_log1p
#define exp2 portable_exp2
#define turn_by portable_turn_by
#define settle_spring portable_spring
#define settle_spring_init portable_spring_init
#define settle_spring_tune portable_spring_tune
#define settle_spring_set_target portable_spring_set_target
#define settle_spring_set_target_velocity portable_spring_set_target_velocity
#define settle_spring_kick portable_spring_kick
#define settle_spring_place portable_spring_place
#define settle_spring_step portable_spring_step
#define settle_spring_follow portable_spring_follow
#define settle_spring_at_rest portable_spring_at_rest
#define spring_omega portable_spring_omega
#define spring_zeta portable_spring_zeta
#define spring_overwrite portable_spring_overwrite

double expm1(double x);
double log1p(double x);
double exp2(double x);
settle_turn turn_by(double turns);

struct settle_spring;
bool settle_spring_init(struct settle_spring *spring, const settle_spring_def *def);
bool settle_spring_tune(struct settle_spring *spring, const settle_spring_def *def);
bool settle_spring_set_target(struct settle_spring *spring, const double *to);
bool settle_spring_set_target_velocity(struct settle_spring *spring, const double *velocity);
bool settle_spring_kick(struct settle_spring *spring, const double *added_velocity);
bool settle_spring_place(struct settle_spring *spring, const double *x, const double *v);
bool settle_spring_step(struct settle_spring *spring, double dt);
bool settle_spring_follow(struct settle_spring *spring, const double *to, double dt);
bool settle_spring_at_rest(const struct settle_spring *spring, double tolerance);
double spring_omega(const struct settle_spring *spring);
double spring_zeta(const struct settle_spring *spring);
void spring_overwrite(struct settle_spring *spring, const double *x, const double *v);

#endif
