#include "recipe/decay_spellings.h"
#include "recipe/follower.h"

enum { DEAD_ZONE = DECAY_SPEED_FIELDS, LOOK_AHEAD, MAX_GAP, FROM, TO, TO_VELOCITY };

static const Field fields[] = {
    [HALF_LIFE] = {"half-life", &quantity_wait, "0.15",
                   "time to cover half of the way to the dead zone", VECTOR(0),
                   .flags = FIELD_PER_AXIS | FIELD_FITTED, .groups = GROUP_SPEED, TERM(half_life),
                   TYPICAL(0.005, 20)},
    [RATE] = {"rate", &quantity_rate, NULL, "the exponent: ln 2 / half-life", PER_AXIS,
              .groups = GROUP_SPEED, TERM(rate), TYPICAL(0.03, 150)},
    [FACTOR] = {"factor", &quantity_share, NULL, "share of the way kept each frame, at ref-fps",
                PER_AXIS, .groups = GROUP_SPEED, TERM(factor)},
    [LERP] = {"lerp", &quantity_share, NULL, "share of the way covered each frame, at ref-fps",
              PER_AXIS, .groups = GROUP_SPEED, TERM(lerp)},
    [REF_FPS] = FIELD_REF_FPS(NULL),
    [DEAD_ZONE] = {"dead-zone", &quantity_amount, "1",
                   "how far the target may stray to either side unfollowed", PER_AXIS},
    [LOOK_AHEAD] = {"look-ahead", &quantity_wait, "0", "aim where the target will be in this time",
                    PER_AXIS, TYPICAL(0, 2)},
    [MAX_GAP] = {"max-gap", &quantity_length, NULL, "the farthest it may ever be from the target",
                 PER_AXIS, TYPICAL(0.05, 500)},
    [FROM] = FIELD_FROM,
    [TO] = {"to", &quantity_position, NULL, "the target, which starts at from", LEVEL, VECTOR(0),
            .velocity = "to-velocity"},
    [TO_VELOCITY] = FIELD_TO_VELOCITY,
};

static const Column columns[] = {POSITION_COLUMNS, TARGET_COLUMNS("", "position", "target.at")};

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_leash_def def = {.dimensions = settings->dimensions};
    for (int axis = 0; axis < def.dimensions; axis++) {
        Terms terms;
        if (!define_decay_axis(definition, settings, axis, &terms, error)) {
            return false;
        }
        def.half_life[axis] = or_else(terms.half_life, missing_axis_value(&fields[HALF_LIFE]));
    }
    vector(settings, DEAD_ZONE, def.dead_zone);
    vector(settings, LOOK_AHEAD, def.look_ahead);
    vector(settings, MAX_GAP, def.max_gap);
    vector(settings, FROM, def.from);
    definition->leash = def;
    return true;
}

LIBRARY_STEPPER(leash)
TUNED_USUAL_STEP(leash, per_frame)
TUNED_USUAL_STEP(leash, linear)

static const Method methods[] = {EXACT_METHOD, LERP_METHODS, GAME_LOOP_METHODS};

static bool take(State *state, size_t input, const double *value) {
    return input == TO ? settle_leash_set_target(&state->leash, value)
                       : settle_leash_set_target_velocity(&state->leash, value);
}

static void slide(State *state, size_t input UNUSED, const double *to) {
    settle_leash_set_target(&state->leash, to);
}

ONE_TARGET(leash)

static void read(const State *state, double *values) {
    copy_vector(values, state->leash.x, 3);
    read_target(values + 3, state->leash.target.at, state->leash.x);
}

/* How far it would end up behind a moving target with no max-gap; negative if it leads. */
static double free_lag(const settle_leash *leash, int axis) {
    double speed = fabs(leash->target.velocity[axis]);
    return leash->dead_zone[axis] + speed * (1 / leash->rate[axis] - leash->look_ahead[axis]);
}

/* When, on the leash's clock, the gap reaches max-gap for good; INFINITY if it never does. */
static double taut_time(const settle_leash *leash, int axis) {
    double speed = fabs(leash->target.velocity[axis]);
    double zone = leash->dead_zone[axis];
    double limit = leash->max_gap[axis];
    if (speed == 0 || limit == 0 || fabs(free_lag(leash, axis)) <= limit) {
        return INFINITY;
    }
    double lag = free_lag(leash, axis);
    double taut_aim = copysign(limit, lag) + leash->look_ahead[axis] * speed;
    if (taut_aim <= zone) {
        return leash->enters[axis] + (taut_aim - fmax(leash->aim0[axis], -zone)) / speed;
    }
    double to_go = taut_aim - fmax(leash->aim0[axis], zone);
    double beyond = lag - copysign(limit, lag);
    return leash->leaves[axis] + log1p(fmax(to_go / beyond, 0)) / leash->rate[axis];
}

