/* settle: motion that is the same at any frame rate. The manual is settle(3).
 *
 * Each kind of motion has a definition, which holds its parameters, and a state that you step:
 *
 *     settle_spring_def def = settle_spring_defaults();
 *     def.damping_ratio = 0.5;
 *     settle_spring spring;
 *     settle_spring_init(&spring, &def);
 *     settle_spring_follow(&spring, &player_x, dt);     // Every frame. Then read spring.x[0].
 *
 * `step` advances a state by dt seconds. Call it every frame, and call inputs such as `set_target`
 * or `hit` when things happen. An input that is set keeps its value until you set it again.
 *
 * `follow` replaces `step` when the target moves every frame. It assumes that the target went to
 * `to` in a straight line during dt, and leaves it at rest there. `set_target` makes the target
 * jump instead, and `set_target_velocity` keeps it moving steadily, in units/s.
 *
 * `tune` changes the parameters during the motion. The position, velocity, target and inputs carry
 * over, clamped to any new limit. It ignores the definition's start values and dimensions, and does
 * nothing if nothing has changed, so you may call it every frame.
 *
 * `place` teleports to a position x, with a velocity v if it takes one. A follower's target stays
 * behind, so for a camera cut call `set_target` and then `place`. `at_rest` is true when the target
 * is still and the follower will stay within `tolerance` of it, so that you can stop updating.
 *
 * States are plain data: you own them, and they copy by assignment. Read the fields above
 * "private", and change them only through the functions. Nothing allocates, prints or is global.
 * An init, tune, place, step or input that returns false has refused, and left the state as it was.
 *
 * Times are in seconds (s). Positions are in "units", which are whatever your game uses, such as
 * metres, pixels or degrees. A vector argument has as many numbers as the state has dimensions. */
#ifndef SETTLE_H
#define SETTLE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SETTLE_VERSION "1.2.0"

#define SETTLE_MAX_DT 1e12    /* A step longer than this many seconds is refused. */
#define SETTLE_MAX_VALUE 1e30 /* A number of a greater magnitude is refused. */
#define SETTLE_INSTANT 1e-9   /* An event that is due within this many seconds happens now. */
#ifndef SETTLE_MAX_WORK
#define SETTLE_MAX_WORK 1e7 /* A step that needs more integrator steps than this is refused. */
#endif

/* Private: the time since the last input, and the part of it that rounding would lose. */
typedef struct settle_clock {
    double seconds, residue;
} settle_clock;

/* The point that a decay, spring or chase follows. It may itself move in a straight line. */
typedef struct settle_target {
    double at[3], velocity[3]; /* Where it is now, and its velocity in units/s. */
    /* private */
    double origin[3], turns[3];
} settle_target;

/* Private: the numerical integrator that the chase, magnet and pendulum use. */
typedef struct settle_flow {
    double y[6], next[6];
    double start, end, step, work;
    bool ends_at_event;
} settle_flow;

/* ---- Conversions from a designer's terms to the fields of a definition ---- */

double settle_omega_from_smooth_time(double smooth_time); /* 2 / smooth_time, as in Unity. */
double settle_omega_from_frequency(double frequency);     /* 2 pi frequency, which is in Hz. */
double settle_rate_from_half_life(double half_life);      /* ln 2 / half_life; 0 arrives at once. */
/* A bounce of 0 does not overshoot, 1 oscillates for ever, and between -1 and 0 is overdamped. */
double settle_damping_ratio_from_bounce(double bounce);

/* ---- decay: a lerp toward a target that suits any frame rate. x' = rate (target - x) ---- */

typedef struct settle_decay_def {
    int dimensions; /* The number of axes, from 1 to 3. */
    double rate;    /* In 1/s: ln 2 / half-life. 0 never moves, and INFINITY arrives at once. */
    double wrap;    /* An angle's period, such as 360, to turn the short way; 0 for none. */
    double from[3]; /* The starting position, which is also the first target. */
} settle_decay_def;

typedef struct settle_decay {
    double x[3]; /* The current position. */
    settle_target target;
    /* private */
    int dimensions;
    double rate, wrap, x0[3];
    settle_clock clock;
} settle_decay;

settle_decay_def settle_decay_defaults(void);
bool settle_decay_init(settle_decay *decay, const settle_decay_def *def);
bool settle_decay_tune(settle_decay *decay, const settle_decay_def *def);
bool settle_decay_set_target(settle_decay *decay, const double *to);
bool settle_decay_set_target_velocity(settle_decay *decay, const double *velocity);
bool settle_decay_place(settle_decay *decay, const double *x);
bool settle_decay_step(settle_decay *decay, double dt);
bool settle_decay_follow(settle_decay *decay, const double *to, double dt);
bool settle_decay_at_rest(const settle_decay *decay, double tolerance);

/* ---- spring: a damped spring. x'' = omega^2 (target - x) - 2 damping_ratio omega x' ---- */

typedef struct settle_spring_def {
    int dimensions;       /* The number of axes, from 1 to 3. */
    double omega;         /* The undamped frequency in rad/s. Higher is stiffer. */
    double damping_ratio; /* 0 oscillates for ever, and 1 is the quickest with no overshoot. */
    double wrap;          /* An angle's period, such as 360, to turn the short way; 0 for none. */
    double from[3], velocity[3]; /* The starting position (and target), and velocity in units/s. */
} settle_spring_def;

