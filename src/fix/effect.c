#include "fix/effect.h"

#include "base/memory.h"
#include "rule/frame.h"

#include <math.h>

enum { LONGEST_WAIT = 64, MOST_FRAMES = 100000, RESTLESS_SECONDS = 4, FAR_START = 100 };

#define NOTICEABLE 1e-6 /* a share of a metric; less is rounding */

/* One state of a run, less its start. */
typedef struct {
    double *values;
    size_t count;
    double fps;
    bool blew_up;
} Trace;

/* A force may take a frame to reach a position. */
static bool moves_from(const Rule *rule, const double *start, size_t state) {
    double values[MAX_RULE_VARIABLES];
    memcpy(values, start, sizeof values);
    for (int frame = 0; frame < 3 && values[state] == start[state]; frame++) {
        rule_frame(rule, values, 1 / rule->ref_fps);
    }
    return values[state] != start[state];
}

static bool arrives_at_once(const Rule *rule, const double *start, size_t state) {
    double values[MAX_RULE_VARIABLES];
    memcpy(values, start, sizeof values);
    rule_frame(rule, values, 1 / rule->ref_fps);
    return !moves_from(rule, values, state);
}

/* Of the states that depend on the frame rate or read one that does, if there are any. */
static size_t watched_state(const Rule *rule) {
    bool has_several = rule->states & (rule->states - 1);
    VariableSet dependent = has_several ? rule_dependent_states(rule) : 0;
    for (size_t i = 0; i < rule->steps.count; i++) {
        Steps step = {&rule->steps.items[i], 1};
        dependent |= steps_read(step) & dependent ? steps_assign(step) & rule->states : 0;
    }
    return rule_main_state_of(rule, dependent ? dependent : rule->states);
}

static void start_to_move(const Rule *rule, size_t main, double *values) {
    rule_start(rule, values);
    /* A velocity is tried first, so that a position still starts at 0. */
    for (int pass = 0; pass < 2 && rule->states && !moves_from(rule, values, main); pass++) {
        for (size_t i = 0; i < rule->variable_count; i++) {
            const Variable *variable = &rule->variables[i];
            if (variable->role == VARIABLE_STATE && !variable->is_given && (i == main) == pass) {
                values[i] = 1;
            }
        }
    }
    double far_start[MAX_RULE_VARIABLES];
    for (size_t i = 0; i < MAX_RULE_VARIABLES; i++) {
        const Variable *variable = &rule->variables[i];
        bool is_chosen =
            is_target(variable) || (variable->role == VARIABLE_STATE && !variable->is_given);
        far_start[i] = values[i] * (is_chosen ? FAR_START : 1);
    }
    if (arrives_at_once(rule, values, main) && !arrives_at_once(rule, far_start, main)) {
        memcpy(values, far_start, sizeof far_start);
    }
}

void lively_start(const Rule *rule, double *values) {
    start_to_move(rule, watched_state(rule), values);
}

static Trace trace_of(const Rule *rule, size_t state, double fps, double seconds) {
    size_t frames = (size_t)fmin(ceil(seconds * fps), MOST_FRAMES);
    Trace trace = {allocate(frames + 1, sizeof(double)), 1, fps, false};
    double values[MAX_RULE_VARIABLES];
    start_to_move(rule, state, values);
    double start = values[state];
    while (trace.count <= frames && !(trace.blew_up = !rule_frame(rule, values, 1 / fps))) {
        trace.values[trace.count++] = values[state] - start;
    }
    return trace;
}

static double last_of(const Trace *trace) {
    return trace->values[trace->count - 1];
}

static double value_at(const Trace *trace, double time) {
    double place = time * trace->fps;
    if (place >= (double)trace->count - 1) {
        return last_of(trace);
    }
    size_t frame = (size_t)place;
    return trace->values[frame] +
           (trace->values[frame + 1] - trace->values[frame]) * (place - (double)frame);
}

static double reach_of(const Trace *trace) {
    double reach = 0;
    for (size_t i = 0; i < trace->count; i++) {
        reach = fmax(reach, fabs(trace->values[i]));
    }
    return reach;
}

static bool rests(const Trace *trace) {
    double moved = 0;
    for (size_t i = 3 * trace->count / 4; i < trace->count; i++) {
        moved = fmax(moved, fabs(trace->values[i] - last_of(trace)));
    }
    return !trace->blew_up && moved <= 1e-7 * reach_of(trace);
}

static double halfway_time(const Trace *trace) {
    double half = last_of(trace) / 2;
    bool snaps = trace->count > 1 && trace->values[1] == last_of(trace);
    for (size_t i = 1; half != 0 && !snaps && i < trace->count; i++) {
        if (trace->values[i] / half >= 1) {
            double before = trace->values[i - 1];
            return ((double)i - 1 + (half - before) / (trace->values[i] - before)) / trace->fps;
        }
    }
    return NAN;
}

/* The frame after which it first turns back; 0 if it does not. */
static size_t turning_frame(const Trace *trace) {
    size_t peak = 0;
    for (size_t i = 1; i < trace->count; i++) {
        double value = trace->values[i];
        if (peak != 0 && value / trace->values[peak] < 1 - 1e-9) {
            return peak;
        }
        peak = fabs(value) > fabs(trace->values[peak]) ? i : peak;
    }
    return 0;
}

static double first_peak(const Trace *trace) {
    size_t frame = turning_frame(trace);
    return frame ? trace->values[frame] : NAN;
}

