#include "fix/linear.h"

#include "base/memory.h"
#include "rule/frame.h"
#include "rule/functions.h"

/* A larger one would give code that nobody could read. */
enum { LARGEST_LINEAR_TERM = 600 };

const RuleTerm *frames_in_dt(const Rule *rule) {
    const RuleTerm *rate = literal(rule->ref_fps);
    return rule->dt_unit == DT_SECONDS        ? rate
           : rule->dt_unit == DT_MILLISECONDS ? over(rate, literal(1000))
           : rule->dt_unit == DT_TICKS        ? over(rate, literal(TICKS_PER_SECOND))
                                              : literal(1);
}

Symbols symbols_start(const Rule *rule, VariableSet named) {
    Symbols symbols = {.named = named};
    symbols.of[DT_VARIABLE] = over(literal(1), frames_in_dt(rule));
    return symbols;
}

static const RuleTerm *symbol_for(const void *symbols, const RuleTerm *term) {
    return term->op == OP_VARIABLE && !term->text ? ((const Symbols *)symbols)->of[term->variable]
                                                  : NULL;
}

const RuleTerm *symbols_value(const Symbols *symbols, const RuleTerm *term) {
    return replaced(term, symbol_for, symbols);
}

/* Stands for a value that is not worked out, and says only what it reads. */
static const RuleTerm *unknown(VariableSet reads) {
    RuleTerm *term = term_new(OP_SIGN, literal(0), NULL, NULL);
    term->reads = reads;
    term->size = LARGEST_LINEAR_TERM + 1;
    return term;
}

static const RuleTerm *held_by(const Symbols *symbols, size_t variable) {
    return symbols->of[variable] ? symbols->of[variable] : term_variable(variable);
}

static void run_loop(Symbols *symbols, const Rule *rule, Step *step) {
    VariableSet touched = steps_read((Steps){step, 1}) | steps_assign(step->body);
    VariableSet reads = 0;
    for (size_t i = 0; i < rule->variable_count; i++) {
        reads |= touched & variable_bit(i) ? held_by(symbols, i)->reads : 0;
    }
    for (size_t i = 0; i < rule->variable_count; i++) {
        symbols->of[i] =
            steps_assign(step->body) & variable_bit(i) ? unknown(reads) : symbols->of[i];
    }
}

static void hold(Symbols *symbols, size_t variable, const RuleTerm *value) {
    symbols->of[variable] = value->size > LARGEST_LINEAR_TERM ? unknown(value->reads) : value;
}

void symbols_run(Symbols *symbols, const Rule *rule, Steps steps) {
    for (Step *step = steps.items; step < steps.items + steps.count; step++) {
        const RuleTerm *value = symbols_value(symbols, step->value);
        if (step->kind == STEP_WHILE) {
            run_loop(symbols, rule, step);
        } else if (step->kind == STEP_IF) {
            Symbols yes = *symbols;
            symbols_run(&yes, rule, step->body);
            symbols_run(symbols, rule, step->otherwise);
            for (size_t i = 0; i < rule->variable_count; i++) {
                bool is_named = symbols->named & variable_bit(i);
                if (yes.of[i] != symbols->of[i] && !is_named) {
                    hold(symbols, i, choice(value, held_by(&yes, i), held_by(symbols, i)));
                }
            }
        } else if (!(symbols->named & variable_bit(step->variable))) {
            hold(symbols, step->variable, value);
        }
    }
}

Parts parts_new(void) {
    return (Parts){NEW_ARRAY(), 0};
}

void parts_add(Parts *parts, const RuleTerm *base, const RuleTerm *coefficient) {
    if (is_literal(base, 0) || is_literal(coefficient, 0)) {
        return;
    }
    for (Part *part = parts->items; part < parts->items + parts->count; part++) {
        if (same_term(part->base, base)) {
            part->coefficient = plus_factored(part->coefficient, coefficient);
            return;
        }
    }
    APPEND(parts->items, parts->count) = (Part){base, coefficient};
}

const RuleTerm *parts_coefficient(Parts parts, const RuleTerm *base) {
    for (size_t i = 0; i < parts.count; i++) {
        if (same_term(parts.items[i].base, base)) {
            return parts.items[i].coefficient;
        }
    }
    return literal(0);
}

