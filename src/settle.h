/* settle: motion that is the same at any frame rate. The manual is settle(3).
 *
 * Every stepper is used the same way:
 *
 *     settle_spring_def def = settle_spring_defaults();
 *     def.damping_ratio = 0.5;
 *     settle_spring spring;
 *     settle_spring_init(&spring, &def);
 *     settle_spring_set_target(&spring, &to);     when something happens
 *     settle_spring_step(&spring, dt);            every frame; then read spring.x[0]
 *
 * States are plain data: you own them, and they copy by assignment. Read the fields above
 * "private", and change them only through the functions. Nothing allocates, prints or is global.
 *
 * A function that returns false has refused its arguments and left the state as it was.
 * Times are in seconds. A vector argument has as many numbers as the state has dimensions. */
#ifndef SETTLE_H
#define SETTLE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SETTLE_VERSION "1.0.0"

#define SETTLE_MAX_DT 1e12    /* the longest step */
#define SETTLE_MAX_VALUE 1e30 /* the largest size of any other argument */
#define SETTLE_INSTANT 1e-9   /* what is due within this time has happened */

/* Private: the time since the last input, summed without losing a bit. */
typedef struct settle_clock {
    double seconds, residue;
} settle_clock;

/* A point that is followed, and that may itself move in a straight line. */
typedef struct settle_target {
    double at[3], velocity[3];
    /* private */
    double origin[3], turns[3];
} settle_target;

/* ---- decay: x' = rate (target - x) ---- */

typedef struct settle_decay_def {
    int dimensions; /* 1 to 3 */
    double rate;    /* 1/s: ln 2 / half-life. 0 never moves; INFINITY arrives at once */
    double wrap;    /* the period of an angle, such as 360; 0 for none */
    double from[3];
} settle_decay_def;

typedef struct settle_decay {
    double x[3];
    settle_target target;
    /* private */
    int dimensions;
    double rate, wrap, x0[3];
    settle_clock clock;
} settle_decay;

settle_decay_def settle_decay_defaults(void);
bool settle_decay_init(settle_decay *decay, const settle_decay_def *def);
bool settle_decay_set_target(settle_decay *decay, const double *to);
bool settle_decay_set_target_velocity(settle_decay *decay, const double *velocity);
bool settle_decay_place(settle_decay *decay, const double *x);
bool settle_decay_step(settle_decay *decay, double dt);

/* ---- spring: x'' = omega^2 (target - x) - 2 damping_ratio omega x' ---- */

typedef struct settle_spring_def {
    int dimensions;       /* 1 to 3 */
    double omega;         /* rad/s: 2 / smooth-time, or 2 pi frequency */
    double damping_ratio; /* 0 rings for ever; 1 is the quickest with no overshoot */
    double wrap;          /* the period of an angle, such as 360; 0 for none */
    double from[3], velocity[3];
} settle_spring_def;

/* Private: a spring's constants. */
typedef struct settle_oscillator {
    double omega, zeta, slow_rate, root_gap;
} settle_oscillator;

typedef struct settle_spring {
    double x[3], v[3];
    settle_target target;
    /* private */
    int dimensions;
    settle_oscillator oscillator;
    double wrap, x0[3], v0[3];
    settle_clock clock;
} settle_spring;

settle_spring_def settle_spring_defaults(void);
bool settle_spring_init(settle_spring *spring, const settle_spring_def *def);
bool settle_spring_set_target(settle_spring *spring, const double *to);
bool settle_spring_set_target_velocity(settle_spring *spring, const double *velocity);
bool settle_spring_kick(settle_spring *spring, const double *added_velocity);
bool settle_spring_place(settle_spring *spring, const double *x, const double *v);
bool settle_spring_step(settle_spring *spring, double dt);

/* ---- camera: an eye and a look-at point, each on a critically damped 3-D spring ---- */

typedef struct settle_camera_def {
    double eye_smooth_time, look_smooth_time;
    double eye_from[3], look_from[3];
} settle_camera_def;

typedef struct settle_camera {
    settle_spring eye, look; /* aim and read them with the spring's functions */
} settle_camera;

settle_camera_def settle_camera_defaults(void);
bool settle_camera_init(settle_camera *camera, const settle_camera_def *def);
bool settle_camera_step(settle_camera *camera, double dt);

#ifdef __cplusplus
}
#endif

#endif