/* The part of its motion that an axis is in. Its times are on the leash's clock. */
typedef struct {
    double start, end;
    double slope;  /* at its start */
    bool is_decay; /* its slope fades toward the target's, and is otherwise steady */
} Part;

/* With a half-life of 0, an axis jumps to the edge of the dead zone as soon as any time passes. */
static bool is_instant(const settle_leash *leash, int axis) {
    return leash->rate[axis] > 1 / (SETTLE_INSTANT * SETTLE_INSTANT);
}

static Part present_part(const settle_leash *leash, int axis) {
    double now = leash->clock.seconds;
    double taut = taut_time(leash, axis);
    double enters = leash->enters[axis];
    double leaves = leash->leaves[axis];
    double aim = leash->aim0[axis];
    double zone = leash->dead_zone[axis];
    double pull = leash->side[axis] * leash->rate[axis];
    if (has_reached(now, taut)) {
        return (Part){taut, INFINITY, leash->target.velocity[axis], false};
    }
    if (!has_reached(now, enters)) {
        return (Part){0, enters, pull * (aim + zone), true};
    }
    if (!has_reached(now, leaves)) {
        return (Part){enters, fmin(leaves, taut), 0, false};
    }
    if (is_instant(leash, axis)) {
        return (Part){leaves, taut, leash->target.velocity[axis], false};
    }
    return (Part){leaves, taut, pull * fmax(aim - zone, 0), true};
}

/* Where an axis would come to rest if the target stopped now. */
static double resting_place(const settle_leash *leash, int axis) {
    double to = leash->target.at[axis];
    return clamp(leash->x[axis], to - leash->dead_zone[axis], to + leash->dead_zone[axis]);
}

static void trend(const State *state, Trend *trend) {
    const settle_leash *leash = &state->leash;
    for (int i = 0; i < 3; i++) {
        Part part = present_part(leash, i);
        double z = part.is_decay ? leash->rate[i] * fmax(leash->clock.seconds - part.start, 0) : 0;
        trend->target[i] = leash->target.at[i];
        trend->slope[i] = part.slope * fade(z) + leash->target.velocity[i] * rise(z);
    }
    read_target(trend->slope + 3, leash->target.velocity, trend->slope);
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_leash *leash = &state->leash;
    double *rest = outlook->rest;
    target_outlook(rest + 3, &leash->target, 0);
    for (int i = 0; i < 3; i++) {
        if (leash->target.velocity[i] == 0) {
            rest[i] = resting_place(leash, i);
            rest[6 + i] = rest[3 + i] - rest[i];
        } else {
            double limit = leash->max_gap[i] > 0 ? leash->max_gap[i] : INFINITY;
            rest[i] = NAN;
            rest[6 + i] = leash->side[i] * clamp(free_lag(leash, i), -limit, limit);
        }
    }
}

static double stride(const State *state) {
    const settle_leash *leash = &state->leash;
    double least = INFINITY;
    for (int i = 0; i < leash->dimensions; i++) {
        Part part = present_part(leash, i);
        if (part.is_decay) {
            least = fmin(least, fading_stride(leash->rate[i], leash->clock.seconds - part.start));
        }
    }
    return least;
}

/* The corner is reported slightly early. Rounding could otherwise put it just after a standstill
 * has ended, and that tiny motion would be mistaken for a jump. */
static double next_corner(const State *state, double horizon UNUSED) {
    const settle_leash *leash = &state->leash;
    double next = INFINITY;
    for (int i = 0; i < leash->dimensions; i++) {
        if (is_instant(leash, i) && leash->clock.seconds == 0) {
            return 0;
        }
        next = fmin(next, present_part(leash, i).end);
    }
    return next - leash->clock.seconds - SETTLE_INSTANT / 10;
}

const Recipe recipe_leash = {
    RECIPE_PARTS(leash),
    .summary = "a camera with a dead zone, look-ahead and a hard limit",
    .description = "Stands still while the target is inside a dead zone, eases after it once it "
                   "leaves, and is dragged along at a hard limit. Testing the zone once a frame "
                   "starts the camera at a different moment at each frame rate; this finds the "
                   "instant at which the target crosses the edge.",
    .example =
        "leash dead-zone=1,2 look-ahead=0.3 max-gap=3 to-velocity=6,2 --at 2:to-velocity=0,0",
    .demo = "0:to-velocity=1.6 0.5:to-velocity=-1.6 1:to-velocity=6 2:to-velocity=-6 "
            "3:to-velocity=0",
    .dimensions = 1,
    .follower = &follower,
    .conversion = &axis_decay_conversion,
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
};
