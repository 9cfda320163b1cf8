#include "recipe/follower.h"

enum { THRESHOLD, SLOW, FAST, WIDTH, GAP, SECOND, HALF_LIFE, FROM, HEALTH };
enum { PULSE, BPM, BEATS };

static const Quantity threshold = {UNIT_SHARE, "", 1e-6, 1e6, 0};
static const Quantity tempo = {UNIT_PLAIN, "beats a minute", 1e-3, 1e6, 0};
static const Quantity share_of_beat = {UNIT_SHARE, "", 1e-6, 1, 0};
static const Quantity height = {UNIT_SHARE, "", 0, 1e6, 0};

static const Field fields[] = {
    [THRESHOLD] = {"threshold", &threshold, "0.5", "the health below which it beats",
                   TYPICAL(0.05, 1)},
    [SLOW] = {"slow", &tempo, "60", "the tempo at the threshold", FITTED(30, 140)},
    [FAST] = {"fast", &tempo, "150", "the tempo at no health", FITTED(60, 260)},
    [WIDTH] = {"width", &share_of_beat, "0.18", "each bump's share of a beat", TYPICAL(0.02, 0.5)},
    [GAP] = {"gap", &share_of_beat, "0.25", "where the second bump starts; width to 1 - width",
             TYPICAL(0.05, 0.9)},
    [SECOND] = {"second", &height, "0.6", "the height of the second bump", TYPICAL(0.05, 2)},
    [HALF_LIFE] = {"half-life", &quantity_time, "0.25",
                   "how quickly it responds to a change of health", TYPICAL(0.005, 20)},
    [FROM] = {"from", &quantity_share, "1", "the first health", START},
    [HEALTH] = {"health", &quantity_share, NULL, "as a share of full; starts at from", LEVEL},
};

static const Column columns[] = {
    NUMBER_COLUMN("pulse", COLUMN_MAIN, "pulse"),
    NUMBER_COLUMN("bpm", 0, "beats a minute"),
    NUMBER_COLUMN("beats", COLUMN_RUNNING, "beats"),
};

EXACT_STEPPER(heartbeat)

static bool define(Definition *definition, const Settings *settings, Error *error) {
    settle_heartbeat_def def = {number(settings, THRESHOLD), number(settings, SLOW),
                                number(settings, FAST),      number(settings, WIDTH),
                                number(settings, GAP),       number(settings, SECOND),
                                number(settings, HALF_LIFE), number(settings, FROM)};
    definition->heartbeat = def;
    return is_within(def.gap, def.width, 1 - def.width + 1e-12) ||
           FAIL(error,
                "gap=%g and width=%g make the bumps overlap; expected width <= gap <= 1 - width",
                def.gap, def.width);
}

ONE_INPUT(heartbeat, settle_heartbeat_set_health)
COLUMN_VALUES(heartbeat, heartbeat->pulse, heartbeat->bpm, heartbeat->beats)

static void trend(const State *state, Trend *trend) {
    const settle_heartbeat *heart = &state->heartbeat;
    const settle_heartbeat_def *def = &heart->def;
    double growth = SETTLE_LN2 / def->half_life * (heart->goal - heart->level);
    double phase = heart->beats - floor(heart->beats);
    double size = phase < def->gap ? 1 : def->second;
    double angle = SETTLE_PI * fmin(1, (phase < def->gap ? phase : phase - def->gap) / def->width);
    double turning = SETTLE_PI * heart->bpm / 60 / def->width;
    if (angle < SETTLE_PI) {
        trend->slope[PULSE] =
            size * (growth * sin(angle) * sin(angle) + heart->level * turning * sin(2 * angle));
    }
    trend->slope[BPM] = (def->fast - def->slow) * growth;
    trend->slope[BEATS] = heart->bpm / 60;
}

static void outlook(const State *state, Outlook *outlook) {
    settle_heartbeat late = state->heartbeat;
    double fading = late.level == late.goal ? 0 : HALF_LIVES_TO_VANISH * late.def.half_life;
    settle_heartbeat_step(&late, fading);
    outlook->rest[PULSE] = late.goal > 0 ? NAN : 0;
    outlook->rest[BPM] = late.def.slow + (late.def.fast - late.def.slow) * late.goal;
    outlook->rest[BEATS] = NAN;
    if (late.goal > 0) {
        outlook->period = 60 / late.bpm;
        outlook->wait = fading + (ceil(late.beats) - late.beats) * outlook->period;
    }
}

/* Short strides over the bumps, and one for each pause. */
static double stride(const State *state) {
    const settle_heartbeat *heart = &state->heartbeat;
    const settle_heartbeat_def *def = &heart->def;
    double fading = fading_stride(SETTLE_LN2 / def->half_life, heart->clock.seconds);
    double phase = heart->beats - floor(heart->beats);
    double pause = phase > def->gap + def->width ? 1 - phase
                   : phase > def->width          ? def->gap - phase
                                                 : 0;
    double fastest = fmax(heart->bpm, def->slow + (def->fast - def->slow) * heart->goal);
    bool silent = heart->goal == 0 && heart->level < 1e-20;
    return silent ? fading : fmin(fading, fmax(0.9 * pause, def->width / 12) * 60 / fastest);
}

const Recipe recipe_heartbeat = {
    RECIPE_PARTS(heartbeat),
    .summary = "two beats and a pause, faster as health drops",
    .description = "Drives a low-health pulse that grows stronger and quicker as health falls. A "
                   "change of health never makes it jump, skip or repeat a beat.",
    .example = "heartbeat health=0.3 --at 2:health=0.05",
    .demo = "0.2:health=0.35 2.5:health=0.05",
    .stride = stride,
};