/* Private: constants that are computed once from a spring's parameters. */
typedef struct settle_oscillator {
    double omega, zeta, slow_rate, root_gap;
    double over_gap, frequency, lag, early_end; /* These save each step from dividing. */
} settle_oscillator;

typedef struct settle_spring {
    double x[3], v[3]; /* The current position, and the velocity in units/s. */
    settle_target target;
    /* private */
    int dimensions;
    bool restart_due;
    double wrap;
    settle_oscillator oscillator;
    double x0[3], v0[3];
    settle_clock clock;
} settle_spring;

settle_spring_def settle_spring_defaults(void);
bool settle_spring_init(settle_spring *spring, const settle_spring_def *def);
bool settle_spring_tune(settle_spring *spring, const settle_spring_def *def);
bool settle_spring_set_target(settle_spring *spring, const double *to);
bool settle_spring_set_target_velocity(settle_spring *spring, const double *velocity);
bool settle_spring_kick(settle_spring *spring, const double *added_velocity);
bool settle_spring_place(settle_spring *spring, const double *x, const double *v);
bool settle_spring_step(settle_spring *spring, double dt);
bool settle_spring_follow(settle_spring *spring, const double *to, double dt);
bool settle_spring_at_rest(const settle_spring *spring, double tolerance);

/* ---- camera: an eye and a look-at point, each on a critically damped 3-D spring ---- */

typedef struct settle_camera_def {
    double eye_smooth_time, look_smooth_time; /* How far each lags a moving target, in s. */
    double eye_from[3], look_from[3];         /* Where the eye and the look-at point start. */
} settle_camera_def;

typedef struct settle_camera {
    settle_spring eye, look; /* Read them and give them targets with the spring's functions. */
} settle_camera;

settle_camera_def settle_camera_defaults(void);
bool settle_camera_init(settle_camera *camera, const settle_camera_def *def);
bool settle_camera_tune(settle_camera *camera, const settle_camera_def *def);
/* Teleports the eye and the look-at point, and sets their velocities to zero. */
bool settle_camera_place(settle_camera *camera, const double *eye, const double *look);
bool settle_camera_step(settle_camera *camera, double dt);
bool settle_camera_at_rest(const settle_camera *camera, double tolerance);

/* ---- chase: a critically damped follower with a speed limit ---- */

typedef struct settle_chase_def {
    int dimensions;              /* The number of axes, from 1 to 3. */
    double smooth_time;          /* How far it lags a moving target while below the limit, in s. */
    double max_speed;            /* The speed limit in any direction, in units/s. */
    double from[3], velocity[3]; /* The starting position, and a velocity within max_speed. */
    double wrap; /* An angle's period, such as 360, to turn the short way; 0 for none. */
} settle_chase_def;

typedef struct settle_chase {
    double x[3], v[3]; /* The current position, and the velocity in units/s. */
    settle_target target;
    /* private */
    int dimensions, phase;
    bool aimed;
    settle_oscillator oscillator;
    double max_speed, wrap, phase_start, phase_end, x0[3], v0[3], gap0[3];
    settle_clock clock;
    settle_flow flow;
} settle_chase;

settle_chase_def settle_chase_defaults(void);
bool settle_chase_init(settle_chase *chase, const settle_chase_def *def);
bool settle_chase_tune(settle_chase *chase, const settle_chase_def *def);
/* A chase sheds any speed that would carry it past a resting target. The two setters leave that
 * braking to the next step, while `aim` sets the target and its velocity and brakes at once. */
bool settle_chase_set_target(settle_chase *chase, const double *to);
bool settle_chase_set_target_velocity(settle_chase *chase, const double *velocity);
bool settle_chase_aim(settle_chase *chase, const double *to, const double *to_velocity);
bool settle_chase_place(settle_chase *chase, const double *x, const double *v);
bool settle_chase_step(settle_chase *chase, double dt);
bool settle_chase_follow(settle_chase *chase, const double *to, double dt);
bool settle_chase_at_rest(const settle_chase *chase, double tolerance);

/* ---- magnet: a cursor that is pulled gently toward one button ---- */

typedef struct settle_magnet_def {
    const double *buttons; /* x, y pairs. They are not copied, so they must outlive the state. */
    int button_count;      /* The number of pairs, at least 1. */
    double radius;         /* The pull reaches this far from the chosen button. */
    double pull;           /* The strongest pull, as a fraction of `speed`, from 0 to below 1. */
    double hysteresis;     /* A button takes over when nearer by this fraction, above 0, below 1. */
    double speed;          /* The cursor's speed at full stick, in units/s. */
    double from[2];        /* Where the cursor starts. */
} settle_magnet_def;

typedef struct settle_magnet {
    double x[2]; /* The cursor's position. */
    int button;  /* The index of the chosen button, counted from 0. */
    double grip; /* This is 1 on that button, and falls to 0 at the radius. */
    /* private */
    settle_magnet_def def;
    double stick[2], chosen_at, buttons_checksum;
    bool asleep;
    settle_clock clock;
    settle_flow flow;
} settle_magnet;

