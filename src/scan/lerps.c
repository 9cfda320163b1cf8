#include "scan/lerps.h"

#include "rule/functions.h"
#include "scan/feedback.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/state.h"
#include "scan/values.h"

#include <math.h>

enum { WEIGHT_LOCALS_FOLLOWED = 4 };

static bool is_named_as_lerp(const SourceToken *name) {
    return has_word(name, "lerp* slerp nlerp interp* mix smoothstep") ||
           source_is_any(name, "SmoothStep Linear");
}

bool is_named_for_tween(const SourceToken *name) {
    return name && (source_is_any(name, "t u p f") ||
                    has_word(name, "progress percent* elapsed timer phase distance dist"));
}

bool is_named_for_meter(Span state) {
    const SourceToken *name = main_name(state);
    return name && (has_word(name, "fps dt frametime framerate") ||
                    (has_word(name, "frame delta") && has_word(name, "time duration rate ms")));
}

/* The game's own function of three numbers that returns a + (b - a) * t. */
static bool is_own_lerp(const SourceToken *name, const Script *from) {
    Lookup found = functions_named(from, name);
    Block *function = found.count == 1 ? found.items[0].item : NULL;
    Span result = function ? sole_result(function) : (Span){0};
    if (span_is_empty(result) || parameters_of(function).count != 3) {
        return false;
    }
    Parts parameters = parameters_of(function);
    const SourceToken *from_name = parameter_name(function->script, parameters.items[0]);
    const SourceToken *weight_name = parameter_name(function->script, parameters.items[2]);
    if (!from_name || !weight_name || span_has_word(result, "exp* pow* dt delta*")) {
        return false;
    }
    Feedback own = feedback_in(result, function, span_of(from_name));
    return own.weighted > 0 && own.has_target && span_mentions(result, span_of(weight_name));
}

/* A game may give the name to a function that already allows for dt. */
static bool is_redefined_with_dt(const SourceToken *name, const Script *from) {
    Lookup found = functions_named(from, name);
    const Block *function = found.count == 1 ? found.items[0].item : NULL;
    return function && !span_is_empty(sole_result(function)) &&
           span_has_word(function->body, "exp* pow* dt deltatime");
}

static bool read_standard_lerp(const Syntax *call, LerpCall *lerp, bool *is_known) {
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    const Function *function = call->kind == SYNTAX_CALL ? find_function(call, operands) : NULL;
    *is_known = function && !(function->traits & FUNCTION_MUTATES);
    if (!function || !(function->traits & FUNCTION_LERPS)) {
        return false;
    }
    size_t first = function->traits & FUNCTION_WEIGHT_FIRST ? 1 : 0;
    lerp->from = span_of_syntax(operands[first]);
    lerp->to = span_of_syntax(operands[first + 1]);
    lerp->weight = span_of_syntax(operands[first ? 0 : 2]);
    if (function->traits & FUNCTION_TAKES_SPEED) {
        lerp->weight.end = operands[3]->last + 1;
    }
    return lerp->is_standard = true;
}

bool read_lerp(const SourceToken *name, Block *at, LerpCall *lerp) {
    if (name->kind != SOURCE_NAME || !opens_with(name + 1, '(')) {
        return false;
    }
    bool is_named = is_named_as_lerp(name);
    if (is_named ? is_redefined_with_dt(name, at->script) : !is_own_lerp(name, at->script)) {
        return false;
    }
    *lerp = (LerpCall){.call = {operand_up_to(name).first, step_over(name + 1)}};
    bool is_known = false;
    const Syntax *call = is_named ? parse_span(at->script, lerp->call) : NULL;
    if (call && !result_argument(call) && read_standard_lerp(call, lerp, &is_known)) {
        return true;
    }
    Parts arguments = split_list(span_inside(name + 1));
    /* gl-matrix takes the place for the result first. */
    size_t first = arguments.count == 4 && same_span(arguments.items[0], arguments.items[1]);
    if (is_known || arguments.count != first + 3 ||
        (is_named &&
         (!has_word(name, "lerp* slerp nlerp") || has_word(name, "inv* un exp* damp*")))) {
        return false;
    }
    lerp->from = arguments.items[first];
    lerp->to = arguments.items[first + 1];
    lerp->weight = arguments.items[first + 2];
    return true;
}

/* The operand that a local was copied from, or the first in an expression. */
static Span origin_of(Span span, Block *at) {
    for (int i = 0; i < 3 && !span_is_empty(span); i++) {
        span = span_bare(span);
        span = operand_from(span.first, span.end);
        const Statement *definition = definition_of(at, span.first);
        if (!definition || source_is(definition->value.first, "new") ||
            main_name(span) != span.first) {
            break;
        }
        span = definition->value;
        at = definition->block;
    }
    return span;
}

