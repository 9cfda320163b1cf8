/* Turns an expression into a term, with the engines' functions written out. */
#include "rule/lowering.h"

#include "base/memory.h"
#include "formats/source/statement.h"
#include "rule/places.h"

#include <math.h>

enum { MAX_OPERATIONS = 20000 }; /* in one term, once the functions in it are written out */

static const RuleTerm *named_variable(Lowering *lowering, const char *name, const Syntax *place) {
    Rule *rule = lowering->rule;
    size_t index = DT_VARIABLE + 1;
    while (index < rule->variable_count && (strcmp(rule->variables[index].name, name) != 0 ||
                                            !rule->variables[index].place != !place)) {
        index++;
    }
    if (index == MAX_RULE_VARIABLES) {
        return lowering_fail(lowering, (place ? place : lowering->statement)->first,
                             format("a rule may have %d names at most", MAX_RULE_VARIABLES - 1));
    }
    if (index == rule->variable_count) {
        rule->variables[rule->variable_count++] = (Variable){.name = name, .place = place};
    }
    return term_variable(index);
}

const RuleTerm *hidden_variable(Lowering *lowering) {
    return named_variable(lowering, format("%zu", lowering->rule->variable_count), NULL);
}

/* A vector is followed along one axis. So where a rule assigns v.y and reads v, or the reverse,
 * both are one variable, which has the name that is assigned. */
const RuleTerm *lower_place(Lowering *lowering, const Syntax *node) {
    const char *name = place_name(node);
    const char *other = NULL;
    const Syntax *other_place = NULL;
    for (size_t i = 0; i < lowering->assigned.count; i++) {
        const char *assigned = lowering->assigned.items[i];
        if (is_component(name, assigned) || is_component(assigned, name)) {
            if (other && strcmp(other, assigned) != 0) {
                return lowering_fail(
                    lowering, node->first,
                    format("%s stands beside both %s and %s; write the rule for one axis", name,
                           other, assigned));
            }
            other = assigned;
            other_place = lowering->assigned_places[i];
        }
    }
    bool keeps = !other || (has_name(lowering->assigned.words, name) && is_component(other, name));
    node = keeps ? node : other_place;
    bool is_passed = node->kind == SYNTAX_UNARY && !source_is(node->token, "*"); /* by reference */
    const RuleTerm *term =
        named_variable(lowering, keeps ? name : other, is_passed ? node->items[0] : node);
    lowering->rule->mixed |= term && other ? term->reads : 0;
    return term;
}

static bool is_dt(Lowering *lowering, const Syntax *node) {
    Rule *rule = lowering->rule;
    DtUnit unit = rule->dt_unit;
    const char *name = place_name(node);
    if (lowering->dt ? strcmp(name, lowering->dt) != 0
                     : names_dt(node, &unit) < lowering->likeliest ||
                           lowering->likeliest == DT_NOT || has_name(lowering->given, name)) {
        return false;
    }
    if (has_name(lowering->shadowed.words, name) || (rule->dt && unit != rule->dt_unit)) {
        return false;
    }
    if (!rule->dt) {
        rule->dt = syntax_text(node);
        rule->guesses_unit =
            source_is_any(last_name(node), "dt delta deltaTime delta_time frameTime frame_time") &&
            !starts_with(name, "Time.");
    }
    rule->dt_unit = unit;
    return true;
}

/* Two clocks differ when the game is paused or slowed, and a repair would write one for both. */
static const RuleTerm *lower_dt(Lowering *lowering, const Syntax *node) {
    const char *name = place_name(node);
    if (lowering->read_dt && strcmp(lowering->read_dt, name) != 0) {
        return lowering_fail(
            lowering, node->first,
            format("%s and %s are two clocks; give the lines of each as a rule of its own",
                   lowering->read_dt, name));
    }
    lowering->read_dt = name;
    return term_variable(DT_VARIABLE);
}

/* Within a definition: an operand, the frame's length, or a variable of the function's own. */
const RuleTerm *lower_defined_name(Lowering *lowering, const Syntax *node) {
    const char *name = place_name(node);
    size_t operand = (size_t)(*name - 'a');
    if (!name[1] && operand < lowering->expansion->function->arity) {
        return lowering->expansion->operands[operand];
    }
    return strcmp(name, "dt") == 0       ? term_variable(DT_VARIABLE)
           : strcmp(name, "result") == 0 ? term_variable(lowering->expansion->result)
                                         : named_variable(lowering, name, NULL);
}

