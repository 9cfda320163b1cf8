#include "motion/tween.h"
#include "recipe/descriptor.h"
#include "recipe/spelling.h"

enum { TIME, FROM, CURVE, BEZIER, SCALE, TO };

#define MODES(family) family "-in", family "-out", family "-in-out"

/* In the order that formulas/ease_terms.c reads. */
static const char *curves[] = {
    MODES("quad"),  MODES("cubic"), MODES("quart"),   MODES("quint"),  MODES("sine"), MODES("expo"),
    MODES("circ"),  MODES("back"),  MODES("elastic"), MODES("bounce"), "linear",      "smoothstep",
    "smootherstep", "ease",         "ease-in",        "ease-out",      "ease-in-out",
};
static const char *scales[] = {"linear", "log"};

static const Quantity handle = {UNIT_PLAIN, "", -1e6, 1e6, 0};

static const Field fields[] = {
    [TIME] = {"time", &quantity_time, "1", "how long it takes", FITTED(0.02, 20)},
    [FROM] = {"from", &quantity_position, "0", "where it starts", START},
    [CURVE] = {"curve", NULL, "cubic-in-out", "its shape", .groups = GROUP_CURVE, CHOICE(curves),
               TERM(curve)},
    [BEZIER] = {"bezier", &handle, NULL, "x1,y1,x2,y2 as in CSS, with x1 and x2 in 0..1", VECTOR(4),
                .groups = GROUP_CURVE, TERM(bezier)},
    [SCALE] = {"scale", NULL, "linear",
               "log eases the ratio, as a zoom should; from and to must be above 0", CHOICE(scales),
               .member = "logarithmic"},
    [TO] = {"to", &quantity_position, "1", "where it ends; a new one starts again", LEVEL,
            .flags = FIELD_PRESET},
};

static const Column columns[] = {NUMBER_COLUMN("x", COLUMN_MAIN, "position", "from", "to")};

static const Spelling spellings[] = {OWN_SPELLING("curve"), OWN_SPELLING("bezier"), {0}};
static const Conversion conversion = {FORMULAS(ease), spellings,
                                      .results = {{"family", TERM(family)}},
                                      .members = "family mode bezier"};

EXACT_STEPPER(ease)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    Terms terms = resolved_terms(settings, 0);
    settle_ease_def def = settle_ease_defaults();
    def.time = number(settings, TIME);
    def.from = number(settings, FROM);
    def.logarithmic = number(settings, SCALE) == 1;
    def.family = (settle_ease_family)terms.family;
    def.mode = (settle_ease_mode)or_else(terms.mode, def.mode);
    for (int i = 0; i < 4; i++) {
        def.bezier[i] = or_else(terms.bezier[i], def.bezier[i]);
    }
    if (def.logarithmic && !settings->is_retune && !is_positive(def.from)) {
        return FAIL(error, "from is %g, but scale=log needs a start above 0; add from=1, say",
                    def.from);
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
        double change = ease->def.logarithmic ? ease->x * log(ease->to / ease->def.from)
                                              : ease->to - ease->def.from;
        trend->slope[0] *= change / ease->def.time;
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
    .conversion = &conversion,
    .settles = true,
    .stride = stride,
    .next_corner = next_corner,
};