settle_magnet_def settle_magnet_defaults(void);
bool settle_magnet_init(settle_magnet *magnet, const settle_magnet_def *def);
bool settle_magnet_tune(settle_magnet *magnet, const settle_magnet_def *def);
/* The stick is an x, y pair, clamped to length 1. Placing the cursor picks the nearest button. */
bool settle_magnet_set_stick(settle_magnet *magnet, const double *stick);
bool settle_magnet_place(settle_magnet *magnet, const double *x);
bool settle_magnet_step(settle_magnet *magnet, double dt);

/* ---- glide: a fall under gravity and drag, with a glider that opens. Down is positive ---- */

typedef struct settle_glide_def {
    double gravity;                 /* The acceleration without drag, in units/s^2. */
    double terminal, open_terminal; /* The steady speeds when closed and when open, in units/s. */
    bool linear_drag;               /* Drag grows with speed if true, or else with its square. */
    double velocity;                /* The starting velocity in units/s. Negative is upward. */
} settle_glide_def;

typedef struct settle_glide {
    double distance, velocity; /* How far it has fallen, and its velocity in units/s. */
    /* private */
    settle_glide_def def;
    double terminal, distance0, velocity0, apex_time, apex_distance;
    bool open;
    settle_clock clock;
} settle_glide;

settle_glide_def settle_glide_defaults(void);
bool settle_glide_init(settle_glide *glide, const settle_glide_def *def);
bool settle_glide_tune(settle_glide *glide, const settle_glide_def *def);
void settle_glide_set_open(settle_glide *glide, bool open); /* The glider starts closed. */
bool settle_glide_place(settle_glide *glide, double distance, double velocity);
bool settle_glide_step(settle_glide *glide, double dt);

/* ---- counter: a score that rolls to its total and lands on it. Totals are within +-2^53 ---- */

typedef struct settle_counter_def {
    double half_life; /* The time to cover half of the gap to the total, in s. */
    double min_speed; /* It never rolls slower than this many counts a second. */
    int64_t from;     /* The starting total. */
} settle_counter_def;

typedef struct settle_counter {
    double value;         /* The rolling number, with its fraction. */
    int64_t shown, total; /* The whole number to display, and the one that it is rolling to. */
    bool done;            /* True once it has landed on the total. */
    /* private */
    double rate, min_speed, gap, gap0, crawl_time, landing_time;
    settle_clock clock;
} settle_counter;

settle_counter_def settle_counter_defaults(void);
bool settle_counter_init(settle_counter *counter, const settle_counter_def *def);
bool settle_counter_tune(settle_counter *counter, const settle_counter_def *def);
bool settle_counter_set_total(settle_counter *counter, int64_t total);
bool settle_counter_add(settle_counter *counter, int64_t amount); /* A negative amount subtracts. */
bool settle_counter_place(settle_counter *counter, int64_t shown); /* It rolls on from `shown`. */
bool settle_counter_step(settle_counter *counter, double dt);

/* ---- pendulum: swings at any angle, in radians from straight down and not wrapped ---- */

typedef struct settle_pendulum_def {
    double length, gravity; /* The length is in units, and gravity in units/s^2. */
    double damping_ratio;   /* From 0, which swings for ever, to 100. */
    double max_angle;       /* Kicks are weakened to swing no higher. Up to pi, or INFINITY. */
    bool small_angle;       /* If true, approximate sin(angle) by angle, which makes it a spring. */
    double from, velocity;  /* The starting angle, and angular velocity in rad/s. */
} settle_pendulum_def;

typedef struct settle_pendulum {
    double angle, velocity; /* The current angle, and angular velocity in rad/s. */
    /* private */
    settle_oscillator oscillator;
    double max_angle, scale, bottom;
    bool small_angle, linear;
    settle_clock clock;
    settle_flow flow;
} settle_pendulum;

settle_pendulum_def settle_pendulum_defaults(void);
bool settle_pendulum_init(settle_pendulum *pendulum, const settle_pendulum_def *def);
bool settle_pendulum_tune(settle_pendulum *pendulum, const settle_pendulum_def *def);
bool settle_pendulum_kick(settle_pendulum *pendulum, double added_velocity); /* In rad/s. */
bool settle_pendulum_place(settle_pendulum *pendulum, double angle, double velocity);
bool settle_pendulum_step(settle_pendulum *pendulum, double dt);

/* ---- bob: head bob, tied to the ground covered ---- */

typedef struct settle_bob_def {
    double height, sway; /* How far the head moves from centre, vertically and sideways. */
    double full_speed;   /* Below this walking speed, in units/s, the bob is smaller. */
    double half_life;    /* The time for the bob to fade halfway in or out, in s. */
} settle_bob_def;

typedef struct settle_bob {
    double x, y;          /* The sideways and upward offsets to add to the camera. */
    double weight, steps; /* The bob's strength from 0 to 1, and the steps walked so far. */
    int64_t footfalls;    /* The count of whole steps. Play a footstep when it rises. */
    /* private */
    settle_bob_def def;
    double speed, stride, cadence, goal, weight0, steps0;
    bool grounded;
    settle_clock clock;
} settle_bob;

settle_bob_def settle_bob_defaults(void);
bool settle_bob_init(settle_bob *bob, const settle_bob_def *def);
bool settle_bob_tune(settle_bob *bob, const settle_bob_def *def);
bool settle_bob_set_speed(settle_bob *bob, double speed);     /* The ground speed, in units/s. */
bool settle_bob_set_stride(settle_bob *bob, double stride);   /* A step's length; 1.4 at first. */
void settle_bob_set_grounded(settle_bob *bob, bool grounded); /* It fades out in the air. */
bool settle_bob_step(settle_bob *bob, double dt);