static const RuleTerm *lower_operation(Lowering *lowering, Operation op,
                                       const Syntax *const *nodes) {
    const RuleTerm *operands[3] = {0};
    bool was_in_condition = lowering->in_condition;
    for (int i = 0; i < operations[op].arity; i++) {
        lowering->in_condition = op == OP_NOT || (op == OP_CHOICE && i == 0) ||
                                 ((op == OP_AND || op == OP_OR) && was_in_condition);
        if (!(operands[i] = lower_expression(lowering, nodes[i]))) {
            return NULL;
        }
    }
    lowering->in_condition = was_in_condition;
    RuleTerm *term = term_new(op, operands[0], operands[1], operands[2]);
    if (op == OP_LERP_ANGLE) {
        term->number = lowering->expansion->function->traits & FUNCTION_DEGREES ? 360 : 2 * M_PI;
    }
    return term;
}

static const RuleTerm *expand(Lowering *lowering, Expansion *expansion) {
    const char *definition = expansion->function->definition;
    SourceTokens tokens = source_tokens(definition, source_language(SOURCE_UNKNOWN));
    SyntaxReader reader = syntax_reader(tokens.language, tokens.items, tokens.items + tokens.count);
    Lowering inner = *lowering;
    inner.expansion = expansion;
    if (!strstr(definition, "result")) {
        return lower_expression(&inner, read_expression(&reader));
    }
    const RuleTerm *result = hidden_variable(lowering);
    expansion->result = result ? result->variable : 0;
    return result && lower_statement(&inner, read_statements(&reader)) ? result : NULL;
}

/* Whether this is x.normalized() of a lerp, or of what the last statement lerped. */
static bool is_lerped(const Lowering *lowering, const RuleTerm *term) {
    const Steps *steps = lowering->steps;
    const Step *last = steps->count ? &steps->items[steps->count - 1] : NULL;
    const Syntax *statement = lowering->statement;
    if (term->op != OP_VARIABLE || !last || last->kind != STEP_ASSIGN) {
        return term->op == OP_LERP;
    }
    const Syntax *place =
        statement->kind == SYNTAX_ASSIGN ? statement->items[0] : changed_owner(statement, true);
    return last->variable == term->variable && last->value->op == OP_LERP && place &&
           strcmp(place_name(place), lowering->rule->variables[term->variable].name) == 0;
}

static const RuleTerm *lower_function(Lowering *lowering, const Syntax *call,
                                      const Function *function, const Syntax *const *nodes) {
    Rule *rule = lowering->rule;
    Expansion expansion = {.function = function};
    bool is_method = call->kind != SYNTAX_CALL || function->arity == call->count;
    for (size_t i = 0; i < function->arity; i++) {
        /* The links of a chain make one value, which is assigned once. */
        const Syntax *operands[MAX_FUNCTION_OPERANDS];
        const Function *link = i == 0 && is_method && nodes[0]->kind == SYNTAX_CALL
                                   ? find_function(nodes[0], operands)
                                   : NULL;
        lowering->goal = i == 1 && !(function->traits & FUNCTION_VECTOR) ? nodes[i] : NULL;
        expansion.operands[i] = link ? lower_function(lowering, nodes[0], link, operands)
                                     : lower_expression(lowering, nodes[i]);
        if (!expansion.operands[i]) {
            return NULL;
        }
    }
    const RuleTerm *const *operands = expansion.operands;
    rule->mixed |= operands[0] && function->traits & FUNCTION_RESHAPES ? operands[0]->reads : 0;
    if (function->traits & FUNCTION_NORMALISES &&
        (function->traits & FUNCTION_LERPS || (operands[0] && is_lerped(lowering, operands[0])))) {
        rule->normalises = true;
        if (!(function->traits & FUNCTION_LERPS)) {
            return operands[0];
        }
    }
    const RuleTerm *value = function->definition ? expand(lowering, &expansion)
                                                 : term_new(operation_named(function->names),
                                                            operands[0], operands[1], operands[2]);
    if (!value) {
        return NULL;
    }
    RuleTerm *term = term_copy(value);
    term->syntax = call;
    term->traits |= function->traits;
    bool has_own_order = !function->definition || term->op == OP_SMOOTH_STEP ||
                         (term->op == OP_LERP_ANGLE && function->arity == 3);
    if (!is_method && has_own_order && !result_argument(call) && term->operands[0] == operands[0]) {
        term->text = syntax_text(call->items[0]);
    }
    return term;
}

static bool has_moving_name(Lowering *lowering, const Syntax *node) {
    bool moves = node->kind != SYNTAX_NUMBER &&
                 (has_name(lowering->assigned.words, place_name(node)) || is_dt(lowering, node));
    for (size_t i = 0; !moves && i < node->count; i++) {
        moves = has_moving_name(lowering, node->items[i]);
    }
    return moves;
}

/* As v.y is in Vector2(0, v.y), where the rule assigns v. */
static bool is_own_axis(const Lowering *lowering, const Syntax *item, size_t axis) {
    bool is_own = false;
    for (size_t i = 0; i < lowering->assigned.count; i++) {
        is_own = is_own || is_component(place_name(item), lowering->assigned.items[i]);
    }
    return is_own && axis < 3 && (*item->last->start | 0x20) == "xyz"[axis];
}

