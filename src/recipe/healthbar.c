#include "recipe/descriptor.h"

enum { MAX, FROM, DELAY, MAX_DELAY, DRAIN, DAMAGE, HEAL };

static const Field fields[] = {
    [MAX] = {"max", &quantity_length, "100", .help = "full health"},
    [FROM] = {"from", &quantity_amount, NULL, "the first health; max by default", START,
              .otherwise = "max"},
    [DELAY] = {"delay", &quantity_wait, "0.5", "how long a hit holds the chip", FITTED(0.02, 5)},
    [MAX_DELAY] = {"max-delay", &quantity_wait, "1.5", "the longest that a run of hits can hold it",
                   TYPICAL(0.1, 10)},
    [DRAIN] = {"drain", &quantity_speed, "60", "how fast the chip falls", FITTED(0.1, 10000)},
    [DAMAGE] = {"damage", &quantity_amount, NULL, "lowers health", IMPULSE},
    [HEAL] = {"heal", &quantity_amount, NULL, "raises health", IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("health", COLUMN_MAIN, "health"),
    NUMBER_COLUMN("chip", COLUMN_MAIN, "health"),
};

EXACT_STEPPER(healthbar)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_healthbar_def def = {number(settings, MAX), number(settings, FROM),
                                number(settings, DELAY), number(settings, MAX_DELAY),
                                number(settings, DRAIN)};
    if (def.from > def.max) {
        return FAIL(error, "from: got %g, expected at most max, which is %g", def.from, def.max);
    }
    if (def.delay > def.max_delay) {
        return FAIL(error, "max-delay is %g, expected at least delay, which is %g", def.max_delay,
                    def.delay);
    }
    definition->healthbar = def;
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    return (input == DAMAGE ? settle_healthbar_damage : settle_healthbar_heal)(&state->healthbar,
                                                                               *value);
}

COLUMN_VALUES(healthbar, healthbar->health, healthbar->chip)

static bool is_draining(const settle_healthbar *bar) {
    return bar->chip > bar->health && has_reached(bar->clock.seconds, bar->wait);
}

static void trend(const State *state, Trend *trend) {
    trend->slope[1] = is_draining(&state->healthbar) ? -state->healthbar.def.drain : 0;
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[0] = outlook->rest[1] = state->healthbar.health;
}

static double next_corner(const State *state, double horizon UNUSED) {
    const settle_healthbar *bar = &state->healthbar;
    if (is_draining(bar)) {
        return bar->wait + (bar->chip0 - bar->health) / bar->def.drain - bar->clock.seconds;
    }
    return bar->chip > bar->health ? bar->wait - bar->clock.seconds : INFINITY;
}

const Recipe recipe_healthbar = {
    RECIPE_PARTS(healthbar),
    .summary = "drop at once, with a chip that drains later",
    .description = "Shows damage at once, and leaves a pale chip that shows how big a combo was. "
                   "Each hit holds the chip, but endless hits cannot hold it for ever.",
    .example = "healthbar --at 0.1:damage=20 --at 0.4:damage=15 --at 0.7:heal=10",
    .demo = "0.2:damage=20 1.5..3.3/0.3:damage=9 4.2:heal=40",
    .next_corner = next_corner,
};
