#include "rule/lower.h"

#include "base/memory.h"
#include "rule/lowering.h"
#include "rule/places.h"

const RuleTerm *lowering_fail(Lowering *lowering, const SourceToken *token, const char *message) {
    rule_fail_at(lowering->expansion ? lowering->statement->first : token, message,
                 lowering->error);
    return NULL;
}

/* Notes the places that are assigned, and how surely dt is named. */
static void survey(Lowering *lowering, const Syntax *node, bool is_statement) {
    DtUnit unit;
    DtLikelihood likelihood = names_dt(node, &unit);
    lowering->likeliest = likelihood > lowering->likeliest ? likelihood : lowering->likeliest;
    const Syntax *place = node->kind == SYNTAX_ASSIGN ? node->items[0]
                          : node->kind == SYNTAX_UNARY && source_is(node->token, "ref") ? node
                          : is_statement && place_set_by(node) ? place_set_by(node)
                                                               : changed_owner(node, is_statement);
    for (size_t i = 0; place && i < (place->kind == SYNTAX_LIST ? place->count : 1); i++) {
        const Syntax *one = place->kind == SYNTAX_LIST ? place->items[i] : place;
        size_t count = lowering->assigned.count;
        APPEND(lowering->assigned_places, count) = one;
        list_add(&lowering->assigned, place_name(one));
    }
    for (size_t i = 0; i < node->count; i++) {
        survey(lowering, node->items[i], node->kind == SYNTAX_BLOCK);
    }
}

static void add_step(Lowering *lowering, Step step) {
    step.statement = lowering->statement;
    APPEND(lowering->steps->items, lowering->steps->count) = step;
}

const RuleTerm *add_assignment(Lowering *lowering, const RuleTerm *variable,
                               const RuleTerm *value) {
    if (!variable || !value) {
        return NULL;
    }
    add_step(lowering, (Step){STEP_ASSIGN, variable->variable, value, .body = {NEW_ARRAY(), 0},
                              .otherwise = {NEW_ARRAY(), 0}});
    return variable;
}

static const RuleTerm *lower_assigned(Lowering *lowering, const Syntax *place) {
    if (lowering->expansion) {
        const RuleTerm *term = lower_defined_name(lowering, place);
        return term && (term->op != OP_VARIABLE || term->variable == DT_VARIABLE)
                   ? lowering_fail(lowering, place->first,
                                   "the velocity that this call keeps must be a name")
                   : term;
    }
    if (!is_place(place)) {
        return lowering_fail(lowering, place->first, "only a name can be assigned");
    }
    DtUnit unit;
    if (lowering->dt || names_dt(bare_place(place), &unit)) {
        list_add(&lowering->shadowed, place_name(place));
    }
    return lower_place(lowering, place);
}

/* a, b = b, a: every value is worked out before any is assigned. */
static bool lower_parallel(Lowering *lowering, const Syntax *places, const Syntax *values) {
    if (values->kind != SYNTAX_LIST || values->count != places->count) {
        const Syntax *call = bare_place(values);
        return call->kind == SYNTAX_CALL
                   ? refuse_call(lowering, call)
                   : lowering_fail(lowering, values->first, "expected a value for each name");
    }
    const RuleTerm **held = allocate(places->count, sizeof(void *));
    for (size_t i = 0; i < places->count; i++) {
        const RuleTerm *value = lower_expression(lowering, values->items[i]);
        if (!value || !(held[i] = add_assignment(lowering, hidden_variable(lowering), value))) {
            return false;
        }
    }
    for (size_t i = 0; i < places->count; i++) {
        if (!add_assignment(lowering, lower_assigned(lowering, places->items[i]), held[i])) {
            return false;
        }
    }
    return true;
}

/* As `int n` and `var n: int` do. */
static bool declares_whole(const Syntax *node) {
    const SourceToken *name = node->items[0]->first;
    return (name > node->first && is_whole_type(name - 1)) ||
           (source_is(name + 1, ":") && is_whole_type(name + 2));
}

/* As `dt = (now - last) / 1000` does. In a run such a clock would stand still. */
static bool measures_dt(const Lowering *lowering, const Syntax *node, const RuleTerm *value) {
    const Rule *rule = lowering->rule;
    DtUnit unit;
    DtLikelihood likelihood = names_dt(bare_place(node->items[0]), &unit);
    bool measures = false;
    for (size_t i = DT_VARIABLE + 1; i < rule->variable_count; i++) {
        const Variable *variable = &rule->variables[i];
        const SourceToken *name = variable->place ? last_name(variable->place) : NULL;
        measures =
            measures ||
            (value->reads & variable_bit(i) && name && !has_name(lowering->given, variable->name) &&
             (likelihood == DT_SURELY || source_is_any(name, "now time timestamp")));
    }
    return likelihood && measures && !lowering->read_dt;
}

/* New code then reads the game's own copy of dt, with its cap, and does not ask the clock again. */
static void note_dt_copy(Lowering *lowering, const Syntax *place, const RuleTerm *value) {
    Rule *rule = lowering->rule;
    const char *name = place_name(place);
    const RuleTerm *const *of = value->operands;
    if (value->op == OP_MIN && (!of[0]->reads || !of[1]->reads)) {
        value = of[!of[0]->reads];
    }
    if (lowering->steps == &rule->steps && rule->steps.count == 0 && place->kind == SYNTAX_NAME &&
        value->op == OP_VARIABLE && value->variable == DT_VARIABLE) {
        rule->dt_copy = name;
    } else if (rule->dt_copy && strcmp(rule->dt_copy, name) == 0) {
        rule->dt_copy = NULL;
    }
}