static double metric_of(const Trace *trace, EffectKind kind) {
    switch (kind) {
    case EFFECT_HALFWAY:
        return halfway_time(trace);
    case EFFECT_TRAVEL:
        return fabs(last_of(trace));
    case EFFECT_PEAK:
        return fabs(first_peak(trace));
    case EFFECT_TURN:
        return (double)turning_frame(trace) / trace->fps;
    case EFFECT_OVERSHOOT:
        return fmax(first_peak(trace) / last_of(trace) - 1, 0);
    default:
        return fabs(value_at(trace, 1));
    }
}

/* How much a designer would notice it, as a share. A turn is only timed to the nearest frame. */
static double weight_of(EffectKind kind, double tuned, double other, double longest_frame) {
    double gap = fabs(other - tuned) - (kind == EFFECT_TURN ? longest_frame : 0);
    return kind == EFFECT_OVERSHOOT ? gap : gap / fmax(tuned, other);
}

static void choose_metric(Effect *effect, const Trace *tuned, const Trace *other) {
    static const EffectKind resting[] = {EFFECT_TRAVEL, EFFECT_HALFWAY, EFFECT_OVERSHOOT};
    static const EffectKind returning[] = {EFFECT_PEAK, EFFECT_TURN};
    static const EffectKind running[] = {EFFECT_SECOND};
    bool arrives = rests(tuned) && rests(other) && fabs(last_of(tuned)) > 1e-3 * reach_of(tuned);
    const EffectKind *kinds = arrives                                        ? resting
                              : isnan(first_peak(tuned) + first_peak(other)) ? running
                                                                             : returning;
    double most = NOTICEABLE;
    size_t count = arrives ? COUNT(resting) : kinds == returning ? COUNT(returning) : 1;
    for (size_t i = 0; i < count; i++) {
        double a = metric_of(tuned, kinds[i]);
        double b = metric_of(other, kinds[i]);
        double weight = weight_of(kinds[i], a, b, 1 / fmin(tuned->fps, other->fps));
        if (weight > most) {
            most = 1.5 * weight; /* a later one must say clearly more */
            *effect = (Effect){kinds[i], effect->state, effect->fps, a, b, effect->share};
        }
    }
}

Effect rule_effect(const Rule *rule, double fps) {
    Error lack;
    if (!rule->states || !rule_check_values(rule, &lack)) {
        return (Effect){EFFECT_NONE, "", fps, NAN, NAN, rule->states ? NAN : 0};
    }
    size_t state = watched_state(rule);
    Effect effect = {EFFECT_NONE, rule->variables[state].name, fps, NAN, NAN, 0};
    MemoryMark mark = memory_mark();
    Trace tuned = {0};
    Trace other = {0};
    for (int seconds = RESTLESS_SECONDS; seconds <= LONGEST_WAIT; seconds *= 4) {
        tuned = trace_of(rule, state, rule->ref_fps, seconds);
        other = trace_of(rule, state, fps, seconds);
        if (rests(&tuned) && rests(&other)) {
            break;
        }
    }
    double until = rests(&tuned) ? INFINITY : 1;
    double reach = 0;
    const Trace *slower = fps < rule->ref_fps ? &other : &tuned;
    for (size_t i = 0; i < slower->count && (double)i / slower->fps <= until; i++) {
        double time = (double)i / slower->fps;
        effect.share = fmax(effect.share, fabs(value_at(&tuned, time) - value_at(&other, time)));
        reach = fmax(reach, fabs(value_at(&tuned, time)));
    }
    effect.share = effect.share > 0 ? effect.share / reach : 0;
    if (rests(&tuned) && (other.blew_up || reach_of(&other) > 1e6 * reach_of(&tuned))) {
        effect.kind = EFFECT_BLOWS_UP;
        effect.share = INFINITY;
    } else {
        choose_metric(&effect, &tuned, &other);
    }
    memory_release(mark);
    return effect;
}

/* Rounded to as few digits as tell the two apart, and never with an exponent for being large. */
static void tell_apart(double a, double b, const char **texts) {
    for (int digits = 2; digits <= 9; digits++) {
        for (size_t i = 0; i < 2; i++) {
            double value = i ? b : a;
            texts[i] = value >= 10 && value < 1e9
                           ? format("%.*f", (int)fmax(digits - 1 - floor(log10(value)), 0), value)
                           : format("%.*g", digits + 1, value);
        }
        if (strcmp(texts[0], texts[1]) != 0) {
            return;
        }
    }
}

const char *effect_text(Effect effect) {
    bool in_ms = (effect.kind == EFFECT_HALFWAY || effect.kind == EFFECT_TURN) &&
                 fmax(effect.tuned, effect.other) < 1;
    double scale = in_ms ? 1000 : effect.kind == EFFECT_OVERSHOOT ? 100 : 1;
    const char *texts[2];
    tell_apart(effect.other * scale, effect.tuned * scale, texts);
    const char *at = format("at %g fps %s", effect.fps, effect.state);
    switch (effect.kind) {
    case EFFECT_HALFWAY:
        return format("%s gets halfway in %s %s, not %s", at, texts[0], in_ms ? "ms" : "s",
                      texts[1]);
    case EFFECT_TURN:
        return format("%s turns back after %s %s, not %s", at, texts[0], in_ms ? "ms" : "s",
                      texts[1]);
    case EFFECT_TRAVEL:
        return format("%s goes %s before it rests, not %s", at, texts[0], texts[1]);
    case EFFECT_PEAK:
        return format("%s goes %s before it turns back, not %s", at, texts[0], texts[1]);
    case EFFECT_OVERSHOOT:
        return format("%s overshoots by %s%%, not %s%%", at, texts[0], texts[1]);
    case EFFECT_SECOND:
        return format("%s goes %s in the first second, not %s", at, texts[0], texts[1]);
    case EFFECT_BLOWS_UP:
        return format("%s blows up", at);
    default:
        return format("%s moves otherwise from some starts, or with other constants", at);
    }
}
