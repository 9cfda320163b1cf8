#include "recipe/follower.h"

enum { HALF_LIFE, MIN_SPEED, FROM, ADD, TO };
enum { VALUE, SHOWN, TOTAL, DONE };

static const Field fields[] = {
    [HALF_LIFE] = {"half-life", &quantity_time, "0.15", "time to cover half of the gap",
                   FITTED(0.005, 20)},
    [MIN_SPEED] = {"min-speed", &quantity_speed, "30", "it never rolls slower than this",
                   TYPICAL(0.1, 10000)},
    [FROM] = {"from", &quantity_whole, "0", "the first total", START},
    [ADD] = {"add", &quantity_whole, NULL, "adds to the total; may be negative", IMPULSE},
    [TO] = {"to", &quantity_whole, NULL, "sets the total; starts at from", LEVEL,
            .member = "set_total"},
};

static const Column columns[] = {
    NUMBER_COLUMN("value", COLUMN_MAIN, "count", "from", "to"),
    NUMBER_COLUMN("shown", COLUMN_WHOLE, "count"),
    NUMBER_COLUMN("total", COLUMN_WHOLE, "count"),
    NUMBER_COLUMN("done", COLUMN_WHOLE, "done"),
};

EXACT_STEPPER(counter)
PARAMETERS(counter, number(settings, HALF_LIFE), number(settings, MIN_SPEED),
           (int64_t)number(settings, FROM))

static bool take(State *state, size_t input, const double *value) {
    return (input == ADD ? settle_counter_add : settle_counter_set_total)(&state->counter,
                                                                          (int64_t)*value);
}

COLUMN_VALUES(counter, counter->value, (double)counter->shown, (double)counter->total,
              counter->done)

static void trend(const State *state, Trend *trend) {
    const settle_counter *counter = &state->counter;
    double speed = fmax(counter->rate * fabs(counter->gap), counter->min_speed);
    trend->slope[VALUE] = counter->done ? 0 : copysign(speed, counter->gap);
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[VALUE] = outlook->rest[SHOWN] = outlook->rest[TOTAL] =
        (double)state->counter.total;
    outlook->rest[DONE] = 1;
}

static double stride(const State *state) {
    const settle_counter *counter = &state->counter;
    return counter->done ? INFINITY : fading_stride(counter->rate, counter->clock.seconds);
}

static double next_corner(const State *state, double horizon UNUSED) {
    return state->counter.done ? INFINITY
                               : state->counter.landing_time - state->counter.clock.seconds;
}

const Recipe recipe_counter = {
    RECIPE_PARTS(counter),
    .summary = "roll a number to its total, and land",
    .description =
        "Rolls a score or a purse toward its total: fast while far off, never slower than "
        "a minimum speed, and ending exactly on it. A second pickup carries on from what is shown.",
    .example = "counter from=100 --at 0.1:add=250 --at 0.5:add=1000",
    .demo = "0.1:add=25 0.4:add=60 1.4:add=-40",
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
};
