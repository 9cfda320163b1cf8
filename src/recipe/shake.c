#include "motion/shake.h"
#include "base/text.h"
#include "recipe/descriptor.h"

enum { MAX_OFFSET, MAX_ROLL, TIME, POWER, FREQUENCY, SEED, HIT };
enum { X, Y, ROLL, TRAUMA };

static const Quantity roll = {UNIT_RADIANS, "rad", 0, 1e6, 0};
static const Quantity power = {UNIT_PLAIN, "", 1, 8, 0};
static const Quantity seed = {UNIT_WHOLE, "", 0, 1e6, 0};

static const Field fields[] = {
    [MAX_OFFSET] = {"max-offset", &quantity_amount, "0.3", "the most that x and y can be",
                    FITTED(0.001, 100)},
    [MAX_ROLL] = {"max-roll", &roll, "0.05", "the most that it can roll", TYPICAL(0.001, 1)},
    [TIME] = {"time", &quantity_time, "1", "from full trauma to none", FITTED(0.05, 10)},
    [POWER] = {"power", &power, "2", "the size is proportional to trauma to this power",
               TYPICAL(1, 8)},
    [FREQUENCY] = {"frequency", &quantity_frequency, "15",
                   "cells of noise a second; keep it within half the frame rate", TYPICAL(1, 60)},
    [SEED] = {"seed", &seed, "0", "chooses the noise", .role = ROLE_PARAMETER},
    [HIT] = {"hit", &quantity_amount, NULL, "adds to the trauma, which stops at 1", IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("x", COLUMN_MAIN, "offset"),
    NUMBER_COLUMN("y", COLUMN_MAIN, "offset"),
    NUMBER_COLUMN("roll", COLUMN_MAIN, "roll (rad)"),
    NUMBER_COLUMN("trauma", 0, "trauma"),
};

EXACT_STEPPER(shake)
PARAMETERS(shake, number(settings, MAX_OFFSET), number(settings, MAX_ROLL), number(settings, TIME),
           number(settings, POWER), number(settings, FREQUENCY), number(settings, SEED))
ONE_INPUT(shake, settle_shake_hit)
COLUMN_VALUES(shake, shake->x, shake->y, shake->roll, shake->trauma)

/* The derivative of shake_noise with respect to the phase. */
static double noise_slope(const settle_shake *shake, int channel) {
    double along = shake_stagger(shake->phase, channel);
    double cell = floor(along);
    double f = along - cell;
    double left = shake_gradient(shake->def.seed, channel, cell);
    double right = shake_gradient(shake->def.seed, channel, cell + 1);
    double blend_slope = 30 * f * f * (1 - f) * (1 - f);
    return 2 *
           (left + shake_blend(f) * (right - left) + blend_slope * ((f - 1) * right - f * left));
}

static void trend(const State *state, Trend *trend) {
    const settle_shake *shake = &state->shake;
    const settle_shake_def *def = &shake->def;
    if (shake->trauma == 0) {
        return;
    }
    double strength = pow(shake->trauma, def->power);
    double fading = def->power * pow(shake->trauma, def->power - 1) / def->time;
    for (int channel = X; channel <= ROLL; channel++) {
        trend->slope[channel] = (channel == ROLL ? def->max_roll : def->max_offset) *
                                (strength * def->frequency * noise_slope(shake, channel) -
                                 fading * shake_noise(def->seed, channel, shake->phase));
    }
    trend->slope[TRAUMA] = -1 / def->time;
}

static void outlook(const State *state UNUSED, Outlook *outlook) {
    for (size_t i = 0; i < COUNT(columns); i++) {
        outlook->rest[i] = 0;
    }
}

static double next_corner(const State *state, double horizon UNUSED) {
    const settle_shake *shake = &state->shake;
    return shake->trauma > 0 ? shake->trauma * shake->def.time : INFINITY;
}

/* Near the end the fading turns a column sooner than the noise would, so the strides shorten. */
static double stride(const State *state) {
    const settle_shake *shake = &state->shake;
    if (shake->trauma == 0) {
        return INFINITY;
    }
    double fading = fmax(shake->trauma, shake->trauma0 / 64) * shake->def.time / 8;
    return fmin(fading, 1 / (16 * shake->def.frequency));
}

/* A cell of noise holds up to one whole swing, and a swing takes two frames to show. */
static const char *too_fast(const Definition *definition, double fps) {
    if (2 * definition->shake.frequency <= fps * (1 + 1e-9)) {
        return NULL;
    }
    return format("frequency is too high for %.6g fps to show, so the shake will look slower or "
                  "rougher there; keep it to %.6g, which is half the frame rate",
                  fps, fps / 2);
}

const Recipe recipe_shake = {
    RECIPE_PARTS(shake),
    .summary = "a screen shake that builds with hits and dies away",
    .description = "Hits add to a trauma that drains away, and sets the size of a smooth, seeded "
                   "noise. A new random offset each frame would buzz faster at a higher frame "
                   "rate; this is the same shake at any.",
    .example = "shake hit=0.6 --at 0.3:hit=0.6",
    .demo = "0.1:hit=0.4 0.7:hit=0.4 0.85:hit=0.4 1:hit=0.7",
    .too_fast = too_fast,
    .stride = stride,
    .most_strides = 30000,
    .next_corner = next_corner,
};
