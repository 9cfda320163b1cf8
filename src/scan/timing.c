#include "scan/timing.h"

#include "base/memory.h"
#include "formats/source/expression.h"
#include "scan/names.h"
#include "scan/types.h"
#include "scan/values.h"

#include <math.h>

enum { MAX_TRACE_DEPTH = 40, OPERANDS_TRACED = 400, FIELDS_TRACED = 2 };

#define LEAST_RATE 0.01 /* per second */

#define TIME_SCALE_WORDS "scale timescale speed slow* freq* dilation"

typedef struct {
    Block *at;
    int depth, fields; /* how many it has gone through */
    int *operands_left;
} Trace;

static const Timing constant = {.kind = TIMING_NONE};
static const Timing varying = {.kind = TIMING_VARIES};

static Timing trace_span(Span span, Trace trace);

static Trace within(Trace trace, Block *at) {
    return (Trace){at, trace.depth + 1, trace.fields, trace.operands_left};
}

static Timing stronger(Timing a, Timing b) {
    return b.kind > a.kind || (b.kind == a.kind && b.is_dt && a.unit == 0) ? b : a;
}

/* By its spelling alone, as deltaTime is and delta is not. */
static bool is_spelled_as_dt(const SourceToken *name) {
    bool is_length = has_word(name, "dt deltatime frametime timestep timedelta") ||
                     (has_word(name, "delta") && has_word(name, "time t sec* ms milli* frame")) ||
                     (has_word(name, "time") && has_word(name, "frame step")) ||
                     source_is_any(name, "getDelta get_delta GetDelta ElapsedGameTime elapsedMS");
    return is_length && !has_word(name, "fixed physics max* min* target inv* last prev* next start "
                                        "end total count* acc* sum average history");
}

bool is_named_for_frames(const SourceToken *name) {
    return name && has_word(name, "update* tick step process animate loop frame simulate");
}

/* Only JavaScript's engines differ in this. */
static double usual_unit(const SourceToken *name, const Script *script) {
    if (has_word(name, "ms msec* milli*")) {
        return MILLISECOND;
    }
    bool is_seconds = has_word(name, "sec*") || source_is(name, "getDelta");
    return is_seconds || !script_is(script, SOURCE_JAVASCRIPT) ? 1 : 0;
}

static bool uses_other_units(const Script *script) {
    const char *text = script->tokens.text;
    return strstr(text, "haser") || strstr(text, "PIXI") || strstr(text, "pixi") ||
           strstr(text, "AFRAME");
}

static Timing dt_in(double unit) {
    return (Timing){TIMING_LINEAR, true, unit, .cap = 0};
}

/* For a variable that cannot be traced to a clock. Godot and Unreal have no other unit. */
static Timing dt_by_name(const SourceToken *name, Script *script, double unit) {
    return (Timing){TIMING_LINEAR, true, unit,
                    unit == 1 && !has_word(name, "sec*") && !script_is(script, SOURCE_GDSCRIPT) &&
                        !is_unreal(script),
                    .cap = 0};
}

/* The product of a term's known factors. `rest` gets the one that is not known, if there is just
 * one apart from a scale of time, which has one of `scale_words`. */
static double split_scale(Span term, Block *at, const char *scale_words, Span *rest) {
    Parts factors = split_product(span_bare(term));
    double scale = 1;
    size_t unknown = 0;
    for (size_t i = 0; i < factors.count; i++) {
        Span factor = factors.items[i];
        double value = value_of(factor, at);
        if (factors.count > 1 && isnan(value) && span_has_word(factor, scale_words) &&
            !span_has_word(factor, "dt delta*")) {
            continue;
        }
        if (!isnan(value)) {
            scale *= factors.is_inverse[i] ? 1 / value : value;
        } else {
            *rest = span_bare(factor);
            unknown += 1 + factors.is_inverse[i];
        }
    }
    return unknown == 1 ? scale : NAN;
}

/* Whether split_scale passes over a factor. */
static bool has_unknown_scale(Span term, Block *at) {
    Span rest = term;
    return isnan(split_scale(term, at, "", &rest));
}

