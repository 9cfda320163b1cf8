#include "rule/trials.h"

#include "base/memory.h"
#include "rule/frame.h"
#include "rule/wraps.h"

#include <math.h>

enum { DEPENDENCE_TRIALS = 1000, MOST_FAILED_TRIALS = 200 };

/* A difference is rounding if it is below these shares of the motion and of the values. */
#define MOTION_ROUNDING 1e-7
#define VALUE_ROUNDING 1e-13

#define SHORTEST_FRAME 0.002 /* s */

static void add_term_landmarks(Trials *trials, const RuleTerm *term) {
    if (term->op == OP_NUMBER && isfinite(term->number)) {
        APPEND(trials->landmarks, trials->landmark_count) = term->number;
    }
    if (term->op >= OP_LESS && term->op <= OP_UNEQUAL &&
        !(term->reads & (trials->rule->states | variable_bit(DT_VARIABLE)))) {
        APPEND(trials->tests, trials->test_count) = term;
    }
    for (int i = 0; i < operations[term->op].arity; i++) {
        add_term_landmarks(trials, term->operands[i]);
    }
}

static void add_landmarks(Trials *trials, Steps steps) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        add_term_landmarks(trials, step->value);
        if (step->kind != STEP_ASSIGN) {
            add_landmarks(trials, step->body);
            add_landmarks(trials, step->otherwise);
        }
    }
}

Trials trials_start(const Rule *rule) {
    Trials trials = {rule, NEW_ARRAY(), .tests = NEW_ARRAY(), .random = 1};
    APPEND(trials.landmarks, trials.landmark_count) = 0;
    add_landmarks(&trials, rule->steps);
    return trials;
}

double trials_between(Trials *trials, double low, double high) {
    trials->random = trials->random * 6364136223846793005U + 1442695040888963407U; /* Knuth's */
    return low + (high - low) * (double)(trials->random >> 11) * 0x1p-53;
}

static size_t draw_index(Trials *trials, size_t count) {
    return (size_t)trials_between(trials, 0, (double)count);
}

static double draw_size(Trials *trials, double least_power, double greatest_power) {
    return pow(10, trials_between(trials, least_power, greatest_power));
}

static double draw_sign(Trials *trials) {
    return draw_index(trials, 2) ? 1 : -1;
}

static double draw_constant(Trials *trials, double given) {
    size_t way = draw_index(trials, 8);
    if (way < 4 && !isnan(given)) {
        return way < 2 ? given : given * trials_between(trials, 0.5, 1.5);
    }
    double sign = given < 0 ? -1 : 1;
    return way == 4 ? 0 : sign * (way % 2 ? trials_between(trials, 0, 1) : draw_size(trials, 0, 2));
}

/* Chance alone would never take the branch of `if (mode == 3)`. So a name on one side of a test is
 * put at the value of the other side, or beside it. */
static void approach_test(Trials *trials, const RuleTerm *test, double *values) {
    size_t side = draw_index(trials, 2);
    side = test->operands[side]->reads ? side : 1 - side;
    double limit = evaluate_term(test->operands[1 - side], values);
    double way = (double)draw_index(trials, 3) - 1;
    double value = limit + way * draw_size(trials, -2, 1) * (1 + fabs(limit));
    for (size_t i = 0; i < trials->rule->variable_count && isfinite(value); i++) {
        values[i] = test->operands[side]->reads & variable_bit(i) ? value : values[i];
    }
}

void trials_draw(Trials *trials, double *values) {
    const Rule *rule = trials->rule;
    for (size_t i = 0; i < MAX_RULE_VARIABLES; i++) {
        const Variable *variable = &rule->variables[i];
        bool is_held = variable->role == VARIABLE_CONSTANT ||
                       (variable->role == VARIABLE_INPUT && variable->is_given);
        values[i] = is_held ? draw_constant(trials, variable->value) : 0;
    }
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->variables[i].role == VARIABLE_STATE || is_target(&rule->variables[i])) {
            double near = draw_index(trials, 2)
                              ? trials->landmarks[draw_index(trials, trials->landmark_count)]
                              : values[draw_index(trials, rule->variable_count)];
            near *= draw_sign(trials);
            double side = draw_sign(trials);
            values[i] = near + side * draw_size(trials, -3, 3);
        }
    }
    for (size_t i = 0; i < trials->test_count; i++) {
        if (draw_index(trials, 2)) {
            approach_test(trials, trials->tests[i], values);
        }
    }
}

/* Returns the states that differ between one frame and the same time in two. */
static VariableSet differing_states(const Rule *rule, const double *start, const double *whole,
                                    const double *parts) {
    double largest = 0;
    VariableSet differing = 0;
    for (size_t i = DT_VARIABLE + 1; i < rule->variable_count; i++) {
        bool counts = rule->variables[i].role != VARIABLE_CONSTANT && isfinite(whole[i]);
        largest = counts ? fmax(largest, fmax(fabs(start[i]), fabs(whole[i]))) : largest;
    }
    for (size_t i = 0; i < rule->variable_count; i++) {
        double rounding = MOTION_ROUNDING * fabs(whole[i] - start[i]) + VALUE_ROUNDING * largest;
        differing |= fabs(whole[i] - parts[i]) > rounding ? variable_bit(i) : 0;
    }
    return differing & rule->states;
}

/* The first frame of a trial brings the states to where a game can have them, as within a clamp. */
VariableSet rule_dependent_states_up_to(const Rule *rule, double longest) {
    MemoryMark mark = memory_mark();
    rule = with_wraps_repeated(rule);
    Trials trials = trials_start(rule);
    VariableSet dependent = 0;
    int passed = 0;
    for (int i = 0;
         i < DEPENDENCE_TRIALS && dependent != rule->states && i - 4 * passed < MOST_FAILED_TRIALS;
         i++) {
        double start[MAX_RULE_VARIABLES];
        double whole[MAX_RULE_VARIABLES];
        double parts[MAX_RULE_VARIABLES];
        double first = draw_size(&trials, log10(SHORTEST_FRAME), log10(longest / 2));
        double second = draw_size(&trials, log10(SHORTEST_FRAME), log10(longest / 2));
        trials_draw(&trials, start);
        if (!rule_frame(rule, start, first)) {
            continue;
        }
        memcpy(whole, start, sizeof start);
        memcpy(parts, start, sizeof start);
        if (rule_frame(rule, whole, first + second) && rule_frame(rule, parts, first) &&
            rule_frame(rule, parts, second)) {
            dependent |= differing_states(rule, start, whole, parts);
            passed++;
        }
    }
    memory_release(mark);
    return passed > 0 ? dependent : rule->states;
}

VariableSet rule_dependent_states(const Rule *rule) {
    return rule_dependent_states_up_to(rule, 1.0 / 30);
}
