#include "motion/magnet.h"
#include "recipe/descriptor.h"

enum { BUTTON, RADIUS, PULL, HYSTERESIS, SPEED, FROM, STICK };
enum { X, Y, CHOSEN, GRIP };

static const Quantity place = {UNIT_PLAIN, "", -1e9, 1e9, 0};
static const Quantity pull = {UNIT_SHARE, "", 0, 1, BELOW_MAX};
static const Quantity hysteresis = {UNIT_SHARE, "", 0, 1, ABOVE_MIN | BELOW_MAX};
static const Quantity speed = {UNIT_PLAIN, "units/s", 1e-6, 1e9, 0};

static const Field fields[] = {
    [BUTTON] = {"button", &place, "100,100 160,100", "where a button is; up to 256",
                .shape = SHAPE_LIST, .size = 2, .member = "buttons"},
    [RADIUS] = {"radius", &quantity_positive, "40", "how far the pull reaches", TYPICAL(1, 400)},
    [PULL] = {"pull", &pull, "0.3", "the strongest pull, as a share of full stick",
              FITTED(0.01, 0.99)},
    [HYSTERESIS] = {"hysteresis", &hysteresis, "0.2",
                    "how much nearer another button must be to take over", TYPICAL(0.01, 0.9)},
    [SPEED] = {"speed", &speed, "400", "the cursor's speed at full stick", TYPICAL(4, 4000)},
    [FROM] = {"from", &place, "40,90", "where the cursor starts", VECTOR(2), START},
    [STICK] = {"stick", &place, "0,0", "the stick, shortened to length 1", LEVEL, VECTOR(2)},
};

static const Column columns[] = {
    COLUMN("x", COLUMN_MAIN, 0, kind_number, "position", .member = "x"),
    COLUMN("y", COLUMN_MAIN, 1, kind_number, "position", .member = "x"),
    NUMBER_COLUMN("button", COLUMN_WHOLE, "button, grip"),
    NUMBER_COLUMN("grip", 0, "button, grip"),
};

EXACT_STEPPER(magnet)

static bool define(Definition *definition, const Settings *settings, Error *error UNUSED) {
    double *buttons = allocate(2 * settings->count, sizeof *buttons);
    settle_magnet_def def = {buttons, .radius = number(settings, RADIUS), number(settings, PULL),
                             number(settings, HYSTERESIS), number(settings, SPEED)};
    for (size_t i = 0; i < settings->count; i++) {
        if (settings->items[i].field == &fields[BUTTON]) {
            copy_vector(buttons + 2 * def.button_count++, settings->items[i].value.at, 2);
        }
    }
    vector(settings, FROM, def.from);
    definition->magnet = def;
    return true;
}

static bool take(State *state, size_t input UNUSED, const double *value) {
    return settle_magnet_set_stick(&state->magnet, value);
}

static void read(const State *state, double *values) {
    copy_vector(values, state->magnet.x, 2);
    values[CHOSEN] = state->magnet.button;
    values[GRIP] = state->magnet.grip;
}

static void find_motion(const settle_magnet *magnet, double *offset, double *velocity) {
    for (int i = 0; i < 2; i++) {
        offset[i] = magnet->x[i] - magnet->def.buttons[2 * magnet->button + i];
        velocity[i] = 0;
    }
    if (!magnet->asleep) {
        magnet_velocity(magnet, offset, velocity);
    }
}

static void trend(const State *state, Trend *trend) {
    const settle_magnet *magnet = &state->magnet;
    double offset[2];
    find_motion(magnet, offset, trend->slope);
    copy_vector(trend->target, magnet->def.buttons + 2 * magnet->button, 2);
    double depth = magnet_depth(magnet, offset);
    double distance = length(offset, 2);
    double outward =
        distance > 0 ? dot(offset, trend->slope, 2) / distance : length(trend->slope, 2);
    trend->slope[GRIP] = -3 * depth * depth * outward / magnet->def.radius;
}

/* There is no formula for where it ends up, so run a copy for a very long time. */
static void outlook(const State *state, Outlook *outlook) {
    State late = *state;
    double offset[2];
    double velocity[2];
    bool known = step(&late, 1e6);
    outlook->work = known ? late.magnet.flow.work - state->magnet.flow.work : SETTLE_MAX_WORK;
    read(&late, outlook->rest);
    find_motion(&late.magnet, offset, velocity);
    for (int i = X; i <= GRIP; i++) {
        if (!known || (i <= Y && velocity[i] != 0)) {
            outlook->rest[i] = NAN;
        }
    }
}

static double stride(const State *state) {
    double offset[2];
    double velocity[2];
    find_motion(&state->magnet, offset, velocity);
    return state->magnet.asleep ? INFINITY : magnet_safe_time(&state->magnet, offset, velocity) / 2;
}

/* Stepping a copy shows only the last change of button within the horizon, so the horizon is
 * shortened until the first is found. */
static double next_corner(const State *state, double horizon) {
    double first = INFINITY;
    for (State ahead = *state;
         horizon > 0 && step(&ahead, horizon) && ahead.magnet.chosen_at != state->magnet.chosen_at;
         ahead = *state) {
        first = ahead.magnet.chosen_at - state->magnet.clock.seconds;
        horizon = fmin(first, horizon) * (1 - 1e-9) - 2 * SETTLE_INSTANT;
    }
    return first;
}

static double work(const State *state) {
    return state->magnet.flow.work;
}

const Recipe recipe_magnet = {
    RECIPE_PARTS(magnet),
    .summary = "pull a menu cursor to a button, without flicker",
    .description =
        "Draws a stick-driven cursor toward one chosen button. The pull is always weaker "
        "than a firm push, and the choice changes only when another button is clearly "
        "nearer.",
    .example = "magnet stick=0.4,0 --at 0.9:stick=0,0",
    .demo = "0:stick=0.5,0 0.16:stick=0,0 0.6:stick=0.25,0 1:stick=0.5,0.1 1.3:stick=0,0",
    .stride = stride,
    .next_corner = next_corner,
    .work = work,
};
