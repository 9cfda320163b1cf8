#include "recipe/follower.h"

enum { HEIGHT, SWAY, FULL_SPEED, HALF_LIFE, SPEED, GROUNDED, STRIDE };
enum { X, Y, WEIGHT, STEPS, FOOTFALLS };

/* These two keep the count of steps whole and exact for the longest run. */
static const Quantity speed = {UNIT_PLAIN, "units/s", 0, 1e6, 0};
static const Quantity step_length = {UNIT_PLAIN, "", 1e-3, 1e9, 0};

static const Field fields[] = {
    [HEIGHT] = {"height", &quantity_amount, "0.04", "how far the head dips and lifts",
                FITTED(0.001, 50)},
    [SWAY] = {"sway", &quantity_amount, "0.025", "how far it sways to each side",
              FITTED(0.001, 50)},
    [FULL_SPEED] = {"full-speed", &quantity_speed, "3", "the speed at which it is at full size",
                    TYPICAL(0.1, 1000)},
    [HALF_LIFE] = {"half-life", &quantity_time, "0.1", "how quickly it fades in and out",
                   TYPICAL(0.005, 20)},
    [SPEED] = {"speed", &speed, "0", "the speed over the ground", LEVEL},
    [GROUNDED] = {"grounded", &quantity_flag, "1", "0 in the air", LEVEL},
    [STRIDE] = {"stride", &step_length, "1.4", "the distance of one step; shorten it to crouch",
                LEVEL},
};

static const Column columns[] = {
    NUMBER_COLUMN("x", COLUMN_MAIN, "head offset"),
    NUMBER_COLUMN("y", COLUMN_MAIN, "head offset"),
    NUMBER_COLUMN("weight", 0, "weight"),
    NUMBER_COLUMN("steps", COLUMN_RUNNING, "steps"),
    NUMBER_COLUMN("footfalls", COLUMN_RUNNING | COLUMN_WHOLE, "steps"),
};

EXACT_STEPPER(bob)
PARAMETERS(bob, number(settings, HEIGHT), number(settings, SWAY), number(settings, FULL_SPEED),
           number(settings, HALF_LIFE))

static bool take(State *state, size_t input, const double *value) {
    if (input == GROUNDED) {
        settle_bob_set_grounded(&state->bob, *value != 0);
        return true;
    }
    return (input == SPEED ? settle_bob_set_speed : settle_bob_set_stride)(&state->bob, *value);
}

COLUMN_VALUES(bob, bob->x, bob->y, bob->weight, bob->steps, (double)bob->footfalls)

static void trend(const State *state, Trend *trend) {
    const settle_bob *bob = &state->bob;
    double growth = SETTLE_LN2 / bob->def.half_life * (bob->goal - bob->weight);
    double phase = SETTLE_PI * fmod(bob->steps, 2);
    double swing = bob->weight * SETTLE_PI * bob->cadence;
    trend->slope[X] = bob->def.sway * (growth * sin(phase) + swing * cos(phase));
    trend->slope[Y] = bob->def.height * (2 * swing * sin(2 * phase) - growth * cos(2 * phase));
    trend->slope[WEIGHT] = growth;
    trend->slope[STEPS] = bob->cadence;
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_bob *bob = &state->bob;
    bool walking = bob->cadence > 0;
    read(state, outlook->rest);
    outlook->rest[X] = walking && bob->def.sway > 0 ? NAN : 0;
    outlook->rest[Y] = walking && bob->def.height > 0 ? NAN : 0;
    outlook->rest[WEIGHT] = bob->goal;
    if (walking) {
        double faded = bob->steps + bob->cadence * HALF_LIVES_TO_VANISH * bob->def.half_life;
        outlook->rest[STEPS] = outlook->rest[FOOTFALLS] = NAN;
        outlook->period = 2 / bob->cadence;
        outlook->wait = (2 * ceil(faded / 2) - bob->steps) / bob->cadence;
    }
}

static double stride(const State *state) {
    const settle_bob *bob = &state->bob;
    double fading = fading_stride(SETTLE_LN2 / bob->def.half_life, bob->clock.seconds);
    return bob->cadence > 0 ? fmin(fading, 1 / (16 * bob->cadence)) : fading;
}

const Recipe recipe_bob = {
    RECIPE_PARTS(bob),
    .summary = "head bob, tied to the ground covered",
    .description =
        "Bobs and sways a first-person camera in step with the feet. Starting, stopping, "
        "crouching and jumping never make it jump.",
    .example = "bob speed=3 --at 2:stride=0.8 --at 4:speed=0",
    .demo = "0.2:speed=3 2:grounded=0 2.6:grounded=1 4:speed=1.8 4:stride=0.7",
    .stride = stride,
};
