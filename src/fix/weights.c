/* The smallest repair: one weight, factor or amount of a statement changes, and all else stays. So
 * it serves vectors, colours, angles and slerps alike. Each candidate is judged by running it. */
#include "fix/repair.h"

#include "base/memory.h"
#include "rule/frame.h"
#include "rule/functions.h"
#include "rule/wraps.h"

enum { MOST_CANDIDATES = 200 };

#define LONG_HITCH 1.0 /* s: a repair must hold through one */

/* What a number does in one frame. */
typedef enum {
    SHARE_COVERED, /* x += (to - x) * w */
    SHARE_KEPT,    /* x *= w */
    SHARE_GAINED,  /* x += x * w */
    AMOUNT,        /* x += w */
} Meaning;

typedef struct {
    const RuleTerm *old, *fresh;
    const Syntax *place; /* that the text of `written` replaces */
    const RuleTerm *written;
    const RuleTerm *call; /* the lerp that it is a weight of, if any */
} Change;

typedef struct {
    Repair *repair;
    VariableSet states, moving; /* `moving` has their temporaries too */
    Symbols symbols;            /* at the step that is being searched */
    Steps trial; /* the rule's steps that assign no state, up to the one that is mended, and that */
    size_t state;
    Change *changes;
    size_t change_count;
    int candidates;
    bool wraps; /* so an `if` that takes a state back by a whole turn stays as it is */
} Search;

static const RuleTerm *change_for(const void *context, const RuleTerm *term) {
    const Change *change = context;
    return term == change->old ? change->fresh : NULL;
}

static Steps changed_steps(Steps steps, const Change *change) {
    Steps copy = {allocate(steps.count, sizeof(Step)), steps.count};
    for (size_t i = 0; i < steps.count; i++) {
        copy.items[i] = steps.items[i];
        copy.items[i].value = replaced(steps.items[i].value, change_for, change);
        copy.items[i].body = changed_steps(steps.items[i].body, change);
        copy.items[i].otherwise = changed_steps(steps.items[i].otherwise, change);
    }
    return copy;
}

static bool is_exact(const Rule *rule, Steps steps, VariableSet states) {
    Rule part = *rule;
    part.steps = steps;
    return !(rule_dependent_states_up_to(&part, LONG_HITCH) & states);
}

/* Null if the values that were given make its power meaningless. */
static const RuleTerm *over_frames(const Search *search, const RuleTerm *typed, Meaning meaning,
                                   bool is_clamped) {
    const Repair *repair = search->repair;
    const RuleTerm *value = tidied(symbols_value(&search->symbols, typed));
    if (meaning == AMOUNT) {
        return times(value, repair->n);
    }
    const RuleTerm *q = meaning == SHARE_COVERED  ? one_minus(value)
                        : meaning == SHARE_GAINED ? plus(literal(1), value)
                                                  : value;
    if (!is_clamped && evaluate_term(q, repair->tuned) < 0) {
        return NULL;
    }
    const RuleTerm *power = applied(OP_POW, kept_share(repair, q), repair->n);
    return as_weight(meaning == SHARE_COVERED  ? one_minus(power)
                     : meaning == SHARE_GAINED ? minus(power, literal(1))
                                               : power);
}

static bool try_change(Search *search, Change change) {
    if (!change.fresh || !change.place || search->candidates++ > MOST_CANDIDATES ||
        !is_exact(search->repair->rule, changed_steps(search->trial, &change),
                  variable_bit(search->state))) {
        return false;
    }
    APPEND(search->changes, search->change_count) = change;
    return true;
}

static bool try_operand(Search *search, const RuleTerm *operand, Meaning meaning) {
    const RuleTerm *fresh =
        operand->reads & search->moving ? NULL : over_frames(search, operand, meaning, false);
    return try_change(search, (Change){operand, fresh, operand->syntax, fresh, NULL});
}

/* The call goes on clamping, so its weight is taken from inside the clamp. */
static bool try_lerp(Search *search, const RuleTerm *lerp) {
    const RuleTerm *weight = lerp->operands[2];
    weight = lerp->traits & FUNCTION_TAKES_SPEED ? weight->operands[1] : weight;
    bool is_clamped = weight->op == OP_CLAMP01 && !weight->syntax;
    weight = is_clamped ? weight->operands[0] : weight;
    bool is_reversed = !(lerp->operands[0]->reads & search->moving); /* lerp(to, x, kept) */
    const RuleTerm *fresh =
        weight->reads & search->moving
            ? NULL
            : over_frames(search, weight, is_reversed ? SHARE_KEPT : SHARE_COVERED, is_clamped);
    const RuleTerm *typed = lerp->traits & FUNCTION_TAKES_SPEED ? weight->operands[0] : weight;
    return try_change(search, (Change){weight, fresh, typed->syntax, fresh, lerp});
}

/* Not one in a cast or a vector's constructor, whose text must stay. */
static bool is_typed_product(const RuleTerm *term) {
    return (term->op == OP_MULTIPLY || term->op == OP_DIVIDE) && term->syntax &&
           term->syntax->kind == SYNTAX_BINARY;
}

/* The one factor of a product that moves. Null if it divides, or if there are two. */
static const RuleTerm *moving_factor(const Search *search, const RuleTerm *term) {
    if (!is_typed_product(term)) {
        return term;
    }
    bool left = term->operands[0]->reads & search->moving;
    bool right = term->operands[1]->reads & search->moving;
    return right && (left || term->op == OP_DIVIDE) ? NULL
                                                    : moving_factor(search, term->operands[right]);
}