static bool lower_assignment(Lowering *lowering, const Syntax *node) {
    const Syntax *place = node->items[0];
    bool is_plain = source_is_any(node->token, "= :=");
    if (place->kind == SYNTAX_LIST && is_plain) {
        return lower_parallel(lowering, place, node->items[1]);
    }
    const RuleTerm *before = is_plain ? NULL : lower_expression(lowering, place);
    lowering->goal = is_plain && node->first == place->first ? node->items[1] : NULL;
    const RuleTerm *value = !is_plain && !before ? NULL
                            : node->count > 1    ? lower_expression(lowering, node->items[1])
                                                 : term_number(1);
    if (value && before) {
        SourceToken sign = {node->token->start, .length = 1};
        bool is_power = source_is_any(node->token, "**= ^=");
        value = term_new(is_power ? OP_POW : binary_operation(&sign), before, value, NULL);
    }
    if (value && !lowering->expansion) {
        if (measures_dt(lowering, node, value)) {
            return lowering_fail(
                lowering, place->first,
                format("this works out the frame's length, which a run supplies; leave it "
                       "out, and add dt=%s:ms if that is in milliseconds",
                       place_name(place)));
        }
        note_dt_copy(lowering, place, value);
        if (declares_whole(node)) {
            list_add(&lowering->whole, place_name(place));
        }
        if (has_name(lowering->whole.words, place_name(place))) {
            value = term_new(OP_TRUNC, value, NULL, NULL);
        }
    }
    return value && add_assignment(lowering, lower_assigned(lowering, place), value);
}

static bool mentions(const Syntax *node, const char *name) {
    bool found = is_place(node) && strcmp(place_name(node), name) == 0;
    for (size_t i = 0; !found && i < node->count; i++) {
        found = mentions(node->items[i], name);
    }
    return found;
}

/* Whether an assignment within `outer` always runs, and nothing before it reads its place. */
static bool can_run_first(const Syntax *inner, const Syntax *outer) {
    bool has_test = outer->kind == SYNTAX_CHOICE || outer->kind > SYNTAX_ASSIGN ||
                    (outer->kind == SYNTAX_BINARY && !source_is_any(outer->token, "+ - * /"));
    for (size_t i = 0; outer != inner && !has_test && i < outer->count; i++) {
        if (outer->items[i]->last >= inner->last) {
            return can_run_first(inner, outer->items[i]);
        }
        if (mentions(outer->items[i], place_name(inner->items[0]))) {
            return false;
        }
    }
    return outer == inner;
}

/* x += v *= k is v *= k, and then x += v. */
const RuleTerm *lower_inner_assignment(Lowering *lowering, const Syntax *node) {
    if (!can_run_first(node, lowering->statement)) {
        return lowering_fail(lowering, node->token, "make this assignment a statement of its own");
    }
    return lower_assignment(lowering, node) ? lower_expression(lowering, node->items[0]) : NULL;
}

static bool lower_branch(Lowering *lowering, const Syntax *node) {
    Steps *outer = lowering->steps;
    lowering->in_condition = true;
    Step step = {node->kind == SYNTAX_IF ? STEP_IF : STEP_WHILE,
                 .value = lower_expression(lowering, node->items[0]), .body = {NEW_ARRAY(), 0},
                 .otherwise = {NEW_ARRAY(), 0}};
    lowering->in_condition = false;
    bool lowered = step.value;
    for (size_t i = 1; lowered && i < node->count; i++) {
        lowering->steps = i == 1 ? &step.body : &step.otherwise;
        lowered = lower_statement(lowering, node->items[i]);
    }
    lowering->steps = outer;
    lowering->statement = node;
    add_step(lowering, step);
    return lowered;
}

bool lower_statement(Lowering *lowering, const Syntax *node) {
    lowering->statement = lowering->expansion ? lowering->statement : node;
    if (node->kind == SYNTAX_BLOCK) {
        for (size_t i = 0; i < node->count; i++) {
            if (!lower_statement(lowering, node->items[i])) {
                return false;
            }
        }
        return true;
    }
    if (node->kind != SYNTAX_CALL) {
        return (node->kind == SYNTAX_ASSIGN ? lower_assignment : lower_branch)(lowering, node);
    }
    Syntax *call = allocate(1, sizeof *call);
    *call = *node;
    call->last -= source_is_any(node->last, "; ,");
    lowering->statement = call;
    size_t first = lowering->steps->count;
    if (!lower_reference(lowering, call)) {
        return false;
    }
    for (size_t i = first; i < lowering->steps->count; i++) {
        lowering->steps->items[i].statement = node;
    }
    return lowering->steps->count > first ||
           lowering_fail(lowering, node->first,
                         "this changes nothing; assign its result to a name");
}

bool lower_rule(Rule *rule, const Syntax *dt, Words given, Error *error) {
    rule->steps = (Steps){NEW_ARRAY(), 0};
    rule->variables[DT_VARIABLE] = (Variable){.name = "dt", .role = VARIABLE_DT};
    rule->variable_count = 1;
    Lowering lowering = {rule,
                         error,
                         given,
                         dt ? place_name(without_casts(dt)) : NULL,
                         .assigned = word_list(),
                         .assigned_places = NEW_ARRAY(),
                         .shadowed = word_list(),
                         .whole = word_list(),
                         .steps = &rule->steps};
    survey(&lowering, rule->syntax, false);
    return lower_statement(&lowering, rule->syntax);
}
