#include "rule/frame.h"

#include <math.h>

void rule_start(const Rule *rule, double *values) {
    for (size_t i = 0; i < MAX_RULE_VARIABLES; i++) {
        values[i] = rule->variables[i].value;
    }
}

double rule_dt(const Rule *rule, double seconds) {
    return seconds * (rule->dt_unit == DT_SECONDS        ? 1
                      : rule->dt_unit == DT_MILLISECONDS ? 1000
                      : rule->dt_unit == DT_TICKS        ? TICKS_PER_SECOND
                                                         : rule->ref_fps);
}

static bool run_steps(Steps steps, double *values, int *turns_left) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        double value = evaluate_term(step->value, values);
        if (step->kind == STEP_ASSIGN) {
            values[step->variable] = value;
        } else if (step->kind == STEP_IF &&
                   !run_steps(value != 0 ? step->body : step->otherwise, values, turns_left)) {
            return false;
        }
        for (; step->kind == STEP_WHILE && value != 0; value = evaluate_term(step->value, values)) {
            if (--*turns_left < 0 || !run_steps(step->body, values, turns_left)) {
                return false;
            }
        }
    }
    return true;
}

bool rule_frame(const Rule *rule, double *values, double seconds) {
    int turns_left = MAX_LOOP_TURNS;
    values[DT_VARIABLE] = rule_dt(rule, seconds);
    bool ran = run_steps(rule->steps, values, &turns_left);
    for (size_t i = 0; i < rule->variable_count; i++) {
        ran = ran && (isfinite(values[i]) || !(rule->states & variable_bit(i)));
    }
    return ran;
}

/* A position is assigned from its velocity alone, where a velocity also takes forces. */
size_t rule_main_state_of(const Rule *rule, VariableSet states) {
    size_t main = 0;
    int best = -1;
    for (size_t i = 0; i < rule->steps.count; i++) {
        Step *step = &rule->steps.items[i];
        for (size_t state = 0; state < rule->variable_count; state++) {
            VariableSet bit = variable_bit(state);
            VariableSet reads = steps_read((Steps){step, 1}) & ~variable_bit(DT_VARIABLE);
            int score = !(reads & rule->states & ~bit) ? 0 : reads & ~rule->states ? 1 : 2;
            if (steps_assign((Steps){step, 1}) & states & bit && score >= best) {
                main = state;
                best = score;
            }
        }
    }
    return main;
}

size_t rule_main_state(const Rule *rule) {
    return rule_main_state_of(rule, rule->states);
}