/* The seconds in 1 of a reading of the clock. */
static double unit_of_timestamp(Span stamp, Trace trace) {
    Span rest = stamp;
    double scale = split_scale(stamp, trace.at, TIME_SCALE_WORDS, &rest);
    const SourceToken *name = final_name(rest);
    if (isnan(scale) || !name || trace.depth > MAX_TRACE_DEPTH) {
        return 0;
    }
    Lookup writes = is_member(name) || !find_local(trace.at, name)
                        ? writes_to_field(trace.at->script, name)
                        : writes_to(trace.at, name);
    writes = lookup_last(lookup_before(writes, name), 1);
    const Statement *write = writes.count ? writes.items[0].item : NULL;
    if (write && write->span.end <= name && write->block->function == trace.at->function) {
        return write->change == CHANGE_SET
                   ? unit_of_timestamp(write->value, within(trace, write->block)) / scale
                   : MILLISECOND / value_of(write->value, write->block) / scale; /* now *= 0.001 */
    }
    bool counts_seconds =
        source_is_any(name, "getElapsedTime elapsedTime currentTime") && is_member(name);
    bool counts_milliseconds = has_word(name, "ticks millis* ms msec") ||
                               (script_is(trace.at->script, SOURCE_JAVASCRIPT) && !counts_seconds);
    return (counts_milliseconds ? MILLISECOND : 1) / scale;
}

/* Seconds, milliseconds, or frames of 60 fps as people round them. */
static double known_unit(double unit) {
    static const double units[] = {1, MILLISECOND, FRAME};
    for (size_t i = 0; i < COUNT(units); i++) {
        if (fabs(unit / units[i] - 1) < (units[i] == FRAME ? 0.01 : 1e-6)) {
            return units[i];
        }
    }
    return unit == 0 || isnan(unit) ? 0 : ODD_UNIT;
}

/* The seconds in 1 of a length whose calls or types name a small unit, as asMilliseconds() does;
 * or 0. The brackets of a template hide a last factor from split_scale. */
static double spelled_unit(Span length, Block *at) {
    double unit = span_has_word(length, "nano*")             ? 1e-9
                  : span_has_word(length, "micro* usec*")    ? 1e-6
                  : span_has_word(length, "milli* msec* ms") ? MILLISECOND
                                                             : 0;
    const SourceToken *sign = span_find(length, "* /");
    if (!sign || unit == 0) {
        return unit;
    }
    double factor = value_of((Span){sign + 1, length.end}, at);
    return isnan(factor) ? ODD_UNIT : source_is(sign, "/") ? unit * factor : unit / factor;
}

static Timing capped(Timing timing, double limit) {
    double seconds = limit * timing.unit;
    timing.cap = seconds > 0 && (timing.cap == 0 || seconds < timing.cap) ? seconds : timing.cap;
    return timing;
}

/* A value that is stored under a name for time is dt if it is dt converted, scaled or limited, or
 * is the difference of this frame's time and the last one's. */