static bool try_product(Search *search, const RuleTerm *product) {
    const RuleTerm *first = product->operands[0];
    const RuleTerm *second = product->operands[1];
    if (product->op == OP_DIVIDE && try_operand(search, second, SHARE_KEPT)) {
        return true;
    }
    const RuleTerm *moving = is_typed_product(product) ? moving_factor(search, product) : NULL;
    for (Meaning meaning = SHARE_COVERED; meaning < AMOUNT; meaning++) {
        if (moving) {
            Change to_one = {.old = moving, .fresh = literal(1)};
            const RuleTerm *weight =
                over_frames(search, replaced(product, change_for, &to_one), meaning, false);
            /* The order stays, since some vectors can only be multiplied from the left. */
            const RuleTerm *fresh = !weight            ? NULL
                                    : moving == second ? applied(OP_MULTIPLY, weight, moving)
                                                       : applied(OP_MULTIPLY, moving, weight);
            if (try_change(search, (Change){product, fresh, product->syntax, fresh, NULL})) {
                return true;
            }
        } else if (product->op == OP_MULTIPLY &&
                   try_operand(search, first->reads & search->moving ? second : first, meaning)) {
            return true;
        }
    }
    return false;
}

static bool search_term(Search *search, const RuleTerm *term) {
    const RuleTerm *const *of = term->operands;
    if (!(term->reads & search->moving)) {
        return false;
    }
    bool is_sum =
        (term->op == OP_ADD || term->op == OP_SUBTRACT) && !(term->traits & FUNCTION_VECTOR);
    if (((term->op == OP_LERP || term->op == OP_LERP_ANGLE) && try_lerp(search, term)) ||
        ((term->op == OP_MULTIPLY || term->op == OP_DIVIDE) && try_product(search, term)) ||
        (term->op == OP_MOVE_TOWARD && try_operand(search, of[2], AMOUNT)) ||
        (is_sum && (try_operand(search, of[1], AMOUNT) || try_operand(search, of[0], AMOUNT)))) {
        return true;
    }
    for (int i = 0; i < operations[term->op].arity; i++) {
        if (search_term(search, of[i])) {
            return true;
        }
    }
    return false;
}

/* Looks in a step that assigns the state, and then in the temporaries that lead to it. */
static bool mend_step(Search *search, const Step *step) {
    const Rule *rule = search->repair->rule;
    APPEND(search->trial.items, search->trial.count) = *step;
    search->state = step->variable;
    bool mended = is_exact(rule, search->trial, variable_bit(step->variable));
    VariableSet wanted = variable_bit(step->variable);
    for (size_t i = search->trial.count; !mended && i-- > 0;) {
        const Step *earlier = &search->trial.items[i];
        if (earlier->kind == STEP_ASSIGN && wanted & variable_bit(earlier->variable)) {
            wanted = (wanted & ~variable_bit(earlier->variable)) | earlier->value->reads;
            mended = search_term(search, earlier->value);
        }
    }
    search->trial.count--;
    return mended;
}

static bool mend_steps(Search *search, Steps steps) {
    const Rule *rule = search->repair->rule;
    for (Step *step = steps.items; step < steps.items + steps.count; step++) {
        Steps one = {step, 1};
        VariableSet assigned = steps_assign(one);
        if (!(assigned & rule->states)) {
            APPEND(search->trial.items, search->trial.count) = *step;
            search->moving |= steps_read(one) & search->moving ? assigned : 0;
        } else if (assigned & search->states && !(search->wraps && looks_like_wrap(rule, step))) {
            Search outer = *search;
            bool mended = step->kind == STEP_ASSIGN && mend_step(search, step);
            for (size_t side = 0; step->kind == STEP_IF && side < 2; side++) {
                mended = mend_steps(search, side ? step->otherwise : step->body);
                search->symbols = outer.symbols;
                search->trial.count = outer.trial.count;
                side += !mended;
            }
            if (!mended) {
                return false;
            }
        }
        symbols_run(&search->symbols, rule, one);
    }
    return true;
}

/* With a speed of 1, FInterpTo's dt is its weight. A speed of 0 still snaps to the target. */
static void write_speed(Repair *repair, const RuleTerm *lerp) {
    const RuleTerm *test = lerp->operands[2]->operands[0];
    const RuleTerm *speed = tidied(choice(test, literal(1), literal(0)));
    edit_node(&repair->edits, test->operands[0]->syntax, print_value(&repair->style, speed));
}

bool mend_weights(Repair *repair, VariableSet states, bool alone) {
    const Rule *rule = repair->rule;
    Search search = {repair,
                     states,
                     states,
                     symbols_start(rule, repair->plain),
                     {NEW_ARRAY(), 0},
                     .changes = NEW_ARRAY(),
                     .wraps = with_wraps_repeated(rule) != rule};
    if (!mend_steps(&search, rule->steps)) {
        return false;
    }
    Steps steps = rule->steps;
    for (size_t i = 0; i < search.change_count; i++) {
        steps = changed_steps(steps, &search.changes[i]);
    }
    if (!alone && (search.change_count == 0 || !is_exact(rule, steps, states))) {
        return false;
    }
    for (const Change *change = search.changes; change < search.changes + search.change_count;
         change++) {
        edit_term(repair, &repair->edits, change->place, change->written);
        if (change->call && change->call->traits & FUNCTION_TAKES_SPEED) {
            write_speed(repair, change->call);
        }
    }
    return true;
}
