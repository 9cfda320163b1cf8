#include "motion/decay.h"
#include "recipe/decay_spellings.h"
#include "recipe/follower.h"
#include "recipe/spelling.h"

enum { FROM = DECAY_SPEED_FIELDS, WRAP, TO, TO_VELOCITY };

static const Field fields[] = {
    [HALF_LIFE] = {"half-life", &quantity_wait, NULL, "time to cover half of the gap",
                   .groups = GROUP_SPEED, FITTED(0.005, 20), TERM(half_life)},
    [RATE] = {"rate", &quantity_rate, NULL, "the exponent: ln 2 / half-life", .groups = GROUP_SPEED,
              TYPICAL(0.03, 150), TERM(rate)},
    [FACTOR] = {"factor", &quantity_share, "0.9", "share of the gap kept each frame, at ref-fps",
                .groups = GROUP_SPEED, TERM(factor)},
    [LERP] = {"lerp", &quantity_share, NULL, "share of the gap covered each frame, at ref-fps",
              .groups = GROUP_SPEED, TERM(lerp)},
    [REF_FPS] = FIELD_REF_FPS("30"),
    [FROM] = FIELD_FROM,
    [WRAP] = FIELD_WRAP,
    [TO] = FIELD_TO,
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
};

static const Column columns[] = {POSITION_COLUMNS, TARGET_COLUMNS("", "position", "target.at")};

LIBRARY_STEPPER(decay)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    Terms terms;
    if (differing_axes(settings) > 1) {
        return FAIL(error, "cinemachine.damping differs between axes, but a decay has one speed "
                           "for all; use leash dead-zone=0, which is a decay on each axis");
    }
    if (!define_decay_axis(definition, settings, 0, &terms, error)) {
        return false;
    }
    definition->decay =
        (settle_decay_def){settings->dimensions, terms.rate, .wrap = number(settings, WRAP)};
    vector(settings, FROM, definition->decay.from);
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    return input == TO ? settle_decay_set_target(&state->decay, value)
                       : settle_decay_set_target_velocity(&state->decay, value);
}

static bool restart_after(settle_decay *decay, bool stepped, double dt) {
    if (dt > 0) {
        decay_restart(decay);
    }
    return stepped;
}

static bool step_per_frame(State *state, double dt) {
    return restart_after(&state->decay, decay_per_frame(&state->decay, dt, &state->usual), dt);
}

static bool step_linear(State *state, double dt) {
    return restart_after(&state->decay, decay_linear(&state->decay, dt, &state->usual), dt);
}

static const Method methods[] = {
    EXACT_METHOD,
    LERP_METHODS,
    GAME_LOOP_METHODS,
};

static void slide(State *state, size_t input UNUSED, const double *to) {
    settle_decay *decay = &state->decay;
    if (target_set(&decay->target, decay->dimensions, to, decay->target.at, decay->wrap)) {
        decay_restart(decay);
    }
}

ONE_TARGET(decay)

static void read(const State *state, double *values) {
    copy_vector(values, state->decay.x, 3);
    read_target(values + 3, state->decay.target.at, state->decay.x);
}

static void trend(const State *state, Trend *trend) {
    const settle_decay *decay = &state->decay;
    for (int i = 0; i < 3; i++) {
        trend->target[i] = decay->target.at[i];
        trend->slope[i] = decay->target.velocity[i];
        if (isfinite(decay->rate)) {
            double z = decay->rate * decay->clock.seconds;
            trend->slope[i] = decay->rate * (decay->target.origin[i] - decay->x0[i]) * fade(z) +
                              decay->target.velocity[i] * rise(z);
        }
    }
    read_target(trend->slope + 3, decay->target.velocity, trend->slope);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_decay *decay = &state->decay;
    double *rest = outlook->rest;
    target_outlook(rest + 3, &decay->target, decay->rate > 0 ? 1 / decay->rate : 0);
    for (int i = 0; i < 3; i++) {
        rest[i] = decay->rate > 0 ? rest[3 + i] : decay->x[i];
        rest[6 + i] = decay->rate > 0 ? rest[6 + i] : rest[3 + i] - decay->x[i];
    }
}

static double stride(const State *state) {
    const settle_decay *decay = &state->decay;
    bool curved = decay->rate > 0 && isfinite(decay->rate);
    return curved ? fading_stride(decay->rate, decay->clock.seconds) : INFINITY;
}

/* An infinite rate jumps to the target as soon as any time passes. */
static double next_corner(const State *state, double horizon UNUSED) {
    const settle_decay *decay = &state->decay;
    return isinf(decay->rate) && decay->clock.seconds == 0 ? 0 : INFINITY;
}

const Recipe recipe_decay = {
    RECIPE_PARTS(decay),
    .summary = "ease toward a target",
    .description = "Closes the gap to a target by the same share in every equal span of time. It "
                   "is what x += (to - x) * 0.1 means to do, without running twice as fast at "
                   "twice the frame rate.",
    .example = "decay half-life=0.2 to=10 --at 1:to=4",
    .dimensions = 1,
    .follower = &follower,
    .conversion = &decay_conversion,
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
};