static Timing as_frame_length(Span value, const SourceToken *name, Trace trace) {
    Span rest = value;
    /* `step = speed * dt` is a distance or a weight, where `dt = speed * delta` is a time. */
    bool is_time = is_spelled_as_dt(name) || has_word(name, "tick elapsed gdt sec* ms");
    double scale =
        split_scale(value, trace.at, is_time ? TIME_SCALE_WORDS : "timescale freq*", &rest);
    Parts terms = split_sum(rest);
    const SourceToken *opener =
        span_is_empty(rest) ? rest.first : rest.end - 1 + rest.end[-1].partner;
    Timing timing = trace_span(value, trace);
    if (isnan(scale) || trace.depth > MAX_TRACE_DEPTH || *trace.operands_left < 0) {
        return timing;
    }
    if (terms.count == 2 && terms.is_inverse[1] && timing.kind != TIMING_LINEAR) {
        bool is_length =
            is_spelled_as_dt(name) ||
            (span_has_word(terms.items[0], "now time* tick*") &&
             (has_word(name, "delta") || span_has_word(terms.items[1], "last prev* old then")));
        return is_length ? dt_in(known_unit(unit_of_timestamp(terms.items[0], trace) / scale))
                         : timing;
    }
    Timing inner = constant;
    /* A frame may be timed in parts. */
    if (terms.count > 1 && span_find(rest, "+") &&
        trace_span(terms.items[terms.count - 1], trace).is_dt) {
        inner = trace_span(terms.items[0], trace);
    }
    if (opener > rest.first && opens_with(opener, '(') &&
        has_word(opener - 1, "min* max* fmin* fmax* clamp*")) {
        Parts limited = split_list(span_inside(opener));
        double limit = NAN;
        for (size_t i = 0; i < limited.count; i++) {
            inner =
                stronger(inner, as_frame_length(limited.items[i], name, within(trace, trace.at)));
            limit = fmax(limit, value_of(limited.items[i], trace.at));
        }
        inner = has_word(opener - 1, "max* fmax*") ? inner : capped(inner, limit);
    }
    inner = inner.is_dt ? inner : trace_span(rest, trace);
    if (!inner.is_dt && is_spelled_as_dt(name) && spelled_unit(rest, trace.at) != 0) {
        return dt_in(known_unit(spelled_unit(rest, trace.at) / scale));
    }
    if (inner.unit == 0 && (inner.is_dt || is_spelled_as_dt(name)) && scale < 1 &&
        known_unit(MILLISECOND / scale) > 0) {
        return dt_in(known_unit(MILLISECOND / scale)); /* the conversion shows what it was */
    }
    inner.unit = known_unit(inner.unit / scale);
    inner.is_scaled = inner.is_scaled || has_unknown_scale(value, trace.at);
    inner.is_guess = inner.is_guess && inner.unit == 1;
    /* In a unit that is unknown, a factor may be a conversion or a speed. */
    bool is_converted = inner.unit > 0 || (inner.unit == 0 && scale == 1);
    return inner.is_dt && (is_time || is_converted) ? inner : timing;
}

/* What a variable holds after it is given this value. */
static Timing trace_stored(Span value, const SourceToken *name, Trace trace) {
    return has_word(name, TIME_WORDS) ? as_frame_length(value, name, trace)
                                      : trace_span(value, trace);
}

static Timing trace_write(const Statement *write, const SourceToken *name, Trace trace) {
    trace = within(trace, write->block);
    if (write->change == CHANGE_SET && !span_mentions(write->value, write->target)) {
        return trace_stored(write->value, name, trace);
    }
    return varying;
}

/* Where the calls disagree, nothing is claimed. */
static Timing trace_arguments(const Local *local, Trace trace, size_t *call_count) {
    const Block *function = local->block;
    Lookup calls = function->name ? calls_named(function->script, function->name) : (Lookup){0};
    size_t arity = parameters_of(function).count;
    Timing all = constant;
    calls = lookup_last(calls, MAX_CANDIDATES);
    for (size_t i = 0; i < calls.count; i++) {
        const CallSite *call = calls.items[i].item;
        Parts arguments = split_list(call->arguments);
        size_t place = (size_t)local->parameter - 1 + (arguments.count == arity + 1);
        if (place >= arguments.count || arguments.count > arity + 1 ||
            (arguments.count < arity && !has_word(local->name, "dt delta*"))) {
            continue;
        }
        Span argument = arguments.items[place];
        Timing one = trace_stored(argument, local->name, within(trace, call->block));
        if (one.kind == TIMING_NONE && isnan(value_of(argument, call->block)) &&
            has_word(local->name, TIME_WORDS)) {
            continue;
        }
        if ((*call_count)++ == 0 || (one.is_dt && (!all.is_dt || all.unit == 0))) {
            all = one;
        } else if (all.is_dt) {
            all.unit = one.is_dt && one.unit != 0 && one.unit != all.unit ? NAN : all.unit;
        } else if (one.kind != all.kind) {
            all = varying;
        }
    }
    all.unit = isnan(all.unit) ? 0 : all.unit;
    /* Those calls may be of another function with this name. */
    if (all.kind != TIMING_NONE && !has_word(local->name, TIME_WORDS " d") &&
        (functions_named(function->script, function->name).count > 1 ||
         has_word(function->name, "lerp* slerp mix"))) {
        return varying;
    }
    return all;
}

