#include "rule/roles.h"

/* Adds to `early` what may be read before it is assigned. Returns what is then surely assigned. */
static VariableSet find_early_reads(Steps steps, VariableSet assigned, VariableSet *early) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        *early |= step->value->reads & ~assigned;
        assigned |= step->kind == STEP_ASSIGN
                        ? variable_bit(step->variable)
                        : find_early_reads(step->body, assigned, early) &
                              find_early_reads(step->otherwise, assigned, early);
    }
    return assigned;
}

/* What a value is made of. */
typedef struct {
    bool moves;        /* with a state */
    VariableSet loose; /* names that it is a multiple of, and that no state has been added to */
} Flow;

typedef struct {
    Flow flows[MAX_RULE_VARIABLES];
    VariableSet states, added, scaling;
    bool splits_products; /* of two loose names, so that the second counts as scaling the first */
} Tracer;

static Flow summed(Tracer *tracer, Flow a, Flow b) {
    Flow sum = {a.moves || b.moves, a.loose | b.loose};
    tracer->added |= sum.moves ? sum.loose : 0;
    return (Flow){sum.moves, sum.moves ? 0 : sum.loose};
}

static Flow trace(Tracer *tracer, const RuleTerm *term) {
    if (term->op == OP_VARIABLE) {
        return tracer->flows[term->variable];
    }
    Flow of[3] = {{0}};
    for (int i = 0; i < operations[term->op].arity; i++) {
        of[i] = trace(tracer, term->operands[i]);
    }
    Flow whole = {of[0].moves || of[1].moves || of[2].moves, 0};
    switch (term->op) {
    case OP_MULTIPLY:
    case OP_DIVIDE:
        if (!whole.moves && term->op == OP_MULTIPLY && !(tracer->splits_products && of[0].loose)) {
            return (Flow){false, of[0].loose | of[1].loose};
        }
        tracer->scaling |= of[1].loose | (of[1].moves ? of[0].loose : 0);
        return (Flow){whole.moves, whole.moves ? 0 : of[0].loose};
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_NEGATE:
    case OP_LERP:
    case OP_LERP_ANGLE:
    case OP_SMOOTH_STEP:
    case OP_MOVE_TOWARD:
        tracer->scaling |= of[2].loose;
        return summed(tracer, summed(tracer, of[0], of[1]), whole);
    case OP_SIN:
    case OP_COS:
    case OP_ATAN2: /* a direction or a heading is as much an input as what it is made from */
        return summed(tracer, of[0], of[1]);
    case OP_CHOICE:
        return summed(tracer, summed(tracer, of[1], of[2]), whole);
    default:
        /* A name that is only compared, or only a limit, is a constant for not being added. */
        tracer->scaling |= term->op > OP_MAX ? of[0].loose | of[1].loose : 0;
        return whole;
    }
}

static void trace_steps(Tracer *tracer, Steps steps) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        Flow flow = trace(tracer, step->value);
        if (step->kind != STEP_ASSIGN) {
            trace_steps(tracer, step->body);
            trace_steps(tracer, step->otherwise);
        } else if (tracer->states & variable_bit(step->variable)) {
            tracer->added |= flow.loose;
        } else {
            Flow *held = &tracer->flows[step->variable];
            *held = (Flow){held->moves || flow.moves, held->loose | flow.loose};
        }
    }
}

static Tracer trace_rule(const Rule *rule, VariableSet loose, bool splits_products) {
    Tracer tracer = {.states = rule->states, .splits_products = splits_products};
    for (size_t i = 0; i < rule->variable_count; i++) {
        tracer.flows[i] = (Flow){rule->states & variable_bit(i), loose & variable_bit(i)};
    }
    trace_steps(&tracer, rule->steps);
    VariableSet results = steps_assign(rule->steps) & ~steps_read(rule->steps);
    for (size_t i = 0; i < rule->variable_count; i++) {
        tracer.added |= results & variable_bit(i) ? tracer.flows[i].loose : 0;
    }
    return tracer;
}

void find_roles(Rule *rule) {
    VariableSet assigned = steps_assign(rule->steps);
    VariableSet early = 0;
    VariableSet given = 0;
    find_early_reads(rule->steps, 0, &early);
    rule->states = early & assigned;
    for (size_t i = 0; i < rule->variable_count; i++) {
        given |= rule->variables[i].is_given ? variable_bit(i) : 0;
    }
    VariableSet outside = ~assigned & ~variable_bit(DT_VARIABLE);
    Tracer first = trace_rule(rule, outside, false);
    Tracer second = trace_rule(rule, outside & ~given & ~first.scaling, true);
    VariableSet inputs =
        (first.added | ~steps_read(rule->steps)) & ~first.scaling & ~second.scaling;
    for (size_t i = DT_VARIABLE + 1; i < rule->variable_count; i++) {
        VariableSet bit = variable_bit(i);
        rule->variables[i].role = rule->states & bit ? VARIABLE_STATE
                                  : assigned & bit   ? VARIABLE_TEMPORARY
                                  : inputs & bit     ? VARIABLE_INPUT
                                                     : VARIABLE_CONSTANT;
    }
}
