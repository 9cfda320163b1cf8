#include "motion/maths.h"
#include "recipe/engines.h"
#include "recipe/follower.h"
#include "recipe/registry.h"

enum { HALF_LIFE, RATE, FACTOR, LERP, REF_FPS, FROM, WRAP, TO, TO_VELOCITY };

static const Field fields[] = {
    [HALF_LIFE] = {"half-life", &quantity_wait, NULL, "time to cover half of the gap",
                   .groups = GROUP_SPEED, .flags = FIELD_FITTED, .usual = {0.005, 20}},
    [RATE] = {"rate", &quantity_rate, NULL, "the exponent: ln 2 / half-life", .groups = GROUP_SPEED,
              .usual = {0.03, 150}},
    [FACTOR] = {"factor", &quantity_share, "0.9", "share of the gap kept each frame, at ref-fps",
                .groups = GROUP_SPEED},
    [LERP] = {"lerp", &quantity_share, NULL, "share of the gap covered each frame, at ref-fps",
              .groups = GROUP_SPEED},
    [REF_FPS] = {"ref-fps", &quantity_frequency, "30",
                 "the frame rate at which factor or lerp was tuned", .beside = "factor"},
    [FROM] = FIELD_FROM("0"),
    [WRAP] = FIELD_WRAP,
    [TO] = FIELD_TO,
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
};

static const Column columns[] = {
    COLUMN_POSITION("x", 0),
    COLUMN_POSITION("y", 1),
    COLUMN_POSITION("z", 2),
};

static bool resolve_rate(const Settings *settings, double *rate, Error *error) {
    size_t share = has(settings, LERP) ? LERP : FACTOR;
    if (was_given(settings, share) && !was_given(settings, REF_FPS)) {
        return FAIL(error,
                    "%s is a share per frame, so it needs the frame rate that it was tuned at; "
                    "add ref-fps=60, say",
                    fields[share].name);
    }
    Motion motion = {0};
    bool spelled = false;
    if (!read_spelling(settings, number(settings, REF_FPS), &motion, &spelled, error)) {
        return false;
    }
    if (spelled) {
        *rate = motion.rate;
    } else if (has(settings, HALF_LIFE)) {
        *rate =
            number(settings, HALF_LIFE) > 0 ? SETTLE_LN2 / number(settings, HALF_LIFE) : INFINITY;
    } else if (has(settings, RATE)) {
        *rate = number(settings, RATE);
    } else {
        double given = number(settings, share);
        *rate = fabs(number(settings, REF_FPS) * (share == LERP ? log1p(-given) : log(given)));
    }
    return true;
}

static bool start(State *state, const Settings *settings, Error *error) {
    settle_decay_def def = {.dimensions = settings->dimensions, .wrap = number(settings, WRAP)};
    vector(settings, FROM, def.from);
    if (!resolve_rate(settings, &def.rate, error)) {
        return false;
    }
    if (def.rate > 1 / (SETTLE_INSTANT * SETTLE_INSTANT)) {
        def.rate = INFINITY; /* the same motion, with no slope left to overflow */
    }
    state->decay.kept_per_frame =
        exp(-def.rate / (has(settings, REF_FPS) ? number(settings, REF_FPS) : 60));
    return STARTED(settle_decay_init(&state->decay.motion, &def), error);
}

static bool take(State *state, size_t input, const double *value) {
    return input == TO ? settle_decay_set_target(&state->decay.motion, value)
                       : settle_decay_set_target_velocity(&state->decay.motion, value);
}

static bool step_exact(State *state, double dt) {
    return settle_decay_step(&state->decay.motion, dt);
}

static bool step_keeping(settle_decay *decay, double kept, double dt) {
    double x[3];
    copy_vector(x, decay->x, 3);
    settle_decay_step(decay, dt); /* for the target's sake */
    for (int i = 0; i < 3; i++) {
        x[i] = decay->target.at[i] + (x[i] - decay->target.at[i]) * kept;
    }
    return dt == 0 || settle_decay_place(decay, x);
}

static bool step_per_frame(State *state, double dt) {
    return step_keeping(&state->decay.motion, state->decay.kept_per_frame, dt);
}

static bool step_linear(State *state, double dt) {
    return step_keeping(&state->decay.motion, 1 - fmin(1, state->decay.motion.rate * dt), dt);
}

static const Method methods[] = {
    EXACT_METHOD(step_exact),
    {"per-frame", "x += (to - x) * lerp each frame, whatever its length", step_per_frame, NULL},
    {"linear", "x += (to - x) * min(1, rate * dt), as Unreal's FInterpTo", step_linear, NULL},
};

static void read(const State *state, double *values) {
    copy_vector(values, state->decay.motion.x, 3);
}

static void trend(const State *state, Trend *trend) {
    const settle_decay *decay = &state->decay.motion;
    for (int i = 0; i < 3; i++) {
        trend->target[i] = decay->target.at[i];
        trend->slope[i] = decay->target.velocity[i];
        if (isfinite(decay->rate)) {
            double z = decay->rate * decay->clock.seconds;
            trend->slope[i] = decay->rate * (decay->target.origin[i] - decay->x0[i]) * fade(z) +
                              decay->target.velocity[i] * rise(z);
        }
    }
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_decay *decay = &state->decay.motion;
    for (int i = 0; i < 3; i++) {
        double target = decay->target.velocity[i] == 0 ? decay->target.at[i] : NAN;
        outlook->rest[i] = decay->rate == 0 ? decay->x[i] : target;
    }
}

static double stride(const State *state) {
    const settle_decay *decay = &state->decay.motion;
    bool curved = decay->rate > 0 && isfinite(decay->rate);
    return curved ? fading_stride(decay->rate, decay->clock.seconds) : INFINITY;
}

/* An infinite rate jumps to the target as soon as any time passes. */
static double next_corner(const State *state, double horizon) {
    (void)horizon;
    const settle_decay *decay = &state->decay.motion;
    return isinf(decay->rate) && decay->clock.seconds == 0 ? 0 : INFINITY;
}

const Recipe recipe_decay = {
    .name = "decay",
    .summary = "ease toward a target",
    .description = "Closes the gap to a target by the same share in every equal span of time. It "
                   "is what x += (to - x) * 0.1 means to do, without running twice as fast at "
                   "twice the frame rate.",
    .example = "decay half-life=0.2 to=10 --at 1:to=4",
    .dimensions = 1,
    RECIPE_TABLES(fields, columns, methods),
    .spellings = decay_spellings,
    .start = start,
    .take = take,
    .read = read,
    .trend = trend,
    .outlook = outlook,
    .stride = stride,
    .next_corner = next_corner,
};