/* ---- healthbar: health drops at once, and a trailing bar, the chip, drains after it ---- */

typedef struct settle_healthbar_def {
    double max, from; /* Full health and starting health. When you change max, set from too. */
    double delay;     /* The chip waits this many seconds after each hit. */
    double max_delay; /* A run of hits holds it for at most this many seconds, at least delay. */
    double drain;     /* The chip then falls by this much health a second. */
} settle_healthbar_def;

typedef struct settle_healthbar {
    double health, chip; /* The lengths of the two bars. The chip is never below the health. */
    /* private */
    settle_healthbar_def def;
    double chip0, age0, wait;
    settle_clock clock;
} settle_healthbar;

settle_healthbar_def settle_healthbar_defaults(void);
bool settle_healthbar_init(settle_healthbar *bar, const settle_healthbar_def *def);
bool settle_healthbar_tune(settle_healthbar *bar, const settle_healthbar_def *def);
bool settle_healthbar_damage(settle_healthbar *bar, double amount); /* Health stops at 0. */
bool settle_healthbar_heal(settle_healthbar *bar, double amount);   /* Health stops at max. */
bool settle_healthbar_place(settle_healthbar *bar, double health);  /* Sets the chip too. */
bool settle_healthbar_step(settle_healthbar *bar, double dt);

/* ---- heartbeat: two bumps and a pause in each beat, stronger and faster as health drops ---- */

typedef struct settle_heartbeat_def {
    double threshold;  /* The pulse appears when health is below this. */
    double slow, fast; /* The tempos at the threshold and at no health, in beats a minute. */
    double width;      /* Each bump lasts this fraction of a beat. */
    double gap;        /* The second starts at this fraction, from width to 1 - width. */
    double second;     /* The height of the second bump, relative to the first. */
    double half_life;  /* The time to respond halfway to a change of health, in s. */
    double from;       /* The starting health, from 0 (none) to 1 (full). */
} settle_heartbeat_def;

typedef struct settle_heartbeat {
    double pulse; /* The strength of the effect to show now. The first bump peaks at up to 1. */
    double bpm, beats; /* The tempo in beats a minute, and the beats so far. */
    /* private */
    settle_heartbeat_def def;
    double health, level, goal, level0, beats0;
    settle_clock clock;
} settle_heartbeat;

settle_heartbeat_def settle_heartbeat_defaults(void);
bool settle_heartbeat_init(settle_heartbeat *heart, const settle_heartbeat_def *def);
bool settle_heartbeat_tune(settle_heartbeat *heart, const settle_heartbeat_def *def);
bool settle_heartbeat_set_health(settle_heartbeat *heart, double health); /* From 0 to 1. */
bool settle_heartbeat_step(settle_heartbeat *heart, double dt);

/* ---- swap: lower the old tool, change at the bottom, raise the new one ---- */

typedef struct settle_swap_def {
    double lower_time, raise_time; /* The seconds to lower an item fully, and to raise one. */
    int64_t from;                  /* The first item in hand. Items are any numbers you choose. */
} settle_swap_def;

typedef struct settle_swap {
    double lowered;      /* The hand's position, from 0 (up) to 1 (down). */
    int64_t item, swaps; /* The item in hand, and how many times it has changed. */
    bool ready;          /* True when the selected item is in hand and fully up. */
    /* private */
    settle_swap_def def;
    int64_t selected, item0, swaps0;
    double depth, depth0;
    settle_clock clock;
} settle_swap;

settle_swap_def settle_swap_defaults(void);
bool settle_swap_init(settle_swap *swap, const settle_swap_def *def);
bool settle_swap_tune(settle_swap *swap, const settle_swap_def *def);
void settle_swap_select(settle_swap *swap, int64_t item); /* The latest selection wins. */
void settle_swap_place(settle_swap *swap, int64_t item);  /* Makes the item ready at once. */
bool settle_swap_step(settle_swap *swap, double dt);

/* ---- hitstop: freezes the game on impact, within a budget. Step it by real, unscaled time ---- */

typedef struct settle_hitstop_def {
    double max_stop; /* One hit freezes the game for at most this many seconds. */
    double min_stop; /* A freeze shorter than this many seconds is not started. */
    double budget;   /* The reserve that pays for freezes holds this many seconds. */
    double refill;   /* The reserve regains this many seconds in each unfrozen second. */
    double slow;     /* The game's speed while frozen, from 0 to below 1. */
} settle_hitstop_def;

typedef struct settle_hitstop {
    double scale;              /* The game's speed now: `slow` while frozen, and otherwise 1. */
    double game_time, reserve; /* The game's clock, and the freeze left to spend, both in s. */
    /* private */
    settle_hitstop_def def;
    double left, left0, game_time0, reserve0;
    settle_clock clock;
} settle_hitstop;

settle_hitstop_def settle_hitstop_defaults(void);
bool settle_hitstop_init(settle_hitstop *stop, const settle_hitstop_def *def);
bool settle_hitstop_tune(settle_hitstop *stop, const settle_hitstop_def *def);
bool settle_hitstop_hit(settle_hitstop *stop, double pause); /* Asks to freeze for `pause` s. */
bool settle_hitstop_step(settle_hitstop *stop, double dt);

