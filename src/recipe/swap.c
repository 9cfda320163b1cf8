#include "recipe/descriptor.h"

enum { LOWER_TIME, RAISE_TIME, FROM, SELECT };
enum { LOWERED, ITEM, SWAPS, READY };

static const Field fields[] = {
    [LOWER_TIME] = {"lower-time", &quantity_time, "0.15", "from up to down", FITTED(0.02, 3)},
    [RAISE_TIME] = {"raise-time", &quantity_time, "0.25", "from down to up", FITTED(0.02, 3)},
    [FROM] = {"from", &quantity_whole, "1", "the first item", START},
    [SELECT] = {"select", &quantity_whole, NULL, "the item wanted; starts at from", LEVEL,
                .member = "select"},
};

static const Column columns[] = {
    NUMBER_COLUMN("lowered", COLUMN_MAIN, "lowered"),
    NUMBER_COLUMN("item", COLUMN_WHOLE, "item, swaps"),
    NUMBER_COLUMN("swaps", COLUMN_WHOLE, "item, swaps"),
    NUMBER_COLUMN("ready", COLUMN_WHOLE, "ready"),
};

EXACT_STEPPER(swap)
PARAMETERS(swap, number(settings, LOWER_TIME), number(settings, RAISE_TIME),
           (int64_t)number(settings, FROM))

static bool take(State *state, size_t input UNUSED, const double *value) {
    settle_swap_select(&state->swap, (int64_t)*value);
    return true;
}

COLUMN_VALUES(swap, swap->lowered, (double)swap->item, (double)swap->swaps, swap->ready)

static bool is_lowering(const settle_swap *swap) {
    return swap->selected != swap->item;
}

static void trend(const State *state, Trend *trend) {
    const settle_swap *swap = &state->swap;
    trend->slope[LOWERED] = 6 * swap->depth * (1 - swap->depth) /
                            (is_lowering(swap) ? swap->def.lower_time : -swap->def.raise_time);
}

static void outlook(const State *state, Outlook *outlook) {
    State late = *state;
    step(&late, late.swap.def.lower_time + late.swap.def.raise_time);
    read(&late, outlook->rest);
}

static double stride(const State *state) {
    const settle_swap *swap = &state->swap;
    return swap->ready ? INFINITY
                       : (is_lowering(swap) ? swap->def.lower_time : swap->def.raise_time) / 8;
}

static double next_corner(const State *state, double horizon UNUSED) {
    const settle_swap *swap = &state->swap;
    if (is_lowering(swap)) {
        return (1 - swap->depth) * swap->def.lower_time;
    }
    return swap->ready ? INFINITY : swap->depth * swap->def.raise_time;
}

const Recipe recipe_swap = {
    RECIPE_PARTS(swap),
    .summary = "lower a tool, change it at the bottom, and raise the new one",
    .description = "Changes the item in hand. Scrolling through five items makes one swap, not "
                   "five, and switching back turns the hand around where it is.",
    .example = "swap --at 0.1:select=2 --at 0.18:select=3",
    .demo = "0.1:select=2 0.15:select=3 0.2:select=4 0.75:select=5 0.85:select=4",
    .stride = stride,
    .next_corner = next_corner,
};