/* For a parameter that is in seconds by its name alone. A whole number is not, dt / 1000 shows
 * milliseconds, and a factor such as 0.005 is too small for a rate per second. */
static double unit_by_use(const Local *local) {
    double unit = 1;
    EACH_TOKEN(token, local->declarator) {
        unit = is_whole_type(token) ? 0 : unit;
    }
    EACH_TOKEN(token, local->block->body) {
        if (!same_token(token, local->name) || is_member(token)) {
            continue;
        }
        double factor = source_is_any(token + 1, "/ /=")   ? 1 / source_number(token + 2)
                        : source_is_any(token + 1, "* *=") ? source_number(token + 2)
                        : source_is(token - 1, "*")        ? source_number(token - 2)
                                                           : NAN;
        if (factor == MILLISECOND && source_is_any(token + 1, "/ /= *=")) {
            return MILLISECOND;
        }
        unit = factor < LEAST_RATE ? 0 : unit;
    }
    return unit;
}

static Timing trace_parameter(Local *local, Trace trace) {
    const Block *function = local->block;
    const SourceToken *name = local->name;
    if (function->dt_parameter == local->parameter && function->dt_unit != 0) {
        return dt_in(function->dt_unit);
    }
    if (function->dt_parameter != 0 && function->dt_parameter != local->parameter) {
        return varying;
    }
    if (!local->timing) {
        local->timing = allocate(1, sizeof *local->timing); /* so that recursion ends here */
        size_t calls = 0;
        trace.operands_left = &(int){OPERANDS_TRACED};
        Timing timing = trace_arguments(local, trace, &calls);
        bool is_delta = source_is_any(name, "delta _delta p_delta Delta elapsed") && calls == 0 &&
                        !span_has_word(local->declarator, "vec* point") &&
                        (is_named_for_frames(function->name) || function->pace ||
                         script_is(function->script, SOURCE_GDSCRIPT));
        bool is_given_a_number = calls > 0 && timing.kind == TIMING_NONE;
        if (!timing.is_dt && (is_delta || (is_spelled_as_dt(name) && !is_given_a_number))) {
            double unit = usual_unit(name, function->script);
            /* With no sign of another unit, it is in seconds. */
            timing = dt_by_name(
                name, function->script,
                unit == 0 && !is_delta && !uses_other_units(function->script) ? 1 : unit);
            if (timing.is_guess) {
                timing.unit = unit_by_use(local);
                timing.is_guess = timing.unit == 1;
            }
        }
        *local->timing = timing;
    }
    return *local->timing;
}

static Timing trace_local(Local *local, const SourceToken *name, Trace trace) {
    if (!local->parameter && !local->declaration) {
        return varying; /* a loop's */
    }
    Lookup writes = writes_to(local->block, name);
    Lookup earlier = lookup_last(lookup_before(writes, name), MAX_CANDIDATES);
    if (!local->parameter && writes.count == 0) {
        return varying; /* set through its address, or by a pattern */
    }
    /* A later line of a loop may add to it. */
    Timing timing = constant;
    if (earlier.items + earlier.count < writes.items + writes.count) {
        const Statement *next = earlier.items[earlier.count].item;
        timing =
            next->change == CHANGE_SET || next->declares || next->is_method ? constant : varying;
    }
    double scale = 1;
    bool is_scaled = false;
    double limit = NAN; /* as in `if (dt > limit) dt = limit` */
    for (size_t i = earlier.count; i-- > 0;) {
        const Statement *write = earlier.items[i].item;
        Trace there = within(trace, write->block);
        if (span_holds(write->span, name) || write->is_method) {
            continue;
        }
        if (write->change == CHANGE_SET) {
            Timing set = trace_stored(write->value, name, there);
            set.unit = known_unit(set.unit / scale);
            timing = stronger(timing, set);
            if (write->declares || block_holds(write->block, trace.at)) {
                scale = 0;
                break;
            }
            if (span_find(write->block->head, "> >=")) {
                limit = fmin(limit, value_of(write->value, write->block) * scale);
            }
        } else if (write->change == CHANGE_MULTIPLY || write->change == CHANGE_DIVIDE) {
            double factor = value_of(write->value, write->block);
            is_scaled = is_scaled || isnan(factor);
            scale *= isnan(factor) ? 1 : write->change == CHANGE_DIVIDE ? 1 / factor : factor;
            timing = stronger(timing, (Timing){.kind = trace_span(write->value, there).kind});
        } else {
            return varying;
        }
    }
    if (local->parameter && scale != 0) {
        Timing given = trace_parameter(local, trace);
        given.unit = known_unit(given.unit / scale);
        timing = stronger(timing, given);
    }
    if (!local->parameter && !timing.is_dt && is_spelled_as_dt(name) &&
        isnan(value_of(span_of(name), trace.at))) {
        return dt_by_name(name, trace.at->script, usual_unit(name, trace.at->script));
    }
    timing.is_scaled = timing.is_scaled || is_scaled;
    return capped(timing, limit);
}

