/* Other engines' names for a spring. The formulas are in formulas/spring_terms.c. */
#include "recipe/spring_spellings.h"

#include "recipe/lookup.h"

static const char *preset_names[] = {
    "swiftui.smooth",        "swiftui.snappy",      "swiftui.bouncy",     "react-spring.default",
    "react-spring.gentle",   "react-spring.wobbly", "react-spring.stiff", "react-spring.slow",
    "react-spring.molasses", "reanimated.gentle",   "reanimated.wiggly",  "reanimated.snappy",
};

static const Quantity some_damping = {UNIT_SHARE, "", 1e-6, 1e9, 0};
static const Quantity motion_duration = {UNIT_SECONDS, "s", 0.01, 10, 0}; /* as Motion clamps it */
static const Quantity angular_frequency = {UNIT_PLAIN, "rad/s", 1e-6, 1e6, 0};

/* Below these, no stiffness or damping is left. */
static const Quantity tension = {UNIT_PLAIN, "", -23.59, 1e9, 0};
static const Quantity friction = {UNIT_PLAIN, "", -0.33333333334, 1e9, 0};

/* An engine's names stand for the whole motion, so each is in both groups. */
#define HELPED_PART(name, quantity, term, low, high, help)                                         \
    {                                                                                              \
        name, &(quantity), NULL, help, .groups = GROUP_SPEED | GROUP_DAMPING, TERM(term),          \
                                       TYPICAL(low, high)                                          \
    }
#define PART(...) HELPED_PART(__VA_ARGS__, "")
#define TIME(name, term) PART(name, quantity_time, term, 0.01, 20)
#define RATIO(name) PART(name, quantity_damping_ratio, damping_ratio, 0.03, 4)
#define BOUNCE(name, term) PART(name, quantity_bounce, term, -0.75, 0.95)
#define STIFFNESS(name) PART(name, quantity_stiffness, stiffness, 0.1, 40000)
#define DAMPING(name) PART(name, quantity_damping, damping, 0.2, 400)
#define MASS(name) PART(name, quantity_positive, mass, 0.1, 10)

static const Field engine_fields[] = {
    TIME("unity.smooth-time", critical_smooth_time),
    TIME("unreal.smoothing-time", smooth_time),
    RATIO("unreal.damping-ratio"),
    TIME("holden.halflife", holden_halflife),
    PART("holden.damping-ratio", some_damping, damping_ratio, 0.03, 4),
    HELPED_PART("harmonica.angular-frequency", angular_frequency, omega, 0.03, 200,
                "the frequency, if it were undamped"),
    RATIO("harmonica.damping-ratio"),
    TIME("swiftui.duration", response),
    BOUNCE("swiftui.bounce", bounce),
    TIME("swiftui.response", response),
    RATIO("swiftui.damping-fraction"),
    TIME("flutter.duration", response),
    BOUNCE("flutter.bounce", bounce),
    STIFFNESS("android.stiffness"),
    RATIO("android.damping-ratio"),
    STIFFNESS("motion.stiffness"),
    DAMPING("motion.damping"),
    MASS("motion.mass"),
    TIME("motion.visual-duration", motion_visual_duration),
    HELPED_PART("motion.duration", motion_duration, motion_duration, 0.05, 10,
                "the time until about a thousandth of the way is left"),
    BOUNCE("motion.bounce", motion_bounce),
    STIFFNESS("react-spring.tension"),
    DAMPING("react-spring.friction"),
    MASS("react-spring.mass"),
    STIFFNESS("reanimated.stiffness"),
    DAMPING("reanimated.damping"),
    MASS("reanimated.mass"),
    HELPED_PART("origami.tension", tension, origami_tension, 1, 2000, "higher is quicker"),
    HELPED_PART("origami.friction", friction, origami_friction, 0.1, 100, "higher oscillates less"),
    {"preset", .help = "", CHOICE(preset_names), .groups = GROUP_SPEED | GROUP_DAMPING,
     TERM(preset)},
};

static const char *unless_critical(const Terms *t) {
    return fabs(t->damping_ratio - 1) > 1e-10 ? "it is always critically damped" : NULL;
}

static const char *if_undamped(const Terms *t) {
    return t->damping_ratio == 0 ? "it needs some damping" : NULL;
}

static const char *unless_motion_plays_it(const Terms *t) {
    return is_within(t->damping_ratio, MOTION_LEAST_RATIO, 1 / MOTION_LEAST_RATIO)
               ? NULL
               : "its damping ratio is 0.05 to 20";
}