/* ---- wobble: a shake in which many hits add up, within a bound ---- */

typedef struct settle_wobble_def {
    double frequency;     /* The undamped frequency, in Hz. */
    double damping_ratio; /* 0 shakes for ever, and 1 returns with no overshoot. */
    double max;           /* x always stays between -max and max. */
} settle_wobble_def;

typedef struct settle_wobble {
    double x, velocity; /* The offset from rest, and its velocity in units/s. */
    /* private */
    double max, omega;
    settle_spring spring;
} settle_wobble;

settle_wobble_def settle_wobble_defaults(void);
bool settle_wobble_init(settle_wobble *wobble, const settle_wobble_def *def);
bool settle_wobble_tune(settle_wobble *wobble, const settle_wobble_def *def);
bool settle_wobble_hit(settle_wobble *wobble, double size); /* Adds a swing of about `size`. */
bool settle_wobble_place(settle_wobble *wobble, double x, double velocity); /* Limited by max. */
bool settle_wobble_step(settle_wobble *wobble, double dt);

/* ---- hold: a hold-to-use ring that fires once ---- */

typedef struct settle_hold_def {
    double fill_time, unwind_time; /* The seconds from empty to full, and from full to empty. */
} settle_hold_def;

typedef struct settle_hold {
    double progress; /* How full the ring is, from 0 to 1. It fires on reaching 1. */
    int64_t fired;   /* How many times it has fired. Act when this rises. */
    int64_t used;    /* The focus that it last fired on. */
    /* private */
    settle_hold_def def;
    int64_t focus;
    bool held, armed, full, just_pressed;
    double progress0;
    settle_clock clock;
} settle_hold;

settle_hold_def settle_hold_defaults(void);
bool settle_hold_init(settle_hold *hold, const settle_hold_def *def);
bool settle_hold_tune(settle_hold *hold, const settle_hold_def *def);
/* `held` says whether the key is down. `focus` is your number for what the player points at, or 0
 * for nothing, and starts at 1. Changing it empties the ring, which then needs a new press. */
void settle_hold_set_held(settle_hold *hold, bool held);
void settle_hold_set_focus(settle_hold *hold, int64_t focus);
bool settle_hold_step(settle_hold *hold, double dt);

/* ---- ease: the classic tweens, which reach a target in a fixed time ---- */

typedef enum settle_ease_family {
    SETTLE_EASE_QUAD,
    SETTLE_EASE_CUBIC,
    SETTLE_EASE_QUART,
    SETTLE_EASE_QUINT,
    SETTLE_EASE_SINE,
    SETTLE_EASE_EXPO,
    SETTLE_EASE_CIRC,
    SETTLE_EASE_BACK,
    SETTLE_EASE_ELASTIC,
    SETTLE_EASE_BOUNCE,
    /* The families from here on ignore the mode. */
    SETTLE_EASE_LINEAR,
    SETTLE_EASE_SMOOTHSTEP,
    SETTLE_EASE_SMOOTHERSTEP,
    SETTLE_EASE_BEZIER
} settle_ease_family;

typedef enum settle_ease_mode {
    SETTLE_EASE_IN,    /* The easing is at the start. */
    SETTLE_EASE_OUT,   /* The easing is at the end. */
    SETTLE_EASE_IN_OUT /* The easing is at both ends. */
} settle_ease_mode;

typedef struct settle_ease_def {
    double time, from; /* The seconds that a tween takes, and the starting value. */
    settle_ease_family family;
    settle_ease_mode mode;
    double bezier[4]; /* For SETTLE_EASE_BEZIER: x1, y1, x2, y2, as in CSS. */
    bool logarithmic; /* Ease the ratio, as a zoom should. Its values must then be above 0. */
} settle_ease_def;

typedef struct settle_ease {
    double x;  /* The current value. */
    bool done; /* True when no tween is under way. */
    /* private */
    settle_ease_def def, next; /* These define the tween under way and the one after it. */
    double to;
    settle_clock clock;
} settle_ease;

settle_ease_def settle_ease_defaults(void);
bool settle_ease_init(settle_ease *ease, const settle_ease_def *def);
bool settle_ease_tune(settle_ease *ease, const settle_ease_def *def); /* Affects the next tween. */
bool settle_ease_set_target(settle_ease *ease, double to); /* A new target starts a tween from x. */
bool settle_ease_place(settle_ease *ease, double x);       /* Jumps to x and ends the tween. */
bool settle_ease_step(settle_ease *ease, double dt);

/* ---- rotate: a spring for a rotation in 3-D, which never changes its mind about the way round
 * ---- */

/* A rotation is a quaternion x, y, z, w, of any length but 0. Angular velocities are about the
 * world's axes, in rad/s. */
typedef struct settle_rotate_def {
    double omega;         /* The undamped frequency in rad/s. Higher is stiffer. */
    double damping_ratio; /* 0 oscillates for ever, and 1 is the quickest with no overshoot. */
    double from[4];       /* The starting rotation, which is also the first target. */
    double velocity[3];   /* The starting angular velocity. */
} settle_rotate_def;