static Timing trace_field(const SourceToken *name, Trace trace) {
    Script *script = trace.at->script;
    Lookup writes = writes_to_field(script, name);
    /* The delta of a mouse or a touch is a distance. */
    if (is_member(name) && !is_spelled_as_dt(name) && has_word(name, "delta") &&
        !has_word(
            name - 2,
            "this self time* clock game engine app global* g state ctx context world frame")) {
        return varying;
    }
    if (writes.count == 0 && has_word(name, TIME_WORDS)) {
        writes = lookup_find(script->tree->time_fields, scope_of(script), name);
    }
    Timing timing = constant;
    bool adds_up = false;
    bool is_number = writes.count > 0;
    trace.fields += !has_word(name, TIME_WORDS);
    writes = lookup_last(writes, trace.fields > FIELDS_TRACED ? 0 : MAX_CANDIDATES);
    for (size_t i = 0; i < writes.count; i++) {
        const Statement *write = writes.items[i].item;
        if (!span_holds(write->value, name) || write->change != CHANGE_SET) {
            timing = stronger(timing, trace_write(write, name, trace));
        }
        adds_up = adds_up || write->change == CHANGE_ADD || write->change == CHANGE_SUBTRACT;
        is_number = is_number && is_spelled_as_dt(name) && value_of(write->value, write->block) > 0;
    }
    if (adds_up) {
        return varying;
    }
    if (is_spelled_as_dt(name) && !is_number) {
        return timing.is_dt && timing.unit != 0
                   ? timing
                   : dt_by_name(name, script, usual_unit(name, script));
    }
    /* Such a name is common, and another object's is no sign of this one's. */
    if (timing.kind > TIMING_VARIES && !timing.is_dt && is_member(name) &&
        !source_is_any(name - 2, "this self")) {
        return varying;
    }
    return timing.kind == TIMING_NONE && writes.count == 0 &&
                   has_word(name, "time now elapsed progress")
               ? varying
               : timing;
}

static Timing trace_getter(const SourceToken *name, Trace trace) {
    Lookup functions = functions_named(trace.at->script, name);
    Timing timing = constant;
    if (functions.count == 1) {
        Block *function = functions.items[0].item;
        Span result = sole_result(function);
        if (!span_is_empty(result)) {
            timing = trace_stored(result, name, within(trace, function));
        } else {
            timing = varying;
        }
    }
    if (is_spelled_as_dt(name) && !timing.is_dt) {
        /* Babylon's is in milliseconds. */
        return dt_in(source_is(name, "getDeltaTime") &&
                             script_is(trace.at->script, SOURCE_JAVASCRIPT)
                         ? MILLISECOND
                         : usual_unit(name, trace.at->script));
    }
    return timing.kind == TIMING_NONE && has_word(name, "time now elapsed ticks rand*") ? varying
                                                                                        : timing;
}

/* A function that gives about what it is given, so that a factor stays a factor. */
static bool passes_through(const SourceToken *name) {
    return has_word(name, "min* max* fmin* fmax* clamp* saturate abs* fabs* float double cast vec* "
                          "add sub* mul* scale div* splat");
}

