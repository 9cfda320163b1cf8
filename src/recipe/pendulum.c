#include "recipe/follower.h"

enum { LENGTH, GRAVITY, DAMPING_RATIO, MAX_ANGLE, MODEL, FROM, VELOCITY, KICK };

static const char *models[] = {"full", "small-angle"};
static const Quantity damping_ratio = {UNIT_SHARE, "", 0, 100, 0};
static const Quantity max_angle = {UNIT_RADIANS, "rad", 0, SETTLE_PI, 0};

static const Field fields[] = {
    [LENGTH] = {"length", &quantity_length, "0.5", "from the pivot to the weight",
                FITTED(0.02, 30)},
    [GRAVITY] = {"gravity", &quantity_acceleration, "9.81", "in the units of the length",
                 TYPICAL(0.2, 250)},
    [DAMPING_RATIO] = {"damping-ratio", &damping_ratio, "0.05", "0 swings for ever",
                       FITTED(0.02, 2)},
    [MAX_ANGLE] = {"max-angle", &max_angle, NULL,
                   "kicks are weakened so that it swings no higher; up to 180deg",
                   TYPICAL(0.05, 3.1)},
    [MODEL] = {"model", NULL, "full", "small-angle approximates sin(angle) by the angle",
               CHOICE(models), .member = "small_angle"},
    [FROM] = {"from", &quantity_angle, "0", "the first angle", START},
    [VELOCITY] = {"velocity", &quantity_spin, "0", "how it turns at the start", START},
    [KICK] = {"kick", &quantity_spin, NULL, "adds to the velocity", IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("angle", COLUMN_MAIN, "angle (rad)", "from"),
    NUMBER_COLUMN("velocity", COLUMN_VELOCITY, "velocity (rad/s)"),
};

LIBRARY_STEPPER(pendulum)
PARAMETERS(pendulum, number(settings, LENGTH), number(settings, GRAVITY),
           number(settings, DAMPING_RATIO),
           has(settings, MAX_ANGLE) ? number(settings, MAX_ANGLE) : INFINITY,
           number(settings, MODEL) == 1, number(settings, FROM), number(settings, VELOCITY))

ONE_INPUT(pendulum, settle_pendulum_kick)

USUAL_STEP(pendulum, euler)

static const Method methods[] = {EXACT_METHOD, EULER_METHOD};

COLUMN_VALUES(pendulum, pendulum->angle, pendulum->velocity)

static void trend(const State *state, Trend *trend) {
    trend->slope[0] = state->pendulum.velocity;
    trend->slope[1] = pendulum_acceleration(&state->pendulum);
}

/* cos^2 of half the angle that it could reach; 0 or less if it could go over the top. */
static double headroom(const settle_pendulum *pendulum) {
    double height = cos(pendulum->angle / 2);
    double speed = pendulum->velocity / (2 * pendulum->oscillator.omega);
    return pendulum->small_angle ? 1 : height * height - speed * speed;
}

/* 4 K(sin(reach / 2)) / omega, by the arithmetic-geometric mean. */
static double period(const settle_pendulum *pendulum) {
    double a = 1;
    double b = sqrt(headroom(pendulum));
    for (int i = 0; i < 16; i++) {
        double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 2 * SETTLE_PI / (pendulum->oscillator.omega * a);
}

/* Once it can no longer go over the top, it comes to rest at the bottom of its present turn. */
static void outlook(const State *state, Outlook *outlook) {
    settle_pendulum late = state->pendulum;
    bool rests = late.oscillator.zeta > 0 || (late.angle == 0 && late.velocity == 0);
    if (!rests && headroom(&late) > 0) {
        outlook->period = period(&late);
    }
    double work_limit = late.flow.work + SETTLE_MAX_WORK / 10;
    while (rests && headroom(&late) <= 0) {
        double turn = 1 / fmax(late.oscillator.omega, fabs(late.velocity));
        rests = settle_pendulum_step(&late, 10 * turn) && late.flow.work < work_limit;
    }
    double turns = late.small_angle ? 0 : round(late.angle / (2 * SETTLE_PI));
    outlook->rest[0] = rests ? 2 * SETTLE_PI * turns : NAN;
    outlook->rest[1] = rests ? 0 : NAN;
    outlook->work = late.flow.work - state->pendulum.flow.work;
}

static double stride(const State *state) {
    const settle_pendulum *pendulum = &state->pendulum;
    const settle_oscillator *o = &pendulum->oscillator;
    double linear_stride = oscillator_stride(o, pendulum->clock.seconds -
                                                    (pendulum->linear ? pendulum->flow.start : 0));
    double turning = fmax(o->omega / fmax(1, 2 * o->zeta), fabs(pendulum->velocity));
    return pendulum->linear ? linear_stride : fmin(linear_stride, 2 * SETTLE_PI / 16 / turning);
}

static double work(const State *state) {
    return state->pendulum.flow.work;
}

const Recipe recipe_pendulum = {
    RECIPE_PARTS(pendulum),
    .summary = "a hanging thing that swings right at any angle",
    .description =
        "Swings a lantern or a sign. A wide swing is slower than a narrow one, and a very "
        "hard hit goes over the top, unless max-angle holds it back.",
    .example = "pendulum length=1 max-angle=80deg --at 0.1:kick=20",
    .demo = "0.2:kick=11",
    .settles = true,
    .stride = stride,
    .work = work,
};
