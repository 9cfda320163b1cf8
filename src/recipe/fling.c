#include "recipe/decay_spellings.h"
#include "recipe/follower.h"

enum { MIN = DECAY_SPEED_FIELDS, MAX, SMOOTH_TIME, STRETCH, SNAP, FROM, VELOCITY, DRAG, THROW };
enum { COLUMN_X, COLUMN_V };

static const Field fields[] = {
    [HALF_LIFE] = {"half-life", &quantity_time, NULL, "time to lose half of the velocity",
                   .groups = GROUP_SPEED, TYPICAL(0.01, 10), TERM(half_life)},
    [RATE] = {"rate", &quantity_rate, "2", "the exponent: it coasts velocity / rate",
              .groups = GROUP_SPEED, FITTED(0.1, 50), TERM(rate)},
    [FACTOR] = {"factor", &quantity_share, NULL,
                "share of the velocity kept each frame, at ref-fps", .groups = GROUP_SPEED,
                TERM(factor)},
    [LERP] = {"lerp", &quantity_share, NULL, "share of the velocity lost each frame, at ref-fps",
              .groups = GROUP_SPEED, TERM(lerp)},
    [REF_FPS] = FIELD_REF_FPS(NULL),
    [MIN] = {"min", &quantity_position, NULL, "the lower edge, if there is one",
             .role = ROLE_PARAMETER},
    [MAX] = {"max", &quantity_position, NULL, "the upper edge, if there is one",
             .role = ROLE_PARAMETER},
    [SMOOTH_TIME] = {"smooth-time", &quantity_time, "0.2",
                     "the smooth time of the spring beyond an edge", TYPICAL(0.02, 2)},
    [STRETCH] = {"stretch", &quantity_length, "300", "the furthest it can be dragged past an edge",
                 TYPICAL(1, 1000)},
    [SNAP] = {"snap", &quantity_length, NULL,
              "the size of a page: a throw stops on a multiple of it", .role = ROLE_PARAMETER},
    [FROM] = {"from", &quantity_position, "0", "where it starts", START},
    [VELOCITY] = {"velocity", &quantity_velocity, "0", "a throw at the start", START},
    [DRAG] = {"drag", &quantity_position, NULL, "grabs the list, and moves the finger this far",
              IMPULSE},
    [THROW] = {"throw", &quantity_velocity, NULL, "lets go, at this velocity", IMPULSE},
};

static const Column columns[] = {
    NUMBER_COLUMN("x", COLUMN_MAIN, "position", "from"),
    NUMBER_COLUMN("velocity", COLUMN_VELOCITY, "velocity", "velocity"),
};

LIBRARY_STEPPER(fling)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_fling_def def = {.min = has(settings, MIN) ? number(settings, MIN) : -INFINITY,
                            .max = has(settings, MAX) ? number(settings, MAX) : INFINITY,
                            .smooth_time = number(settings, SMOOTH_TIME),
                            .stretch = number(settings, STRETCH),
                            .snap = number(settings, SNAP),
                            .from = number(settings, FROM),
                            .velocity = number(settings, VELOCITY)};
    Terms terms;
    if (!define_decay_axis(definition, settings, 0, &terms, error)) {
        return false;
    }
    def.rate = terms.rate;
    if (!is_positive(def.rate)) {
        return FAIL(error, "with this %s a throw would never %s; give a share between 0 and 1",
                    has(settings, LERP) ? "lerp" : "factor", def.rate > 1 ? "move" : "slow down");
    }
    definition->fling = def;
    return check_order(&fields[MIN], def.min, &fields[MAX], def.max, error);
}

static bool take(State *state, size_t input, const double *value) {
    return input == DRAG ? settle_fling_drag(&state->fling, *value)
                         : settle_fling_throw(&state->fling, *value);
}

TUNED_USUAL_STEP(fling, per_frame)

static const Method methods[] = {
    EXACT_METHOD,
    {"per-frame", "v *= factor each frame, whatever its length; an Euler spring at the edges",
     .step = step_per_frame, .label = "Friction each frame"},
};

COLUMN_VALUES(fling, fling->x, fling->velocity)

/* The last phase's goal is where it rests. */
static double resting_place(const settle_fling *fling) {
    settle_fling late = *fling;
    settle_fling_step(&late, SETTLE_MAX_DT);
    return late.held ? late.x : clamp(late.goal, late.min, late.max);
}

static void trend(const State *state, Trend *trend) {
    const settle_fling *fling = &state->fling;
    trend->target[COLUMN_X] = resting_place(fling);
    trend->slope[COLUMN_X] = fling->velocity;
    trend->slope[COLUMN_V] = fling->springing && !fling->held ? fling_spring_pull(fling)
                                                              : -fling->rate * fling->velocity;
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[COLUMN_X] = resting_place(&state->fling);
    outlook->rest[COLUMN_V] = 0;
}

static double stride(const State *state) {
    const settle_fling *fling = &state->fling;
    double rate = fling->springing ? 2 * fling->omega : fling->rate;
    return fling->held ? INFINITY
                       : fading_stride(rate, fmax(0, fling->clock.seconds - fling->began));
}

static double next_corner(const State *state, double horizon UNUSED) {
    const settle_fling *fling = &state->fling;
    return fling->held ? INFINITY : fling->began + fling->lasts - fling->clock.seconds;
}

const Recipe recipe_fling = {
    RECIPE_PARTS(fling),
    .summary = "a list that is dragged, thrown, and bounces at its ends",
    .description = "Scrolls a list: it follows a finger, coasts when thrown, stretches and springs "
                   "back at its ends, and can rest on whole pages. With v *= 0.97 each frame, the "
                   "same throw goes half as far at twice the frame rate.",
    .example = "fling min=0 max=500 velocity=2000",
    .demo = "0.1:drag=-100 0.2:drag=-100 0.4:throw=2000 0.9:drag=0 1.2:throw=-2500",
    .conversion = &friction_conversion,
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
};