typedef struct settle_rotate {
    double q[4];  /* The current rotation. It has length 1, and its sign never flips. */
    double angle; /* How far it has yet to turn, in radians. It may lag by more than half a turn. */
    double v[3];  /* The angular velocity. */
    double target[4], target_velocity[3]; /* Where the target is now, and how it turns. */
    /* private */
    settle_oscillator oscillator;
    double offset[3], rate[3], offset0[3], rate0[3], target0[4];
    settle_clock clock;
} settle_rotate;

settle_rotate_def settle_rotate_defaults(void);
bool settle_rotate_init(settle_rotate *rotate, const settle_rotate_def *def);
bool settle_rotate_tune(settle_rotate *rotate, const settle_rotate_def *def);
bool settle_rotate_set_target(settle_rotate *rotate,
                              const double *to); /* It takes the short way. */
bool settle_rotate_set_target_velocity(settle_rotate *rotate, const double *velocity);
bool settle_rotate_kick(settle_rotate *rotate, const double *added_velocity);
bool settle_rotate_place(settle_rotate *rotate, const double *q, const double *v);
bool settle_rotate_step(settle_rotate *rotate, double dt);
bool settle_rotate_follow(settle_rotate *rotate, const double *to, double dt);
bool settle_rotate_at_rest(const settle_rotate *rotate, double tolerance); /* In radians. */

/* ---- shake: a screen shake that builds with hits and dies away ---- */

typedef struct settle_shake_def {
    double max_offset, max_roll; /* The most that x and y can be, in units, and roll, in radians. */
    double time;                 /* The seconds from full trauma to none. */
    double power;                /* From 1 to 8. The shake's size goes as trauma to this power. */
    double frequency;            /* Cells of noise a second. Keep it within half the frame rate. */
    double seed;                 /* A whole number from 0 to 1e6, which chooses the noise. */
} settle_shake_def;

typedef struct settle_shake {
    double x, y, roll; /* Add these to the camera when you draw. */
    double trauma;     /* From 0 to 1. At 0 the shake is over. */
    /* private */
    settle_shake_def def;
    double trauma0, phase, phase0;
    settle_clock clock, phase_clock;
} settle_shake;

settle_shake_def settle_shake_defaults(void);
bool settle_shake_init(settle_shake *shake, const settle_shake_def *def);
bool settle_shake_tune(settle_shake *shake, const settle_shake_def *def);
bool settle_shake_hit(settle_shake *shake, double trauma); /* Adds 0 or more. The sum stops at 1. */
bool settle_shake_step(settle_shake *shake, double dt);

/* ---- move: a character that speeds up and stops, in exact distances ---- */

typedef struct settle_move_def {
    int dimensions;              /* The number of axes, from 1 to 3. */
    double speed;                /* In units/s, at full stick. */
    double start_time;           /* The seconds from rest to full speed. */
    double stop_time;            /* The seconds from full speed to rest. */
    double from[3], velocity[3]; /* The starting position, and velocity in units/s. */
    double turn_time; /* Replaces stop_time while the stick opposes the motion; 0 for the same. */
} settle_move_def;

typedef struct settle_move {
    double x[3], v[3];      /* The current position, and velocity in units/s. */
    double displacement[3]; /* How far the last `slide` asked the body to move. */
    /* private */
    int dimensions;
    bool braking, turning;
    double speed, start_time, stop_time, turn_time;
    double stick[3], wall[3], goal[3], x0[3], v0[3], ramp_time;
    settle_clock clock;
} settle_move;

settle_move_def settle_move_defaults(void);
bool settle_move_init(settle_move *move, const settle_move_def *def);
bool settle_move_tune(settle_move *move, const settle_move_def *def);
/* The stick is shortened to length 1, which is full speed. It starts at 0. */
bool settle_move_set_stick(settle_move *move, const double *stick);
bool settle_move_place(settle_move *move, const double *x, const double *v);
bool settle_move_step(settle_move *move, double dt);
/* Replaces `step` where an engine moves the body. `wall` is the normal of the wall that the body
 * touched in its last move, or zeros. Then move the body by `displacement`. */
bool settle_move_slide(settle_move *move, const double *wall, double dt);

/* ---- jump: a platformer's jump, by its height and time. Up is positive ---- */

typedef struct settle_jump_def {
    double height, apex_time; /* How high a held jump goes, and the seconds that it takes. */
    double fall_time;         /* The seconds to fall that height; 0 for the same as apex_time. */
    double tap;       /* The share of the height that the shortest tap reaches: above 0, up to 1. */
    double max_fall;  /* The fastest fall, in units/s; 0 for 4 height / fall_time. */
    double coyote;    /* For this many seconds after leaving a ledge, a press still jumps. */
    double buffer;    /* For this many seconds, a press in the air waits for a landing. */
    double step_down; /* A ground that drops by no more than this carries the body with it. */
} settle_jump_def;

typedef struct settle_jump {
    double y, velocity; /* The height of the feet, which starts at 0, and its rate in units/s. */
    bool grounded;      /* True while it stands on the ground. */
    int64_t jumps;      /* How many times it has jumped. Play the sound when this rises. */
    /* private */
    settle_jump_def def;
    bool held, press_kept, off_ledge;
    double ground, rise_gravity, fall_gravity, y0, velocity0;
    double start, press_time, ledge_time;     /* These are readings of the clock. */
    double rise_span, gain_span, flight_span; /* The seconds rising, gaining speed, and in all. */
    double frame, sunk; /* The last `move`'s dt, and how far below y it sent the body. */
    settle_clock clock;
} settle_jump;

