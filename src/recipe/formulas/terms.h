/* The ways to give one motion in numbers, and the formulas between them.
 *
 * The page of `settle play` runs this folder too, translated to JavaScript. So it keeps to the C
 * that can be translated (src/README.md), and its names must differ from those in motion/. */
#pragma once

/* A term is one way to give a quantity, such as a spring's speed by its frequency. One that is not
 * given is NaN. Terms that a definition in settle.h has as members bear the same names. */
typedef struct Terms {
    /* A spring. */
    double omega, damping_ratio;
    double smooth_time, frequency, response, stiffness, mass, damping, bounce;
    double critical_smooth_time, holden_halflife, origami_tension, origami_friction;
    double motion_visual_duration, motion_duration, motion_bounce, preset;
    /* A decay. `interp_speed` is the k of x += (to - x) * k * dt. */
    double rate, half_life, factor, lerp, ref_fps, interp_speed, cinemachine_damping;
    /* A jump, and a move. `speed` is the first's at take-off, and the second's at full stick. */
    double speed, height, apex_time, fall_time, gravity, fall_gravity;
    double start_time, stop_time, turn_time, acceleration, deceleration, turn_acceleration;
    /* An ease. `curve` is an index into its names. */
    double curve, family, mode, bezier[4];
} Terms;

/* Motion's springs have a damping ratio from this to its inverse. */
#define MOTION_LEAST_RATIO 0.05

/* A `resolve` finds the terms of the library's definition from whichever were given. A `spell`
 * then finds all the others from those. */
void resolve_spring(Terms *t);
void spell_spring(Terms *t);
void resolve_decay(Terms *t);
void spell_decay(Terms *t);
void resolve_jump(Terms *t);
void spell_jump(Terms *t);
void resolve_move(Terms *t);
void spell_move(Terms *t);
void resolve_ease(Terms *t);
void spell_ease(Terms *t);

/* Between the two, this has a decay's per-frame terms spelled for another frame rate. */
void choose_frame_rate(Terms *t, double fps);
