#include "scan/feedback.h"

#include "scan/paths.h"
#include "scan/types.h"
#include "scan/values.h"

#include <math.h>

enum { LOCALS_FOLLOWED = 12, MAX_FEEDBACK_DEPTH = 24 };
enum {
    FUNCTIONS_FOLLOWED = 3,
    TOKENS_FOLLOWED = 2000
}; /* past those tokens, a call may read anything */

/* What multiplies the part of the expression that is being read. */
typedef struct {
    double sign, size;
    bool is_weighted, has_target, is_complement;
    TimingKind timing;
    const SourceToken *name;
    Block *at;
    int depth;
} Weight;

typedef struct {
    Span variable;
    Feedback found;
    int locals_left;
} Probe;

static bool reads_within(Span span, Block *at, Span variable, int *locals_left) {
    if (span_mentions(span, variable)) {
        return true;
    }
    EACH_TOKEN(token, span) {
        const Statement *definition =
            token->kind == SOURCE_NAME && *locals_left > 0 ? definition_of(at, token) : NULL;
        if (definition && --*locals_left >= 0 &&
            reads_within(definition->value, definition->block, variable, locals_left)) {
            return true;
        }
    }
    return false;
}

bool reads(Span span, Block *at, Span variable) {
    return reads_within(span, at, variable, &(int){LOCALS_FOLLOWED});
}

static bool calls_reader(Span span, Script *script, const SourceToken *name, int *tokens_left) {
    EACH_TOKEN(token, span) {
        Span getter = token->kind == SOURCE_NAME ? getter_of(script, token) : (Span){0};
        EACH_TOKEN(inner, getter) {
            if (--*tokens_left < 0 || same_token(inner, name)) {
                return true;
            }
        }
        Lookup called = token->kind == SOURCE_NAME && opens_with(token + 1, '(')
                            ? lookup_last(functions_named(script, token), FUNCTIONS_FOLLOWED)
                            : (Lookup){0};
        for (size_t i = 0; i < called.count; i++) {
            Block *function = called.items[i].item;
            EACH_TOKEN(inner, function->body) {
                if (--*tokens_left < 0 || (same_token(inner, name) &&
                                           (is_member(inner) || !find_local(function, inner)))) {
                    return true;
                }
            }
            if (calls_reader(function->body, function->script, name, tokens_left)) {
                return true;
            }
        }
    }
    return false;
}

/* The variable that is read where this name starts. The length of a vector reads the vector. */
static Path path_read_at(const SourceToken *name, Span span, Block *at) {
    Span read = variable_from(name, span.end);
    if (read.end - read.first > 2 && is_member(read.end - 1) &&
        has_word(read.end - 1, "length* magnitude normalized")) {
        read.end -= 2;
    }
    return path_of(read, at);
}

/* A method of an object is judged by its body, but one of a vector reads every axis. */
static bool reaches(Path read, Path variable, bool is_call) {
    bool is_vector =
        read.count > 0 && variable.count > 0 && same_token(key_of(read), key_of(variable));
    return leads_to(variable, read) || (leads_to(read, variable) && (is_vector || !is_call));
}

bool may_notice(Span span, Block *at, Span variable, Block *variable_at) {
    Path typed = path_of(variable, variable_at);
    Path origin = origin_of(typed);
    EACH_TOKEN(token, span) {
        if (token->kind == SOURCE_NAME && !is_member(token)) {
            Path read = path_read_at(token, span, at);
            bool is_call = span_find(operand_from(token, span.end), "(");
            if (reaches(read, typed, is_call) || reaches(origin_of(read), origin, is_call)) {
                return true;
            }
        }
    }
    return span_mentions(span, variable) ||
           (typed.count > 0 &&
            (calls_reader(span, at->script, key_of(typed), &(int){TOKENS_FOLLOWED}) ||
             calls_reader(span, at->script, key_of(origin), &(int){TOKENS_FOLLOWED})));
}

bool may_name(Span span, Block *at, Span variable, Block *variable_at) {
    Path origin = origin_of(path_of(variable, variable_at));
    EACH_TOKEN(token, span) {
        if (token->kind == SOURCE_NAME && !is_member(token)) {
            Path read = origin_of(path_read_at(token, span, at));
            if (may_share_object(read, origin)) {
                return true;
            }
        }
    }
    return false;
}

/* The two values of `a ? b : c`, `b if a else c` or Lua's `a and b or c`; none for anything else.
 */