static const RuleTerm *tidy(const void *unused, const RuleTerm *term) {
    static const RuleTerm *(*const builders[OP_COUNT])(const RuleTerm *, const RuleTerm *) = {
        [OP_ADD] = plus, [OP_SUBTRACT] = minus, [OP_MULTIPLY] = times, [OP_DIVIDE] = over};
    const RuleTerm *const *of = term->operands;
    (void)unused;
    if (term->syntax) {
        return term;
    }
    if (term->op == OP_MULTIPLY && !of[0]->reads && !of[0]->syntax) { /* dt * k as k / 60 */
        return times(tidied(of[1]), tidied(of[0]));
    }
    if (builders[term->op]) {
        return builders[term->op](tidied(of[0]), tidied(of[1]));
    }
    if (term->op == OP_NEGATE) {
        return negated(tidied(of[0]));
    }
    if (term->op == OP_POW && is_literal(tidied(of[1]), 1)) {
        return tidied(of[0]);
    }
    /* A test or a clamp that literals alone decide. */
    if ((term->op == OP_CHOICE || term->op == OP_CLAMP01) && !of[0]->reads && !term->text) {
        double first = evaluate_term(of[0], NULL);
        return term->op == OP_CHOICE      ? tidied(of[first != 0 ? 1 : 2])
               : first >= 0 && first <= 1 ? tidied(of[0])
                                          : literal(first > 1);
    }
    return NULL;
}

const RuleTerm *tidied(const RuleTerm *term) {
    return replaced(term, tidy, NULL);
}

typedef struct {
    VariableSet states;
    const RuleTerm *arc;
    bool failed;
} Splitter;

static Parts split_term(Splitter *splitter, const RuleTerm *term);

static void add_scaled(Splitter *splitter, Parts *sum, const RuleTerm *term,
                       const RuleTerm *scale) {
    Parts parts = split_term(splitter, term);
    splitter->failed = splitter->failed || scale->reads & splitter->states;
    for (size_t i = 0; i < parts.count && !splitter->failed; i++) {
        parts_add(sum, parts.items[i].base, times(parts.items[i].coefficient, scale));
    }
}

static void split_lerp(Splitter *splitter, Parts *sum, const RuleTerm *term) {
    const RuleTerm *weight = tidied(term->operands[2]);
    if (term->op == OP_SMOOTH_STEP) {
        RuleTerm *eased = term_new(OP_SMOOTH_STEP, literal(0), literal(1), weight);
        eased->text = term->text;
        weight = eased;
    }
    if (term->op == OP_LERP_ANGLE || term->traits & FUNCTION_TURNS) {
        splitter->arc = term;
    }
    add_scaled(splitter, sum, term->operands[0], one_minus(weight));
    add_scaled(splitter, sum, term->operands[1], weight);
}

/* What only one side has is switched on and off, so that a 1 / 60 in it can still cancel. */
static const RuleTerm *chosen(const RuleTerm *condition, const RuleTerm *yes, const RuleTerm *no) {
    bool lacks_yes = is_literal(yes, 0);
    return lacks_yes || is_literal(no, 0)
               ? times(lacks_yes ? no : yes,
                       choice(condition, literal(!lacks_yes), literal(lacks_yes)))
               : choice(condition, yes, no);
}

static void split_choice(Splitter *splitter, Parts *sum, const RuleTerm *term) {
    const RuleTerm *condition = tidied(term->operands[0]);
    Parts sides[] = {split_term(splitter, term->operands[1]),
                     split_term(splitter, term->operands[2])};
    splitter->failed = splitter->failed || condition->reads & splitter->states;
    for (size_t side = 0; side < 2; side++) {
        for (Part *part = sides[side].items; part < sides[side].items + sides[side].count; part++) {
            if (is_literal(parts_coefficient(*sum, part->base), 0)) {
                parts_add(sum, part->base,
                          chosen(condition, parts_coefficient(sides[0], part->base),
                                 parts_coefficient(sides[1], part->base)));
            }
        }
    }
}

