#include "fix/algebra.h"

#include "base/memory.h"
#include "rule/trials.h"

#include <math.h>

enum { TRIALS = 200 };

/* The addends of a sum or the factors of a product. An inverse one is subtracted, or divides. */
typedef struct {
    struct Operand {
        const RuleTerm *term;
        bool is_inverse;
    } * items;
    size_t count;
    bool is_negative; /* of a product */
    bool cancelled;
} Chain;

const RuleTerm *literal(double number) {
    return term_number(number);
}

const RuleTerm *made_name(const char *name) {
    RuleTerm *term = term_new(OP_VARIABLE, NULL, NULL, NULL);
    term->text = name;
    return term;
}

/* Vector3.one is no literal, but a zero vector may be left out as well as a zero. */
bool is_literal(const RuleTerm *term, double number) {
    return term->op == OP_NUMBER && term->number == number &&
           (number == 0 || !term->syntax || term->syntax->kind == SYNTAX_NUMBER);
}

/* Whether it is this operation, written with its sign. A call or a cast is not taken apart. */
static bool is_written(const RuleTerm *term, Operation op) {
    return term->op == op && (!term->syntax || term->syntax->kind == SYNTAX_BINARY ||
                              term->syntax->kind == SYNTAX_UNARY);
}

static bool chain_remove(Chain *chain, const RuleTerm *term, bool is_inverse) {
    for (size_t i = 0; i < chain->count; i++) {
        if (chain->items[i].is_inverse == is_inverse && same_term(chain->items[i].term, term)) {
            memmove(&chain->items[i], &chain->items[i + 1],
                    (--chain->count - i) * sizeof *chain->items);
            return true;
        }
    }
    return false;
}

static void chain_add(Chain *chain, const RuleTerm *term, bool is_inverse) {
    if (chain_remove(chain, term, !is_inverse)) {
        chain->cancelled = true;
    } else {
        APPEND(chain->items, chain->count) = (struct Operand){term, is_inverse};
    }
}

/* A division that was typed stays whole, since it may be one of whole numbers. */
static void add_factors(Chain *chain, const RuleTerm *term, bool divides) {
    if (is_written(term, OP_MULTIPLY) || (term->op == OP_DIVIDE && !term->syntax)) {
        add_factors(chain, term->operands[0], divides);
        add_factors(chain, term->operands[1], divides != (term->op == OP_DIVIDE));
    } else if (is_written(term, OP_NEGATE)) {
        chain->is_negative = !chain->is_negative;
        add_factors(chain, term->operands[0], divides);
    } else if (!is_literal(term, 1)) {
        chain_add(chain, term, divides);
    }
}

static Chain factors_of(const RuleTerm *term) {
    Chain chain = {.items = NEW_ARRAY()};
    add_factors(&chain, term, false);
    return chain;
}

static const RuleTerm *product_of(Chain chain) {
    const RuleTerm *product = NULL;
    for (size_t i = 0; i < chain.count; i++) {
        const RuleTerm *factor = chain.items[i].term;
        if (!chain.items[i].is_inverse) {
            if (is_literal(factor, 0)) {
                return literal(0);
            }
            product = product             ? term_new(OP_MULTIPLY, product, factor, NULL)
                      : chain.is_negative ? term_new(OP_NEGATE, factor, NULL, NULL)
                                          : factor;
        }
    }
    if (!product) {
        product = chain.is_negative ? term_new(OP_NEGATE, literal(1), NULL, NULL) : literal(1);
    }
    const RuleTerm *divisor = NULL;
    for (size_t i = 0; i < chain.count; i++) {
        const RuleTerm *factor = chain.items[i].term;
        if (chain.items[i].is_inverse) {
            divisor = divisor ? term_new(OP_MULTIPLY, divisor, factor, NULL) : factor;
        }
    }
    return divisor ? term_new(OP_DIVIDE, product, divisor, NULL) : product;
}

static const RuleTerm *multiplied(const RuleTerm *a, const RuleTerm *b, bool divides) {
    if (is_literal(b, 1) || (is_literal(a, 1) && !divides)) {
        return is_literal(b, 1) ? a : b;
    }
    Chain chain = factors_of(a);
    add_factors(&chain, b, divides);
    return product_of(chain);
}

const RuleTerm *times(const RuleTerm *a, const RuleTerm *b) {
    return multiplied(a, b, false);
}

const RuleTerm *over(const RuleTerm *a, const RuleTerm *b) {
    return multiplied(a, b, true);
}

const RuleTerm *negated(const RuleTerm *a) {
    Chain chain = factors_of(a);
    chain.is_negative = !chain.is_negative;
    return product_of(chain);
}

bool is_negated(const RuleTerm *term) {
    return factors_of(term).is_negative;
}

static void add_addends(Chain *chain, const RuleTerm *term, bool subtracts, bool opens_typed) {
    bool opens = opens_typed || !term->syntax;
    if (opens && (is_written(term, OP_ADD) || is_written(term, OP_SUBTRACT))) {
        add_addends(chain, term->operands[0], subtracts, opens_typed);
        add_addends(chain, term->operands[1], subtracts != (term->op == OP_SUBTRACT), opens_typed);
    } else if (is_negated(term)) {
        add_addends(chain, negated(term), !subtracts, opens_typed);
    } else if (!is_literal(term, 0)) {
        chain_add(chain, term, subtracts);
    }
}

