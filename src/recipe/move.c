#include "motion/move.h"
#include "recipe/follower.h"
#include "recipe/spelling.h"

enum {
    SPEED,
    START_TIME,
    ACCELERATION,
    STOP_TIME,
    DECELERATION,
    TURN_TIME,
    TURN_ACCELERATION,
    FROM,
    VELOCITY,
    STICK
};
enum { GROUP_START = 1, GROUP_STOP = 2, GROUP_TURN = 4 };

static const Field fields[] = {
    [SPEED] = {"speed", &quantity_speed, "6", "at full stick", TERM(speed), FITTED(0.1, 1000)},
    [START_TIME] = {"start-time", &quantity_time, "0.15", "from rest to full speed",
                    .groups = GROUP_START, TERM(start_time), FITTED(0.01, 5)},
    [ACCELERATION] = {"acceleration", &quantity_acceleration, NULL, "speed / start-time",
                      .groups = GROUP_START, TERM(acceleration), TYPICAL(0.5, 20000)},
    [STOP_TIME] = {"stop-time", &quantity_time, "0.1", "from full speed to rest",
                   .groups = GROUP_STOP, TERM(stop_time), FITTED(0.01, 5)},
    [DECELERATION] = {"deceleration", &quantity_acceleration, NULL, "speed / stop-time",
                      .groups = GROUP_STOP, TERM(deceleration), TYPICAL(0.5, 20000)},
    [TURN_TIME] =
        {"turn-time", &quantity_time, NULL,
         "from full speed to rest with the stick against the motion; stop-time by default",
         .groups = GROUP_TURN, TERM(turn_time), TYPICAL(0.01, 5)},
    [TURN_ACCELERATION] = {"turn-acceleration", &quantity_acceleration, NULL, "speed / turn-time",
                           .groups = GROUP_TURN, TERM(turn_acceleration), TYPICAL(0.5, 20000)},
    [FROM] = FIELD_FROM,
    [VELOCITY] = {"velocity", &quantity_velocity, "0", "how it moves at the start", VECTOR(0),
                  START},
    [STICK] = {"stick", &quantity_position, "0", "the stick, shortened to length 1", LEVEL,
               VECTOR(0)},
};

static const Column columns[] = {VECTOR_COLUMNS("", COLUMN_MAIN, "position", "from", .member = "x"),
                                 VELOCITY_COLUMNS};

static const Spelling spellings[] = {
    OWN_SPELLING("speed", "start-time", "stop-time", "turn-time"),
    OWN_SPELLING("speed", "acceleration", "deceleration", "turn-acceleration"),
    {0},
};

static const Conversion conversion = {
    FORMULAS(move), spellings,
    .results = {{"speed", TERM(speed)},
                {"start-time", TERM(start_time)},
                {"stop-time", TERM(stop_time)}},
    .members = "speed start_time stop_time turn_time",
    .heading = "A move that reaches a speed of %s in %s s, and stops in %s s"};

LIBRARY_STEPPER(move)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    Terms terms = resolved_terms(settings, 0);
    settle_move_def def = {settings->dimensions, terms.speed, terms.start_time, terms.stop_time,
                           .turn_time = or_else(terms.turn_time, 0)};
    vector(settings, FROM, def.from);
    vector(settings, VELOCITY, def.velocity);
    definition->move = def;
    return true;
}

static bool take(State *state, size_t input UNUSED, const double *value) {
    return settle_move_set_stick(&state->move, value);
}

USUAL_STEP(move, euler)

static const Method methods[] = {EXACT_METHOD, EULER_METHOD};

COLUMN_VALUES(move, move->x[0], move->x[1], move->x[2], move->v[0], move->v[1], move->v[2])

static void trend(const State *state, Trend *trend) {
    const settle_move *move = &state->move;
    for (int i = 0; i < 3; i++) {
        trend->slope[i] = move->v[i];
        trend->slope[3 + i] =
            move_is_steady(move) ? 0 : (move->goal[i] - move->v0[i]) / move->ramp_time;
        trend->target[3 + i] = move->goal[i];
    }
}

static void outlook(const State *state, Outlook *outlook) {
    const settle_move *move = &state->move;
    for (int i = 0; i < 3; i++) {
        outlook->rest[i] =
            move->goal[i] == 0 ? move->x0[i] + move->v0[i] * move->ramp_time / 2 : NAN;
        outlook->rest[3 + i] = move->goal[i];
    }
}

static double stride(const State *state) {
    return move_is_steady(&state->move) ? INFINITY : state->move.ramp_time / 4;
}

static double next_corner(const State *state, double horizon UNUSED) {
    const settle_move *move = &state->move;
    return move_is_steady(move) ? INFINITY : move->ramp_time - move->clock.seconds;
}

const Recipe recipe_move = {
    RECIPE_PARTS(move),
    .summary = "a character that speeds up and stops",
    .description = "Takes a character to the stick's speed, and back to rest, in set times. It "
                   "stops in the same distance at any frame rate, turns round as sharply as it "
                   "stops, and is no faster on a diagonal.",
    .example = "move stick=1,1 --at 0.5:stick=0,0",
    .demo = "0.1:stick=1 0.5:stick=0 0.75:stick=1 1:stick=-1 1.45:stick=0",
    .dimensions = 1,
    .conversion = &conversion,
    .stride = stride,
    .next_corner = next_corner,
};