/* A vector along one axis is its one component. Any other is an input, if nothing in it moves. An
 * axis on which a state is its own goal stands still, so the state is followed along another. */
static const RuleTerm *lower_constructor(Lowering *lowering, const Syntax *node,
                                         const Syntax *call) {
    Rule *rule = lowering->rule;
    bool is_goal = lowering->goal && bare_place(lowering->goal) == call;
    const Syntax *component = NULL;
    size_t components = 0;
    bool moves = false;
    bool keeps_axis = false;
    for (size_t i = 1; i < call->count; i++) {
        const Syntax *item = call->items[i];
        if (is_own_axis(lowering, item, i - 1)) {
            if (!lower_place(lowering, item)) { /* which marks the state as mixed */
                return NULL;
            }
            keeps_axis = true;
        } else if (item->kind != SYNTAX_NUMBER || source_number(item->token) != 0) {
            component = item;
            components++;
            moves = moves || has_moving_name(lowering, item);
        }
    }
    if ((keeps_axis && !is_goal) || (moves && components > 1)) {
        return lowering_fail(
            lowering, call->first,
            "this vector moves along several axes; write the rule for one of them");
    }
    const RuleTerm *term = components == 0 ? term_number(0)
                           : moves         ? lower_expression(lowering, component)
                                           : named_variable(lowering, place_name(call), node);
    rule->mixed |= term && (moves || keeps_axis) ? term->reads : 0;
    return term;
}

const RuleTerm *refuse_call(Lowering *lowering, const Syntax *call) {
    const SourceToken *name = last_name(call);
    if (!name) {
        return lowering_fail(lowering, call->token, "a * is missing before this bracket");
    }
    const char *typed = quoted(source_text(name, name));
    return lowering_fail(
        lowering, name,
        is_function_name(name)
            ? format("%s is not known with %zu argument%s", typed, call->count - 1,
                     call->count == 2 ? "" : "s")
            : format("%s is not a function that settle knows; write out its arithmetic, "
                     "or put a name in its place",
                     typed));
}

const RuleTerm *lower_reference(Lowering *lowering, const Syntax *node) {
    const Syntax *inner = bare_place(node);
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    double number = 0;
    if (find_named_number(inner, &number) &&
        !has_name(lowering->assigned.words, place_name(inner)) &&
        !has_name(lowering->given, place_name(inner))) {
        return term_number(number);
    }
    if (lowering->expansion) {
        return inner->kind == SYNTAX_NAME
                   ? lower_defined_name(lowering, inner)
                   : lower_operation(
                         lowering,
                         operation_named(join(split(place_name(inner->items[0]), '_'), "")),
                         inner->items + 1);
    }
    if (is_dt(lowering, inner)) {
        return lower_dt(lowering, inner);
    }
    if (draws_random_number(inner)) {
        return lowering_fail(
            lowering, inner->first,
            "a random number drawn each frame has no one curve to keep; settle help shake "
            "has noise that is the same at any frame rate");
    }
    const Function *function = find_function(inner, operands);
    if (function && (inner->kind == SYNTAX_CALL || has_moving_name(lowering, operands[0])) &&
        !has_name(lowering->assigned.words, place_name(inner))) {
        const RuleTerm *value = lower_function(lowering, inner, function, operands);
        const Syntax *owner = value ? changed_owner(inner, inner == lowering->statement) : NULL;
        lowering->rule->has_setter = lowering->rule->has_setter || result_argument(inner);
        return owner ? add_assignment(lowering, lower_place(lowering, owner), value) : value;
    }
    if (is_vector_constructor(inner)) {
        return lower_constructor(lowering, node, inner);
    }
    if (is_rotation_constructor(inner) && !has_moving_name(lowering, inner)) {
        return named_variable(lowering, place_name(inner), node);
    }
    if (inner == lowering->statement && place_set_by(inner)) {
        const RuleTerm *value = lower_expression(lowering, inner->items[1]);
        lowering->rule->has_setter = true;
        return value ? add_assignment(lowering, lower_place(lowering, place_set_by(inner)), value)
                     : NULL;
    }
    if (inner->kind == SYNTAX_CALL) {
        return is_getter(inner) ? lower_place(lowering, node) : refuse_call(lowering, inner);
    }
    if (is_place(inner)) {
        return lower_place(lowering, node);
    }
    return inner->kind == SYNTAX_MEMBER && source_is_any(inner->token, "x y z X Y Z")
               ? lower_expression(lowering, inner->items[0])
           : bare_place(inner->items[0])->kind == SYNTAX_CALL
               ? refuse_call(lowering, bare_place(inner->items[0]))
               : lowering_fail(lowering, inner->token, "settle does not know this member");
}

