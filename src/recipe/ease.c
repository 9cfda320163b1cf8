#include "motion/tween.h"
#include "recipe/descriptor.h"

enum { TIME, FROM, CURVE, BEZIER, TO };

#define MODES(family) family "-in", family "-out", family "-in-out"

/* In the order of settle_ease_family, and then CSS's names for Bezier curves. */
static const char *curves[] = {
    MODES("quad"),  MODES("cubic"), MODES("quart"),   MODES("quint"),  MODES("sine"), MODES("expo"),
    MODES("circ"),  MODES("back"),  MODES("elastic"), MODES("bounce"), "linear",      "smoothstep",
    "smootherstep", "ease",         "ease-in",        "ease-out",      "ease-in-out",
};
static const double css_handles[][4] = {
    {0.25, 0.1, 0.25, 1}, {0.42, 0, 1, 1}, {0, 0, 0.58, 1}, {0.42, 0, 0.58, 1}};

static const Quantity handle = {UNIT_PLAIN, "", -1e6, 1e6, 0};

static const Field fields[] = {
    [TIME] = {"time", &quantity_time, "1", "how long it takes", FITTED(0.02, 20)},
    [FROM] = {"from", &quantity_position, "0", "where it starts", START},
    [CURVE] = {"curve", NULL, "cubic-in-out", "its shape", .groups = GROUP_CURVE, CHOICE(curves)},
    [BEZIER] = {"bezier", &handle, NULL, "x1,y1,x2,y2 as in CSS, with x1 and x2 in 0..1", VECTOR(4),
                .groups = GROUP_CURVE},
    [TO] = {"to", &quantity_position, "1", "where it ends; a new one starts again", LEVEL,
            .flags = FIELD_PRESET},
};

static const Column columns[] = {NUMBER_COLUMN("x", COLUMN_MAIN, "position", "from", "to")};

EXACT_STEPPER(ease)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_ease_def def = settle_ease_defaults();
    def.time = number(settings, TIME);
    def.from = number(settings, FROM);
    def.family = SETTLE_EASE_BEZIER;
    int curve = (int)number(settings, CURVE);
    int plain = curve - 2 * SETTLE_EASE_LINEAR; /* its family, if it is past those with modes */
    if (has(settings, BEZIER)) {
        vector(settings, BEZIER, def.bezier);
    } else if (plain >= SETTLE_EASE_BEZIER) {
        copy_vector(def.bezier, css_handles[plain - SETTLE_EASE_BEZIER], 4);
    } else {
        def.family = (settle_ease_family)(plain >= SETTLE_EASE_LINEAR ? plain : curve / 3);
        def.mode = (settle_ease_mode)(curve % 3);
    }
    definition->ease = def;
    return (is_within(def.bezier[0], 0, 1) && is_within(def.bezier[2], 0, 1)) ||
           FAIL(error, "bezier: x1 is %g and x2 is %g, expected both from 0 to 1", def.bezier[0],
                def.bezier[2]);
}

ONE_INPUT(ease, settle_ease_set_target)
COLUMN_VALUES(ease, ease->x)

static void trend(const State *state, Trend *trend) {
    const settle_ease *ease = &state->ease;
    trend->target[0] = ease->to;
    if (!ease->done && ease->to != ease->def.from) {
        /* On a bounce, rounding must not pick the arc that has just ended. */
        double ahead = ease->def.family == SETTLE_EASE_BOUNCE ? SETTLE_INSTANT : 0;
        trend->slope[0] =
            settle_tween(&ease->def, (ease->clock.seconds + ahead) / ease->def.time).slope;
        trend->slope[0] *= (ease->to - ease->def.from) / ease->def.time;
    }
}

static void outlook(const State *state, Outlook *outlook) {
    outlook->rest[0] = state->ease.to;
}

static double stride(const State *state) {
    return state->ease.done ? INFINITY : state->ease.def.time / 128;
}

/* The corners are the end, the middle of circ-in-out, and where a bounce touches the floor. */
static double next_corner(const State *state, double horizon UNUSED) {
    static const double floors[] = {1, 0.25 / 2.75, 0.75 / 2.75, 1.75 / 2.75};
    const settle_ease_def *def = &state->ease.def;
    double now = state->ease.clock.seconds;
    double size = def->mode == SETTLE_EASE_IN_OUT ? def->time / 2 : def->time;
    double next = def->time;
    size_t count =
        def->family == SETTLE_EASE_BOUNCE ? COUNT(floors) : def->family == SETTLE_EASE_CIRC;
    for (size_t i = 0; i < count; i++) {
        double in = floors[i] * size;
        double out = def->time - in;
        next = def->mode != SETTLE_EASE_OUT && !has_reached(now, in) ? fmin(next, in) : next;
        next = def->mode != SETTLE_EASE_IN && !has_reached(now, out) ? fmin(next, out) : next;
    }
    return state->ease.done ? INFINITY : next - now;
}

const Recipe recipe_ease = {
    RECIPE_PARTS(ease),
    .summary = "the classic tweens, and cubic-bezier",
    .description =
        "Goes from one value to another in a fixed time, along a named curve. Every curve "
        "starts and ends exactly on its values, with no snap.",
    .example = "ease curve=back-out time=0.4 to=10",
    .stride = stride,
    .next_corner = next_corner,
};