static bool feeds_itself(const Statement *statement, const LerpCall *lerp, Span state) {
    state = span_bare(state);
    if (span_is_empty(state) || operand_from(state.first, state.end).end != state.end) {
        return false;
    }
    bool is_whole = same_span(statement->span, lerp->call);
    if (is_whole && script_is(statement->block->script, SOURCE_JAVASCRIPT) &&
        (!lerp->is_standard || state.first == lerp->call.first)) {
        return carries_over(statement, state); /* it changes its owner */
    }
    if (statement->change != CHANGE_SET && statement->change != CHANGE_NONE &&
        !statement->is_method) {
        return false;
    }
    if (!statement->declares && span_starts_with(state, statement->target) &&
        !statement->is_method) {
        return carries_over(statement, state);
    }
    Span origin = origin_of(state, statement->block);
    return (flows_back(statement, state) && carries_over(statement, state)) ||
           (origin.first != state.first && flows_back(statement, origin));
}

/* With dt in its weight a lerp is meant as a smoothing, unless it starts from a fixed value. */
static bool starts_from_fixed_value(const Statement *statement, const LerpCall *lerp) {
    Span origin = origin_of(lerp->from, statement->block);
    const SourceToken *name = main_name(origin);
    if (!name || source_is(origin.first, "new") ||
        has_word(name, "start* from init* origin* begin min zero") ||
        has_word(origin.first, "vec* color")) {
        return true;
    }
    bool is_own_field = origin.first == name
                            ? !opens_with(name + 1, '(') && !find_local(statement->block, name)
                            : origin.first + 2 == name && source_is_any(origin.first, "this self");
    return is_own_field && writes_to_field(statement->block->script, name).count <= 1 &&
           !has_word(name, "velocity position rotation transform") &&
           writes_to(statement->block, origin.first).count == 0;
}

/* A weight of speed * dt / distance makes a move at a steady speed, which is exact. */
static bool divides_by_state(Span weight, Block *at, Span state, int *locals_left) {
    EACH_TOKEN(token, weight) {
        const Statement *definition =
            token->kind == SOURCE_NAME && *locals_left > 0 ? definition_of(at, token) : NULL;
        if (source_is(token, "/") && token + 1 < weight.end
                ? reads(operand_from(token + 1, weight.end), at, state)
                : definition && --*locals_left >= 0 &&
                      divides_by_state(definition->value, definition->block, state, locals_left)) {
            return true;
        }
    }
    return false;
}

bool smooths_by_frame(const Statement *statement, LerpCall *lerp, unsigned reach, bool *has_dt) {
    Block *at = statement->block;
    TimingKind timing = timing_of(lerp->weight, at).kind;
    /* exp(-k * dt) is the share to keep, and is often mistaken for the share to cover. */
    Span bare = span_bare(lerp->weight);
    bool is_mistaken = timing == TIMING_CURVE_OF_DT &&
                       operand_from(bare.first, bare.end).end == bare.end &&
                       source_is(bare.end - 1, ")") && final_name(bare) &&
                       source_is_any(final_name(bare), "exp expf Exp pow powf Pow") &&
                       feeds_itself(statement, lerp, lerp->from);
    *has_dt = timing == TIMING_LINEAR || is_mistaken;
    /* Towards itself plus something is a plain step. */
    if ((!*has_dt && timing != TIMING_NONE) ||
        only_adds(feedback_in(lerp->to, at, span_bare(lerp->from)))) {
        return false;
    }
    bool is_fed = feeds_itself(statement, lerp, lerp->from);
    lerp->is_reversed = !is_fed && feeds_itself(statement, lerp, lerp->to);
    is_fed = is_fed || lerp->is_reversed;
    Span state = span_bare(state_of_lerp(lerp));
    if (span_is_empty(state) || is_named_for_meter(state)) {
        return false;
    }
    if (*has_dt) {
        return !divides_by_state(lerp->weight, at, operand_from(state.first, state.end),
                                 &(int){WEIGHT_LOCALS_FOLLOWED}) &&
               (is_fed || span_find(lerp->weight, ",") ||
                !starts_from_fixed_value(statement, lerp));
    }
    double weight = value_of(lerp->weight, at);
    return (reach & REACH_STEADY) && is_fed && !repeats_in_loop(statement, state) &&
           (isnan(weight) ? !is_named_for_tween(main_name(lerp->weight))
                          : weight > 0 && weight < 1);
}