/* Into parts whose bases are the states, and what was typed beside them. */
static Parts split_term(Splitter *splitter, const RuleTerm *term) {
    const RuleTerm *const *of = term->operands;
    bool moves = term->reads & splitter->states;
    bool is_lerp = term->op >= OP_LERP && term->op <= OP_SMOOTH_STEP;
    Parts sum = parts_new();
    if (!term->reads && !term->syntax) {
        parts_add(&sum, literal(1), tidied(term));
    } else if (term->op == OP_VARIABLE || (!moves && (term->syntax || term->op > OP_NEGATE))) {
        parts_add(&sum, tidied(term), literal(1));
    } else if (term->op == OP_ADD || term->op == OP_SUBTRACT) {
        add_scaled(splitter, &sum, of[0], literal(1));
        add_scaled(splitter, &sum, of[1], term->op == OP_ADD ? literal(1) : negated(literal(1)));
    } else if (term->op == OP_NEGATE) {
        add_scaled(splitter, &sum, of[0], negated(literal(1)));
    } else if (term->op == OP_MULTIPLY) {
        size_t base = of[1]->reads & splitter->states || (!of[0]->reads && !of[0]->syntax) ||
                      (!of[0]->reads && of[0]->syntax->kind == SYNTAX_NUMBER);
        add_scaled(splitter, &sum, of[base], tidied(of[1 - base]));
    } else if (term->op == OP_DIVIDE) {
        add_scaled(splitter, &sum, of[0], over(literal(1), tidied(of[1])));
    } else if (is_lerp) {
        split_lerp(splitter, &sum, term);
    } else if (term->op == OP_CHOICE) {
        split_choice(splitter, &sum, term);
    } else {
        splitter->failed = true;
    }
    return sum;
}

Parts split_by(const RuleTerm *term, VariableSet variables) {
    Splitter splitter = {.states = variables};
    Parts parts = split_term(&splitter, term);
    if (splitter.failed || splitter.arc) {
        parts = parts_new();
        parts_add(&parts, term, literal(1));
    }
    return parts;
}

static bool rests_at(const Rule *rule, Linear *linear, const RuleTerm *first,
                     const RuleTerm *second) {
    const RuleTerm *point[] = {first, second};
    size_t count = linear->count == 2 ? 2 : 1;
    for (size_t i = 0; i < count; i++) {
        const RuleTerm *next = literal(0);
        for (size_t j = 0; j < count; j++) {
            next = applied(OP_ADD, next, applied(OP_MULTIPLY, linear->a[i][j], point[j]));
        }
        for (Part *part = linear->b[i].items; part < linear->b[i].items + linear->b[i].count;
             part++) {
            next = applied(OP_ADD, next, applied(OP_MULTIPLY, part->base, part->coefficient));
        }
        if (!always_equal(rule, next, point[i])) {
            return false;
        }
    }
    memcpy(linear->rest, point, sizeof point);
    return true;
}

/* Tries each part of `term` that was typed and has no state in it. */
static bool find_rest(const Rule *rule, Linear *linear, VariableSet states, const RuleTerm *term) {
    const RuleTerm *zero = literal(0);
    if (term->syntax && !(term->reads & states) &&
        (rests_at(rule, linear, term, zero) ||
         (linear->count == 2 &&
          (rests_at(rule, linear, zero, term) || rests_at(rule, linear, term, term))))) {
        return true;
    }
    for (int i = 0; i < operations[term->op].arity; i++) {
        if (find_rest(rule, linear, states, term->operands[i])) {
            return true;
        }
    }
    return false;
}

bool find_linear(const Rule *rule, const Symbols *after, VariableSet states, Linear *linear) {
    *linear = (Linear){0};
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (states & variable_bit(i)) {
            if (linear->count == 2 || held_by(after, i)->size > LARGEST_LINEAR_TERM) {
                return false;
            }
            linear->states[linear->count++] = i;
        }
    }
    if (linear->count == 2 && linear->states[1] == rule_main_state_of(rule, states)) {
        linear->states[1] = linear->states[0];
        linear->states[0] = rule_main_state_of(rule, states);
    }
    Splitter splitter = {.states = states};
    for (size_t i = 0; i < linear->count; i++) {
        Parts parts = split_term(&splitter, held_by(after, linear->states[i]));
        for (size_t j = 0; j < linear->count; j++) {
            linear->a[i][j] = parts_coefficient(parts, term_variable(linear->states[j]));
        }
        linear->b[i] = parts_new();
        for (Part *part = parts.items; part < parts.items + parts.count; part++) {
            if (!(part->base->reads & states)) {
                parts_add(&linear->b[i], part->base, part->coefficient);
            }
        }
    }
    linear->arc = splitter.arc;
    bool rests = splitter.failed || rests_at(rule, linear, literal(0), literal(0));
    for (size_t i = 0; !rests && i < linear->count; i++) {
        rests = find_rest(rule, linear, states, held_by(after, linear->states[i]));
    }
    return !splitter.failed;
}