static Chain addends_of(const RuleTerm *a, const RuleTerm *b, bool subtracts, bool opens_typed) {
    Chain chain = {.items = NEW_ARRAY()};
    add_addends(&chain, a, false, opens_typed);
    add_addends(&chain, b, subtracts, opens_typed);
    return chain;
}

/* A sum that was typed is opened only if something then cancels. It starts with a plus if it can.
 */
static const RuleTerm *summed(const RuleTerm *a, const RuleTerm *b, bool subtracts) {
    Chain chain = addends_of(a, b, subtracts, true);
    chain = chain.cancelled ? chain : addends_of(a, b, subtracts, false);
    size_t first = 0;
    while (first < chain.count && chain.items[first].is_inverse) {
        first++;
    }
    const RuleTerm *sum = first < chain.count ? chain.items[first].term : NULL;
    for (size_t i = 0; i < chain.count; i++) {
        struct Operand next = chain.items[i];
        if (i != first) {
            sum = sum ? term_new(next.is_inverse ? OP_SUBTRACT : OP_ADD, sum, next.term, NULL)
                      : negated(next.term);
        }
    }
    return sum ? sum : literal(0);
}

const RuleTerm *plus(const RuleTerm *a, const RuleTerm *b) {
    return summed(a, b, false);
}

const RuleTerm *minus(const RuleTerm *a, const RuleTerm *b) {
    return summed(a, b, true);
}

const RuleTerm *plus_factored(const RuleTerm *a, const RuleTerm *b) {
    Chain first = factors_of(a);
    Chain second = factors_of(b);
    Chain shared = {.items = NEW_ARRAY()};
    for (size_t i = 0; i < first.count; i++) {
        if (chain_remove(&second, first.items[i].term, first.items[i].is_inverse)) {
            APPEND(shared.items, shared.count) = first.items[i];
        }
    }
    const RuleTerm *common = product_of(shared);
    return shared.count == 0 || is_literal(common, 0)
               ? plus(a, b)
               : times(common, plus(over(a, common), product_of(second)));
}

const RuleTerm *one_minus(const RuleTerm *a) {
    return minus(literal(1), a);
}

const RuleTerm *applied(Operation op, const RuleTerm *a, const RuleTerm *b) {
    return term_new(op, a, b, NULL);
}

const RuleTerm *choice(const RuleTerm *condition, const RuleTerm *yes, const RuleTerm *no) {
    return yes == no || (yes->size < TRIALS && same_term(yes, no))
               ? yes
               : term_new(OP_CHOICE, condition, yes, no);
}

const RuleTerm *as_weight(const RuleTerm *a) {
    return is_literal(a, 1) || is_literal(a, 0) ? a : applied(OP_WEIGHT, a, NULL);
}

const RuleTerm *replaced(const RuleTerm *term, Replacer *replacer, const void *context) {
    const RuleTerm *whole = replacer(context, term);
    if (whole) {
        return whole;
    }
    const RuleTerm *operands[3] = {0};
    bool changed = false;
    for (int i = 0; i < operations[term->op].arity; i++) {
        operands[i] = replaced(term->operands[i], replacer, context);
        changed = changed || operands[i] != term->operands[i];
    }
    if (!changed) {
        return term;
    }
    RuleTerm *rebuilt = term_new(term->op, operands[0], operands[1], operands[2]);
    rebuilt->number = term->number;
    rebuilt->text = term->text;
    rebuilt->traits = term->traits;
    return rebuilt;
}

/* Temporaries stand for anything, and constants may have either sign. */
static void draw_all(Trials *trials, double *values) {
    trials_draw(trials, values);
    double scale = pow(10, floor(trials_between(trials, -2, 7)));
    for (size_t i = 0; i < trials->rule->variable_count; i++) {
        VariableRole role = trials->rule->variables[i].role;
        if (role == VARIABLE_TEMPORARY || trials_between(trials, 0, 1) < 0.3) {
            values[i] =
                trials_between(trials, 0, 1) < 0.2 ? 0 : trials_between(trials, -1, 1) * scale;
        }
    }
}

/* Rounding goes by the largest number on the way to a value. */
static double largest_within(const RuleTerm *term, const double *values) {
    double largest = fabs(evaluate_term(term, values));
    for (int i = 0; i < operations[term->op].arity; i++) {
        largest = fmax(largest, largest_within(term->operands[i], values));
    }
    return largest;
}

bool always_equal(const Rule *rule, const RuleTerm *a, const RuleTerm *b) {
    if (same_term(a, b)) {
        return true;
    }
    Trials trials = trials_start(rule);
    int compared = 0;
    for (int i = 0; i < TRIALS; i++) {
        double values[MAX_RULE_VARIABLES];
        draw_all(&trials, values);
        double first = evaluate_term(a, values);
        double gap = fabs(first - evaluate_term(b, values));
        compared += isfinite(gap);
        if (isfinite(gap) && gap > 1e-13 * fabs(first) &&
            gap > 1e-13 * fmax(largest_within(a, values), largest_within(b, values))) {
            return false;
        }
    }
    return compared > 0;
}

bool may_be_negative(const Rule *rule, const RuleTerm *term) {
    Trials trials = trials_start(rule);
    for (int i = 0; i < TRIALS; i++) {
        double values[MAX_RULE_VARIABLES];
        draw_all(&trials, values);
        if (evaluate_term(term, values) < 0) {
            return true;
        }
    }
    return false;
}
