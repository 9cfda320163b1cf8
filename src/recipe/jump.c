#include "recipe/descriptor.h"
#include "recipe/spelling.h"

enum {
    HEIGHT,
    APEX_TIME,
    SPEED,
    GRAVITY,
    FALL_TIME,
    FALL_GRAVITY,
    TAP,
    MAX_FALL,
    COYOTE,
    BUFFER,
    STEP_DOWN,
    HELD,
    GROUND
};
enum { GROUP_FALL = 1 };
enum { Y, VELOCITY, GROUNDED, JUMPS };

static const Quantity quantity_tap = {UNIT_SHARE, "", 0, 1, ABOVE_MIN};

static const Field fields[] = {
    [HEIGHT] = {"height", &quantity_length, "2", "how high a held jump goes",
                .flags = FIELD_ANY_TWO | FIELD_FITTED, TERM(height), TYPICAL(0.1, 500)},
    [APEX_TIME] = {"apex-time", &quantity_time, "0.4", "from take-off to the top",
                   .flags = FIELD_ANY_TWO | FIELD_FITTED, TERM(apex_time), TYPICAL(0.05, 3)},
    [SPEED] = {"speed", &quantity_speed, NULL, "upward, at take-off", .flags = FIELD_ANY_TWO,
               TERM(speed), TYPICAL(0.5, 5000)},
    [GRAVITY] = {"gravity", &quantity_acceleration, NULL, "while it rises; down is positive",
                 .flags = FIELD_ANY_TWO, TERM(gravity), TYPICAL(1, 20000)},
    [FALL_TIME] = {"fall-time", &quantity_time, NULL,
                   "from the top back down; apex-time by default", .groups = GROUP_FALL,
                   TERM(fall_time), TYPICAL(0.05, 3)},
    [FALL_GRAVITY] = {"fall-gravity", &quantity_acceleration, NULL, "while it falls",
                      .groups = GROUP_FALL, TERM(fall_gravity), TYPICAL(1, 20000)},
    [TAP] = {"tap", &quantity_tap, "0.25", "share of the height that the shortest tap reaches",
             TYPICAL(0.02, 1)},
    [MAX_FALL] = {"max-fall", &quantity_speed, NULL,
                  "the fastest fall; 4 height / fall-time by default", TYPICAL(1, 5000)},
    [COYOTE] = {"coyote", &quantity_wait, "0.1", "how long after a ledge a press still jumps",
                TYPICAL(0.02, 0.5)},
    [BUFFER] = {"buffer", &quantity_wait, "0.1", "how long a press waits for a landing",
                TYPICAL(0.02, 0.5)},
    [STEP_DOWN] = {"step-down", &quantity_amount, "0", "the deepest drop that is not a ledge",
                   TYPICAL(0.01, 50)},
    [HELD] = {"held", &quantity_flag, "0", "whether the jump key is down", LEVEL},
    [GROUND] = {"ground", &quantity_position, "0", "the height of the floor under the body", LEVEL},
};

static const Column columns[] = {
    NUMBER_COLUMN("y", COLUMN_MAIN, "height"),
    NUMBER_COLUMN("velocity", COLUMN_VELOCITY, "velocity (1/s)"),
    NUMBER_COLUMN("grounded", COLUMN_WHOLE, "grounded, jumps"),
    NUMBER_COLUMN("jumps", COLUMN_WHOLE, "grounded, jumps"),
};

static const Spelling spellings[] = {
    OWN_SPELLING("height", "apex-time", "fall-time"),
    OWN_SPELLING("speed", "gravity", "fall-gravity"),
    OWN_SPELLING("gravity", "height", "fall-gravity"),
    {0},
};

static const Conversion conversion = {
    FORMULAS(jump), spellings,
    .results = {{"height", TERM(height)}, {"apex-time", TERM(apex_time)}},
    .members = "height apex_time fall_time", .heading = "A jump that is %s high after %s s"};

LIBRARY_STEPPER(jump)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    Terms terms = resolved_terms(settings, 0);
    definition->jump = (settle_jump_def){terms.height,
                                         terms.apex_time,
                                         or_else(terms.fall_time, 0),
                                         number(settings, TAP),
                                         number(settings, MAX_FALL),
                                         number(settings, COYOTE),
                                         number(settings, BUFFER),
                                         number(settings, STEP_DOWN)};
    return true;
}

static bool take(State *state, size_t input, const double *value) {
    if (input == GROUND) {
        return settle_jump_set_ground(&state->jump, *value);
    }
    settle_jump_set_held(&state->jump, *value != 0);
    return true;
}

/* A part of a flight, in which the acceleration is constant. */
typedef struct {
    double acceleration;
    double left;   /* the seconds until it ends */
    double stride; /* INFINITY where y is a straight line */
} Part;

static Part present_part(const settle_jump *jump) {
    if (jump->grounded) {
        return (Part){0, INFINITY, INFINITY};
    }
    double t = jump->clock.seconds - jump->start;
    if (!has_reached(t, jump->rise_span)) {
        return (Part){-jump->rise_gravity, jump->rise_span - t,
                      fmax(jump->def.apex_time, jump->rise_span) / 4};
    }
    double gain_end = fmin(jump->rise_span + jump->gain_span, jump->flight_span);
    if (!has_reached(t, gain_end)) {
        return (Part){-jump->fall_gravity, gain_end - t,
                      fmax(jump->def.fall_time, gain_end - jump->rise_span) / 4};
    }
    return (Part){0, jump->flight_span - t, INFINITY};
}

USUAL_STEP(jump, euler)

static const Method methods[] = {EXACT_METHOD, EULER_METHOD};

COLUMN_VALUES(jump, jump->y, jump->velocity, jump->grounded, (double)jump->jumps)

static void trend(const State *state, Trend *trend) {
    trend->slope[Y] = state->jump.velocity;
    trend->slope[VELOCITY] = present_part(&state->jump).acceleration;
}

/* Only a kept press can add a jump, and it is used or lost once the buffer has run out. */
static void outlook(const State *state, Outlook *outlook) {
    State late = *state;
    step(&late, late.jump.def.buffer + 1);
    outlook->rest[Y] = late.jump.ground;
    outlook->rest[VELOCITY] = 0;
    outlook->rest[GROUNDED] = 1;
    outlook->rest[JUMPS] = (double)late.jump.jumps;
}

static double stride(const State *state) {
    return present_part(&state->jump).stride;
}

static double next_corner(const State *state, double horizon UNUSED) {
    return present_part(&state->jump).left;
}

const Recipe recipe_jump = {
    RECIPE_PARTS(jump),
    .summary = "a platformer's jump, by its height and time",
    .description = "Jumps exactly as high at any frame rate, where an Euler step falls short. A "
                   "tap jumps lower, and a press still counts just after a ledge or just before "
                   "a landing.",
    .example = "jump height=3 fall-time=0.3 held=1 --at 0.15:held=0",
    .demo = "0.11:held=1 0.7:held=0 0.85:held=1 0.93:held=0 1.7:ground=-2 1.78:held=1",
    .conversion = &conversion,
    .stride = stride,
    .next_corner = next_corner,
};