Operation binary_operation(const SourceToken *token) {
    for (Operation op = OP_ADD; op <= OP_OR; op++) {
        if (operations[op].arity == 2 && source_is(token, operations[op].name)) {
            return op;
        }
    }
    return source_is(token, "and")          ? OP_AND
           : source_is(token, "or")         ? OP_OR
           : source_is(token, "===")        ? OP_EQUAL
           : source_is_any(token, "!== ~=") ? OP_UNEQUAL
           : source_is(token, "%")          ? OP_REMAINDER
                                            : OP_COUNT;
}

static const RuleTerm *lower_binary(Lowering *lowering, const Syntax *node) {
    const SourceLanguage *language = lowering->rule->tokens.language;
    const Syntax *left = without_parentheses(node->items[0]);
    Operation op =
        is_power_operator(node->token, language) ? OP_POW : binary_operation(node->token);
    if (op == OP_OR && !lowering->in_condition && left->kind == SYNTAX_BINARY &&
        source_is(left->token, "and") && language->id != SOURCE_GDSCRIPT) { /* Lua's a ? b : c */
        return lower_operation(lowering, OP_CHOICE,
                               (const Syntax *[]){left->items[0], left->items[1], node->items[1]});
    }
    if (source_is(node->token, "//")) {
        const RuleTerm *quotient = lower_operation(lowering, OP_DIVIDE, node->items);
        return quotient ? term_new(OP_FLOOR, quotient, NULL, NULL) : NULL;
    }
    if (op == OP_COUNT) {
        return lowering_fail(lowering, node->token, "a rule cannot have this operator");
    }
    bool is_value = !lowering->in_condition;
    const RuleTerm *term = lower_operation(lowering, op, node->items);
    if (term && is_value && (op == OP_AND || op == OP_OR) && !is_truth(term->operands[1])) {
        /* As in `k || 0.1`, which is one of its operands. */
        const RuleTerm *const *of = term->operands;
        return term_new(OP_CHOICE, of[0], of[op == OP_AND], of[op == OP_OR]);
    }
    if (!term || op != OP_REMAINDER || language->id != SOURCE_LUA) {
        return term;
    }
    /* Lua's remainder has the sign of the divisor. */
    const RuleTerm *b = term->operands[1];
    return term_new(op, term_new(OP_ADD, term, b, NULL), b, NULL);
}

/* Where dt is a double that the game casts, new code needs the cast too. */
static const RuleTerm *lower_cast(Lowering *lowering, const Syntax *node) {
    if (is_whole_type(node->token)) {
        return lower_operation(lowering, OP_TRUNC, node->items);
    }
    const RuleTerm *term = lower_expression(lowering, node->items[0]);
    if (term && term->op == OP_VARIABLE && term->variable == DT_VARIABLE &&
        source_is_any(node->token, "float f32 f64")) {
        lowering->rule->dt = syntax_text(node);
    }
    return term;
}

static const RuleTerm *lower_by_kind(Lowering *lowering, const Syntax *node) {
    switch (node->kind) {
    case SYNTAX_NUMBER:
        return term_number(source_number(node->token));
    case SYNTAX_CAST:
        return lower_cast(lowering, node);
    case SYNTAX_UNARY:
        if (source_is_any(node->token, "- ! not")) {
            return lower_operation(lowering, source_is(node->token, "-") ? OP_NEGATE : OP_NOT,
                                   node->items);
        }
        if (source_is(node->token, "~")) {
            return lowering_fail(lowering, node->token, "a rule cannot have this operator");
        }
        return bare_place(node) != node && (is_place(node) || bare_place(node)->kind == SYNTAX_CALL)
                   ? lower_reference(lowering, node)
                   : lower_expression(lowering, node->items[0]);
    case SYNTAX_BINARY:
        return lower_binary(lowering, node);
    case SYNTAX_CHOICE:
        return lower_operation(lowering, OP_CHOICE, node->items);
    case SYNTAX_OPAQUE:
    case SYNTAX_LIST:
        return lowering_fail(lowering, node->first, "expected a number or a name here");
    default:
        return lower_reference(lowering, node);
    }
}

const RuleTerm *lower_expression(Lowering *lowering, const Syntax *node) {
    node = without_parentheses(node);
    if (node->kind == SYNTAX_ASSIGN) {
        return lower_inner_assignment(lowering, node);
    }
    const RuleTerm *value = lower_by_kind(lowering, node);
    if (value && value->size > MAX_OPERATIONS) {
        return lowering_fail(lowering, node->first,
                             format("this is over the limit of %d operations", MAX_OPERATIONS));
    }
    if (!value || lowering->expansion) {
        return value;
    }
    RuleTerm *term = term_copy(value);
    term->syntax = node;
    return term;
}
