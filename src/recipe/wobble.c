#include "recipe/follower.h"

enum { FREQUENCY, DAMPING_RATIO, MAX, HIT };

static const Field fields[] = {
    [FREQUENCY] = {"frequency", &quantity_frequency, "4", "swings a second, if it were undamped",
                   FITTED(0.05, 30)},
    [DAMPING_RATIO] = {"damping-ratio", &quantity_damping_ratio, "0.15", "0 oscillates for ever",
                       FITTED(0.03, 4)},
    [MAX] = {"max", &quantity_amount, "1", "it never swings wider", TYPICAL(0.01, 1000)},
    [HIT] = {"hit", &quantity_position, NULL, "adds a swing of about this size; may be negative",
             IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("x", COLUMN_MAIN, "offset"),
    NUMBER_COLUMN("velocity", COLUMN_VELOCITY, "velocity (1/s)"),
};

EXACT_STEPPER(wobble)
PARAMETERS(wobble, number(settings, FREQUENCY), number(settings, DAMPING_RATIO),
           number(settings, MAX))

ONE_INPUT(wobble, settle_wobble_hit)
COLUMN_VALUES(wobble, wobble->x, wobble->velocity)

static void trend(const State *state, Trend *trend) {
    trend->slope[0] = state->wobble.velocity;
    trend->slope[1] = spring_acceleration(&state->wobble.spring, 0);
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[0] = outlook->rest[1] = spring_rest(&state->wobble.spring, 0);
    outlook->period = spring_period(&state->wobble.spring);
}

static double stride(const State *state) {
    return spring_stride(&state->wobble.spring);
}

const Recipe recipe_wobble = {
    RECIPE_PARTS(wobble),
    .summary = "add up many hits, within a bound",
    .description = "Shakes a tree or a crate when it is struck. Each hit adds to the swing that is "
                   "under way, and no number of hits takes it past its limit.",
    .example = "wobble hit=0.5 --at 0.6:hit=-0.3",
    .demo = "0.1:hit=0.4 1..1.2/0.02:hit=0.8",
    .settles = true,
    .stride = stride,
};