#define OVERDAMPED (1 + 1e-9)
#define MOTION_12_CAVEAT "Motion 12 plays a negative bounce as 0; Motion 15 does not"

static const Spelling spellings[] = {
    OWN_SPELLING("frequency", "damping-ratio"),
    OWN_SPELLING("smooth-time", "damping-ratio"),
    OWN_SPELLING("response", "bounce"),
    OWN_SPELLING("stiffness", "damping"),
    {"unity", "Unity SmoothDamp", .names = {"unity.smooth-time"}, .objection = unless_critical,
     .caveat = "SmoothDamp approximates the exponential: see spring --method smoothdamp"},
    {"unreal", "Unreal", .names = {"unreal.smoothing-time", "unreal.damping-ratio"},
     .defaults = {NULL, "1"}},
    {"holden", "Holden", .names = {"holden.halflife", "holden.damping-ratio"},
     .defaults = {NULL, "1"}, .objection = if_undamped},
    {"harmonica", "Harmonica", .names = {"harmonica.angular-frequency", "harmonica.damping-ratio"}},
    {"swiftui", "SwiftUI", .names = {"swiftui.duration", "swiftui.bounce"},
     .defaults = {"0.5", "0"}},
    {"swiftui", "SwiftUI, by response", .names = {"swiftui.response", "swiftui.damping-fraction"},
     .defaults = {"0.5", "0.825"}},
    {"flutter", "Flutter", .names = {"flutter.duration", "flutter.bounce"},
     .defaults = {"0.5", "0"}},
    {"android", "Android", .names = {"android.stiffness", "android.damping-ratio"},
     .defaults = {"1500", "0.5"}},
    {"motion", "Motion", .names = {"motion.stiffness", "motion.damping", "motion.mass"},
     .defaults = {"100", "10", "1"}},
    {"motion", "Motion, by visual duration", .names = {"motion.visual-duration", "motion.bounce"},
     .defaults = {NULL, "0"}, .objection = unless_motion_plays_it, .caveat = MOTION_12_CAVEAT,
     .caveat_from = OVERDAMPED},
    {"motion", "Motion, by duration", .names = {"motion.duration", "motion.bounce"},
     .defaults = {"0.8", "0.3"}, .objection = unless_motion_plays_it, .caveat = MOTION_12_CAVEAT,
     .caveat_from = OVERDAMPED},
    {"react-spring", "react-spring",
     .names = {"react-spring.tension", "react-spring.friction", "react-spring.mass"},
     .defaults = {"170", "26", "1"},
     .caveat =
         "it takes Euler steps of whole milliseconds, rounded up: 2% fast at 60 Hz, 20% at 240 Hz"},
    {"reanimated", "Reanimated",
     .names = {"reanimated.stiffness", "reanimated.damping", "reanimated.mass"},
     .defaults = {"900", "120", "4"},
     .caveat = "it plays a damping ratio above 1 as 1, so it will arrive sooner",
     .caveat_from = OVERDAMPED},
    {"origami", "Origami", .names = {"origami.tension", "origami.friction"},
     .defaults = {"40", "7"}},
    {0},
};

#define SPRING_CONVERSION                                                                          \
    FORMULAS(spring), spellings, engine_fields, COUNT(engine_fields),                              \
        .results = {{"omega", TERM(omega)}, {"zeta", TERM(damping_ratio)}},                        \
        .members = "omega damping_ratio"

const Conversion spring_conversion = {
    SPRING_CONVERSION, .heading = "A spring with omega %s rad/s and damping ratio %s",
    .step = STEP_MATRIX};
const Conversion log_spring_conversion = {
    SPRING_CONVERSION,
    .heading = "A spring on the scale's logarithm, with omega %s rad/s and damping ratio %s"};

Setting restate_spring(const Field *fields, double omega, double zeta, unsigned group) {
    return group == GROUP_SPEED ? (Setting){&fields[SMOOTH_TIME], scalar_value(2 / omega), false}
                                : (Setting){&fields[DAMPING_RATIO], scalar_value(zeta), false};
}

const char *spring_doubt(const Settings *settings) {
    const Recipe *recipe = settings->recipe;
    const Setting *bounce = settings_find(settings, find_field(recipe, "motion.bounce"));
    if (bounce && bounce->is_default &&
        settings_find(settings, find_field(recipe, "motion.visual-duration"))) {
        return "Motion ignores visualDuration unless bounce is given too, and plays stiffness 100 "
               "and damping 10; this is the curve that it plays with bounce: 0";
    }
    return bounce && bounce->value.at[0] < 0
               ? "Motion 12 plays a negative bounce as 0; this is the curve of Motion 15"
               : NULL;
}