static Timing trace_call(const SourceToken *name, Timing owner, Trace trace) {
    Span arguments = span_inside(name + 1);
    if (span_is_empty(arguments) && owner.is_dt && has_word(name, "as")) {
        return dt_in(usual_unit(name, trace.at->script));
    }
    Timing given = stronger(owner, trace_span(arguments, within(trace, trace.at)));
    if (given.kind == TIMING_LINEAR) {
        return passes_through(name) ? given : (Timing){.kind = TIMING_CURVE_OF_DT};
    }
    if (source_is(name, "delta") && is_member(name) && has_word(name - 2, "time")) {
        return dt_in(1);
    }
    return stronger(given, passes_through(name) ? constant : trace_getter(name, trace));
}

static Timing trace_member(const SourceToken *name, Timing owner, Trace trace) {
    if (owner.kind == TIMING_LINEAR) {
        return owner.is_dt && has_word(name, "sec* milli*")
                   ? dt_in(usual_unit(name, trace.at->script))
               : owner.is_dt && is_spelled_as_dt(name) ? owner /* of Pixi's ticker */
                                                       : (Timing){.kind = owner.kind};
    }
    if (is_axis(name)) {
        return owner;
    }
    if (source_is(name - 2, "Time") && is_spelled_as_dt(name)) {
        return dt_in(1);
    }
    if (source_is_any(name, "delta deltaTime") && has_word(name - 2, "loop ticker")) {
        return dt_in(has_word(name - 2, "loop") ? MILLISECOND : FRAME); /* Phaser, and Pixi */
    }
    return trace_field(name, trace);
}

static Timing trace_operand(Span operand, Trace trace) {
    if (--*trace.operands_left < 0 || trace.depth > MAX_TRACE_DEPTH) {
        return varying;
    }
    Timing timing = constant;
    EACH_OUTER_TOKEN(token, operand) {
        bool is_cast =
            opens_with(token, '(') && token - 3 == operand.first && opens_with(operand.first, '(');
        if ((token == operand.first && token->partner > 0) || is_cast) {
            timing = trace_span(span_inside(token), within(trace, trace.at));
        } else if (token->kind != SOURCE_NAME) {
            continue;
        } else if (token + 1 < operand.end && opens_with(token + 1, '(')) {
            timing = trace_call(token, timing, trace);
        } else if (token > operand.first) {
            timing = trace_member(token, timing, trace);
        } else {
            Local *local = find_local(trace.at, token);
            bool is_namespace =
                source_is_any(token, "Time time this self") && token + 1 < operand.end;
            timing = is_namespace ? constant
                     : local      ? trace_local(local, token, trace)
                                  : trace_field(token, trace);
        }
    }
    return timing;
}

static Timing trace_span(Span span, Trace trace) {
    span = span_bare(span);
    Timing timing = constant;
    for (const SourceToken *at = span.first; at < span.end;) {
        if (at->kind == SOURCE_SIGN && at->partner <= 0) {
            at++;
            continue;
        }
        Span operand = operand_from(at, span.end);
        Trace own = trace;
        int operands_left = OPERANDS_TRACED;
        own.operands_left = trace.depth == 0 ? &operands_left : trace.operands_left;
        Timing one = trace_operand(operand, own);
        bool is_power = source_is_any(at - 1, "** ^") || source_is_any(operand.end, "** ^");
        one.kind = one.kind == TIMING_LINEAR && is_power ? TIMING_CURVE_OF_DT : one.kind;
        /* A distance over dt is a speed, and a time over it is a count. */
        one = one.is_dt && source_is_any(at - 1, "/ %") && at > span.first ? varying : one;
        one.is_dt = one.is_dt && at == span.first && operand.end == span.end;
        timing = stronger(timing, one);
        at = operand.end;
    }
    return timing;
}

Timing timing_after(const Statement *write) {
    return trace_stored(write->value, write->target.end - 1,
                        (Trace){write->block, 0, 0, &(int){OPERANDS_TRACED}});
}

Timing timing_of(Span span, Block *at) {
    return trace_span(span, (Trace){at, 0, 0, &(int){OPERANDS_TRACED}});
}