settle_jump_def settle_jump_defaults(void);
bool settle_jump_init(settle_jump *jump, const settle_jump_def *def);
bool settle_jump_tune(settle_jump *jump, const settle_jump_def *def);
/* `held` says whether the jump key is down. A press jumps, and a release cuts the rise short. */
void settle_jump_set_held(settle_jump *jump, bool held);
/* `ground` is the height of the floor under the body. One that is above y lifts the body to it. */
bool settle_jump_set_ground(settle_jump *jump, double ground);
/* Use this for a ceiling or a spring pad too. It never goes below the ground, so set that first. */
bool settle_jump_place(settle_jump *jump, double y, double velocity);
bool settle_jump_step(settle_jump *jump, double dt);
/* Replaces `set_ground` and `step` where an engine moves the body. Say what the body touched in its
 * last move, and move it up by the result. On the floor that is a little below 0, to keep contact.
 * `y` is then the height above the last floor. A dt that `step` would refuse gives 0. */
double settle_jump_move(settle_jump *jump, bool on_floor, bool on_ceiling, double dt);

/* ---- fling: a list that is dragged, thrown, and bounces at its ends ---- */

typedef struct settle_fling_def {
    double rate;           /* The friction, in 1/s. A throw coasts velocity / rate units. */
    double min, max;       /* The edges, which may be equal; -INFINITY and INFINITY for none. */
    double smooth_time;    /* In seconds, for the critically damped spring beyond an edge. */
    double stretch;        /* The furthest that a drag can pull it beyond an edge, in units. */
    double snap;           /* The size of a page, for a throw to rest on; 0 for none. */
    double from, velocity; /* The starting position, and a throw from there in units/s. */
} settle_fling_def;

typedef struct settle_fling {
    double x, velocity; /* The scroll position, and its velocity in units/s. */
    bool held;          /* True from a drag until the next throw. */
    /* private */
    bool springing;
    double rate, min, max, omega, stretch, snap;
    double finger, band, x0, v0, goal, began, lasts;
    settle_clock clock;
} settle_fling;

settle_fling_def settle_fling_defaults(void);
bool settle_fling_init(settle_fling *fling, const settle_fling_def *def);
bool settle_fling_tune(settle_fling *fling, const settle_fling_def *def);
/* `drag` takes hold and moves the finger by `distance`, which is 0 for a touch. `throw` lets go at
 * the finger's velocity, which may be 0. `place` throws a free list; a held one stays held. */
bool settle_fling_drag(settle_fling *fling, double distance);
bool settle_fling_throw(settle_fling *fling, double velocity);
bool settle_fling_place(settle_fling *fling, double x, double v);
bool settle_fling_step(settle_fling *fling, double dt);

/* ---- leash: a camera with a dead zone, look-ahead and a hard limit, each for its own axis ---- */

typedef struct settle_leash_def {
    int dimensions;       /* The number of axes, from 1 to 3. */
    double half_life[3];  /* The time to cover half of the way to the dead zone; may be 0. */
    double dead_zone[3];  /* How far the target may stray to either side unfollowed; may be 0. */
    double look_ahead[3]; /* It aims where the target will be after this many seconds; may be 0. */
    double max_gap[3];    /* The farthest that it may ever be from the target; 0 for no limit. */
    double from[3];       /* The starting position, which is also the first target. */
} settle_leash_def;

typedef struct settle_leash {
    double x[3]; /* The current position. */
    settle_target target;
    /* private */
    int dimensions;
    double rate[3], dead_zone[3], look_ahead[3], max_gap[3];
    double x0[3], lead[3], aim0[3], side[3], enters[3], leaves[3];
    double pace[3], pace_weight; /* The fading sums that average the target's velocity. */
    settle_clock clock;
} settle_leash;

settle_leash_def settle_leash_defaults(void);
bool settle_leash_init(settle_leash *leash, const settle_leash_def *def);
/* `tune`, `set_target` and `place` all drag it to within max_gap of the target at once. */
bool settle_leash_tune(settle_leash *leash, const settle_leash_def *def);
bool settle_leash_set_target(settle_leash *leash, const double *to);
bool settle_leash_set_target_velocity(settle_leash *leash, const double *velocity);
bool settle_leash_place(settle_leash *leash, const double *x);
bool settle_leash_step(settle_leash *leash, double dt);
/* It looks ahead by the target's mean velocity over about the last 50 ms, so that whole pixels or a
 * physics step do not jerk the aim. `set_target` and `step` start that mean afresh. */
bool settle_leash_follow(settle_leash *leash, const double *to, double dt);
/* True when the target is still, and is within `tolerance` of the dead zone or inside it. */
bool settle_leash_at_rest(const settle_leash *leash, double tolerance);

/* ---- zoom: a scale that changes at an even pace, since its logarithm is on a spring ---- */

typedef struct settle_zoom_def {
    double omega;         /* The undamped frequency in rad/s. Higher is stiffer. */
    double damping_ratio; /* 0 oscillates for ever, and 1 is the quickest with no overshoot. */
    double min, max;      /* The target stays between these; 0 and INFINITY for no limits. */
    double notch_factor;  /* One notch of the wheel multiplies the target by this. */
    double from;          /* The starting scale, above 0, which is also the first target. */
} settle_zoom_def;