static Parts split_choice(Span span) {
    const SourceToken *test = span_find(span, "? if");
    test = test ? test : span_find(span, "and");
    const SourceToken *otherwise =
        test ? span_find((Span){test, span.end}, source_is(test, "and") ? "or" : ": else") : NULL;
    if (!otherwise) {
        return (Parts){0};
    }
    Span first = !source_is(test, "if") ? (Span){test + 1, otherwise} : (Span){span.first, test};
    return (Parts){.items = {first, {otherwise + 1, span.end}}, .count = 2};
}

/* Of a choice between two constants, one that is not 1. */
static double value_of_factor(Span factor, Block *at) {
    Parts branches = split_choice(span_bare(factor));
    if (branches.count == 0) {
        return value_of(factor, at);
    }
    double first = value_of(branches.items[0], at);
    double second = value_of(branches.items[1], at);
    return !(first > 0 && second > 0)  ? NAN
           : first == 1 || second == 1 ? first * second
                                       : fmax(first, second);
}

static Weight times(Weight weight, Span factor, bool divides) {
    double value = value_of_factor(factor, weight.at);
    TimingKind timing = timing_of(factor, weight.at).kind;
    if (timing != TIMING_NONE) {
        value = NAN;
    }
    const SourceToken *name = main_name(span_bare(factor));
    const Statement *definition = name ? definition_of(weight.at, name) : NULL;
    Span spelled = span_bare(definition ? definition->value : factor);
    bool is_sum = false;
    EACH_TOKEN(token, spelled) {
        is_sum = is_sum || (source_is_any(token, "+ -") && source_number(token - 1) == 1);
    }
    weight.is_weighted = true;
    weight.is_complement = weight.is_complement || is_sum;
    weight.sign *= value < 0 || (isnan(value) && source_is(factor.first, "-")) ? -1 : 1;
    weight.size *= divides ? 1 / fabs(value) : fabs(value);
    weight.timing = timing > weight.timing ? timing : weight.timing;
    weight.name = name && timing != TIMING_LINEAR ? name : weight.name;
    return weight;
}

static void count(Probe *probe, Weight weight) {
    Feedback *found = &probe->found;
    found->gain += weight.sign * weight.size;
    if (!weight.is_weighted) {
        found->plain++;
        found->plain_gain += weight.sign;
        return;
    }
    found->weighted++;
    found->opposes = found->opposes || weight.sign < 0;
    found->has_target = found->has_target || weight.has_target;
    found->is_complement = found->is_complement || weight.is_complement;
    found->timing = weight.timing > found->timing ? weight.timing : found->timing;
    found->weight_name = weight.name ? weight.name : found->weight_name;
}

static void probe_sum(Probe *probe, Parts terms, Weight weight);

/* The value of an assignment is its target. */
static void probe_span(Probe *probe, Span span, Weight weight) {
    span = span_bare(span);
    const SourceToken *sign = span_find(span, "= += -= *= /=");
    probe_sum(probe, split_sum((Span){span.first, sign ? sign : span.end}), weight);
}

static void probe_product(Probe *probe, Parts factors, Weight weight);

bool wraps_angle(const SourceToken *name) {
    return has_word(name, "anglemod angmod") ||
           (has_word(name, "angle* deg* rad* pi") && has_word(name, "wrap* mod norm* short*"));
}

/* The first branch that weights the variable counts, as in `v < least ? 0 : v * k`. */
static void probe_choice(Probe *probe, Span choice, Weight weight) {
    Parts branches = split_choice(choice);
    for (size_t i = 0; i < branches.count; i++) {
        Probe tried = *probe;
        probe_span(&tried, branches.items[i], weight);
        probe->locals_left = tried.locals_left;
        if (tried.found.weighted > probe->found.weighted) {
            probe->found = tried.found;
            return;
        }
    }
}

/* Such as vec3_sub(a, b), a.add(b) or clamp(a, low, high). */
static void probe_call(Probe *probe, Span call, Weight weight) {
    const SourceToken *opener = call.end - 1 + call.end[-1].partner;
    const SourceToken *name = opener - 1;
    if (opener <= call.first || !opens_with(opener, '(') || name->kind != SOURCE_NAME) {
        return;
    }
    Parts operands = split_list(span_inside(opener));
    Span owner = {call.first, name - 1};
    if (is_member(name) && operands.count < MAX_PARTS && reads(owner, weight.at, probe->variable)) {
        memmove(operands.items + 1, operands.items, operands.count++ * sizeof(Span));
        operands.items[0] = owner;
    } else if (is_member(name) && operands.count == 1 && has_word(name, "add sub subtract")) {
        operands = (Parts){.items = {owner, operands.items[0]}, .count = 2};
    }
    operands.is_inverse[1] = has_word(name, "sub subtract div divide divf");
    if (operands.count == 2 && has_word(name, "add sub subtract")) {
        probe_sum(probe, operands, weight);
    } else if (operands.count == 2 &&
               has_word(name, "mul mulf mult multiply scale div divf divide")) {
        probe_product(probe, operands, weight);
    } else if (operands.count == 2 &&
               (source_is(name, "DeltaAngle") || source_is(name, "angle_difference"))) {
        probe_sum(probe, (Parts){{operands.items[1], operands.items[0]}, {false, true}, 2}, weight);
    } else if (has_word(name, "min* max* fmin* fmax* clamp* wrap* clone floor round") ||
               wraps_angle(name) || (weight.is_weighted && has_word(name, "abs* fabs*"))) {
        for (size_t i = 0; i < operands.count; i++) {
            probe_span(probe, operands.items[i], weight);
        }
    }
}

