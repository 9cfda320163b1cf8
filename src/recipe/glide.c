#include "recipe/follower.h"

enum { GRAVITY, TERMINAL, OPEN_TERMINAL, DRAG, VELOCITY, OPEN };

static const char *drags[] = {"quadratic", "linear"};

static const Field fields[] = {
    [GRAVITY] = {"gravity", &quantity_acceleration, "9.81", "down is positive", TYPICAL(0.1, 5000)},
    [TERMINAL] = {"terminal", &quantity_speed, "25", "the steady speed", FITTED(0.1, 5000)},
    [OPEN_TERMINAL] = {"open-terminal", &quantity_speed, "8", "the steady speed while it is open",
                       TYPICAL(0.1, 5000)},
    [DRAG] = {"drag", NULL, "quadratic", "how drag grows with speed", CHOICE(drags),
              .member = "linear_drag"},
    [VELOCITY] = {"velocity", &quantity_velocity, "0", "at the start; negative is upward", START},
    [OPEN] = {"open", &quantity_flag, "0", "whether the glider or parachute is open", LEVEL},
};

/* The velocity is what a glide is about, so it is a main column here. */
static const Column columns[] = {
    NUMBER_COLUMN("distance", COLUMN_MAIN | COLUMN_RUNNING, "distance fallen"),
    NUMBER_COLUMN("velocity", COLUMN_MAIN, "velocity (1/s)"),
};

LIBRARY_STEPPER(glide)
PARAMETERS(glide, number(settings, GRAVITY), number(settings, TERMINAL),
           number(settings, OPEN_TERMINAL), number(settings, DRAG) == 1, number(settings, VELOCITY))

static bool take(State *state, size_t input UNUSED, const double *value) {
    settle_glide_set_open(&state->glide, *value != 0);
    return true;
}

USUAL_STEP(glide, euler)

static const Method methods[] = {EXACT_METHOD, EULER_METHOD};

COLUMN_VALUES(glide, glide->distance, glide->velocity)

static void trend(const State *state, Trend *trend) {
    trend->slope[0] = state->glide.velocity;
    trend->slope[1] = glide_acceleration(&state->glide);
    trend->target[1] = state->glide.terminal;
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[0] = NAN;
    outlook->rest[1] = state->glide.terminal;
}

static double stride(const State *state) {
    const settle_glide *glide = &state->glide;
    double fastest = fmax(1, fabs(glide->velocity0) / glide->terminal);
    return fading_stride(2 * fastest * glide->def.gravity / glide->terminal, glide->clock.seconds);
}

const Recipe recipe_glide = {
    RECIPE_PARTS(glide),
    .summary = "fall toward a steady speed, with a glider or parachute",
    .description = "Falls under gravity and drag, from any start: rising, slow, or far faster than "
                   "an opening parachute allows. The distance is exact too.",
    .example = "glide velocity=-12 --at 4:open=1",
    .demo = "4:open=1",
    .stride = stride,
};