typedef struct settle_zoom {
    double x, target; /* The current scale, and the one that it is heading for. */
    /* private */
    double min, max, notch_factor;
    settle_spring spring;
} settle_zoom;

settle_zoom_def settle_zoom_defaults(void);
bool settle_zoom_init(settle_zoom *zoom, const settle_zoom_def *def);
bool settle_zoom_tune(settle_zoom *zoom, const settle_zoom_def *def);
bool settle_zoom_set_target(settle_zoom *zoom, double to); /* A scale above 0. */
bool settle_zoom_notch(settle_zoom *zoom, double notches); /* May be negative, or a fraction. */
bool settle_zoom_place(settle_zoom *zoom, double x);       /* Jumps to x, with no velocity. */
bool settle_zoom_step(settle_zoom *zoom, double dt);
bool settle_zoom_follow(settle_zoom *zoom, double to, double dt);
bool settle_zoom_at_rest(const settle_zoom *zoom, double tolerance); /* 0.01 is within about 1%. */

/* ---- orbit: a third-person camera on a boom. y is up, and angles are in radians ---- */

typedef struct settle_orbit_def {
    double pivot_smooth_time;    /* How far the pivot lags a moving target, in s. */
    double turn_smooth_time;     /* The same for the yaw and the pitch. */
    double zoom_smooth_time;     /* The same for the length of the boom. */
    double min_pitch, max_pitch; /* The pitch's target stays between these. Above 0 looks down. */
    double pivot_from[3];        /* The point that it looks at first. */
    double yaw_from, pitch_from; /* The starting angles. With both 0, the eye is toward +z. */
    double distance_from;        /* The starting length of the boom, above 0. */
} settle_orbit_def;

typedef struct settle_orbit {
    double eye[3], look[3];      /* Put the camera at `eye`, and point it at `look`. */
    double yaw, pitch, distance; /* The boom's current angles and length. */
    double pivot_target[3];      /* Where `look` is heading. */
    /* private */
    double min_pitch, max_pitch, wanted_distance, room, zoom_omega;
    settle_spring pivot_spring, yaw_spring, pitch_spring, boom;
} settle_orbit;

settle_orbit_def settle_orbit_defaults(void);
bool settle_orbit_init(settle_orbit *orbit, const settle_orbit_def *def);
bool settle_orbit_tune(settle_orbit *orbit, const settle_orbit_def *def);
bool settle_orbit_set_pivot(settle_orbit *orbit, const double *to);
bool settle_orbit_set_pivot_velocity(settle_orbit *orbit, const double *velocity);
bool settle_orbit_set_yaw(settle_orbit *orbit, double to); /* It turns the short way. */
bool settle_orbit_set_yaw_velocity(settle_orbit *orbit, double velocity);
bool settle_orbit_set_pitch(settle_orbit *orbit, double to);
bool settle_orbit_set_distance(settle_orbit *orbit, double to);
/* `room` is how long the boom may be, from your ray cast, or INFINITY. The camera snaps in to it,
 * and eases out again when there is more. */
bool settle_orbit_set_room(settle_orbit *orbit, double room);
/* A camera cut: jumps to the targets that are set, with no velocity. */
void settle_orbit_cut(settle_orbit *orbit);
bool settle_orbit_step(settle_orbit *orbit, double dt);
bool settle_orbit_follow(settle_orbit *orbit, const double *pivot, double yaw, double pitch,
                         double dt);
/* True when the targets are still, and the eye will stay within about `tolerance` of its own. */
bool settle_orbit_at_rest(const settle_orbit *orbit, double tolerance);

/* ---- Springs and decays on your own arrays of floats, with no state of ours ---- */

/* Each element is one axis of one spring or decay. Its target went in a straight line from was[i]
 * to to[i] during dt, as in `follow`. `was` may be `to`, but x and v may overlap nothing else.
 * `_each` takes an omega or a rate for each element. Tunings are checked, and positions and
 * velocities are not. A call that returns false has changed nothing. */
bool settle_springs_follow(int count, float *x, float *v, const float *was, const float *to,
                           double omega, double damping_ratio, double dt);
bool settle_springs_follow_each(int count, float *x, float *v, const float *was, const float *to,
                                const float *omega, double damping_ratio, double dt);
bool settle_decays_follow(int count, float *x, const float *was, const float *to, double rate,
                          double dt);
bool settle_decays_follow_each(int count, float *x, const float *was, const float *to,
                               const float *rate, double dt);

/* One exact step, for a type of your own. With offset = x - was and move = to - was:
 *
 *     new x = to + x_offset * offset + x_velocity * v + x_move * move
 *     new v =      v_offset * offset + v_velocity * v + v_move * move */
typedef struct settle_spring_coefficients {
    double x_offset, x_velocity, x_move;
    double v_offset, v_velocity, v_move;
} settle_spring_coefficients;

typedef struct settle_decay_coefficients {
    double x_offset, x_move; /* As for a spring, with no v. */
} settle_decay_coefficients;

bool settle_spring_step_coefficients(settle_spring_coefficients *k, double omega,
                                     double damping_ratio, double dt);
bool settle_decay_step_coefficients(settle_decay_coefficients *k, double rate, double dt);

#ifdef __cplusplus
}
#endif

#endif