static void probe_operand(Probe *probe, Span operand, Weight weight) {
    Span bare = span_bare(operand);
    if (same_span(bare, probe->variable)) {
        count(probe, weight);
    } else if (++weight.depth > MAX_FEEDBACK_DEPTH || span_is_empty(bare)) {
        return;
    } else if (bare.first > operand.first || source_is(bare.first, "-")) {
        probe_span(probe, bare, weight);
    } else if (bare.end > bare.first + 1) {
        if (operand_from(bare.first, bare.end).end == bare.end) {
            probe_call(probe, bare, weight);
        } else if (source_is(operand_from(bare.first, bare.end).end, "%")) {
            probe_span(probe, operand_from(bare.first, bare.end), weight); /* it wraps around */
        } else {
            probe_choice(probe, bare, weight);
        }
    } else if (--probe->locals_left >= 0 && definition_of(weight.at, bare.first)) {
        const Statement *definition = definition_of(weight.at, bare.first);
        weight.at = definition->block;
        probe_span(probe, definition->value, weight);
    }
}

static void probe_product(Probe *probe, Parts factors, Weight weight) {
    size_t holder = factors.count;
    for (size_t i = factors.count; i-- > 0;) {
        if (reads(factors.items[i], weight.at, probe->variable)) {
            if (factors.is_inverse[i]) {
                return; /* divided by its own length */
            }
            holder = holder < factors.count && same_span(factors.items[holder], probe->variable)
                         ? holder
                         : i;
        }
    }
    if (holder == factors.count) {
        return;
    }
    for (size_t i = 0; i < factors.count; i++) {
        weight = i == holder ? weight : times(weight, factors.items[i], factors.is_inverse[i]);
    }
    probe_operand(probe, factors.items[holder], weight);
}

static void probe_sum(Probe *probe, Parts terms, Weight weight) {
    weight.has_target = weight.has_target || (weight.is_weighted && terms.count > 1);
    for (size_t i = 0; i < terms.count; i++) {
        Weight own = weight;
        own.sign *= terms.is_inverse[i] ? -1 : 1;
        probe_product(probe, split_product(terms.items[i]), own);
    }
}

static Weight unit_weight(Block *at) {
    return (Weight){.sign = 1, .size = 1, .at = at};
}

Feedback feedback_in(Span value, Block *at, Span variable) {
    Probe probe = {variable, .locals_left = LOCALS_FOLLOWED};
    probe_span(&probe, value, unit_weight(at));
    /* As in x * 0.9 + to * 0.1. */
    probe.found.has_target =
        probe.found.has_target || (probe.found.plain == 0 && split_sum(span_bare(value)).count > 1);
    return probe.found;
}

Feedback feedback_of(const Statement *statement, Span variable) {
    if (statement->change == CHANGE_SET) {
        return feedback_in(statement->value, statement->block, variable);
    }
    Probe probe = {variable, .locals_left = LOCALS_FOLLOWED};
    Weight weight = unit_weight(statement->block);
    bool is_own = same_span(statement->target, variable);
    switch (statement->change) {
    case CHANGE_MULTIPLY:
    case CHANGE_DIVIDE:
        if (is_own) {
            count(&probe, times(weight, statement->value, statement->change == CHANGE_DIVIDE));
        }
        return probe.found;
    case CHANGE_ADD:
    case CHANGE_SUBTRACT:
    case CHANGE_ADD_PRODUCT:
        if (is_own) {
            count(&probe, weight);
        }
        weight.sign = statement->change == CHANGE_SUBTRACT ? -1 : 1;
        if (statement->change == CHANGE_ADD_PRODUCT) {
            probe_product(&probe, split_list(statement->value), weight);
        } else {
            probe_span(&probe, statement->value, weight);
        }
        return probe.found;
    default:
        return probe.found;
    }
}
