#include "rule/wraps.h"

#include "base/memory.h"
#include "rule/frame.h"

enum { SLOW_FPS = 30, FRAMES_WATCHED = 20 * 60 * SLOW_FPS };

bool looks_like_wrap(const Rule *rule, const Step *step) {
    bool shifts = false;
    for (size_t i = 0; step->kind == STEP_IF && i < step->body.count; i++) {
        const Step *inner = &step->body.items[i];
        const RuleTerm *value = inner->value;
        shifts = shifts ||
                 (inner->kind == STEP_ASSIGN && (value->op == OP_ADD || value->op == OP_SUBTRACT) &&
                  value->operands[0]->op == OP_VARIABLE &&
                  value->operands[0]->variable == inner->variable &&
                  step->value->reads & rule->states & variable_bit(inner->variable));
    }
    return shifts && (step->otherwise.count == 0 ||
                      (step->otherwise.count == 1 && looks_like_wrap(rule, step->otherwise.items)));
}

static Rule *with_no_steps(const Rule *rule) {
    Rule *copy = allocate(1, sizeof *copy);
    *copy = *rule;
    copy->steps = (Steps){NEW_ARRAY(), 0};
    return copy;
}

static bool same_states(const Rule *rule, const double *a, const double *b) {
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->states & variable_bit(i) && a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

static bool keeps_wrapping(const Rule *rule, const Rule *repeated, const Rule *unwrapped) {
    double values[MAX_RULE_VARIABLES];
    double other[MAX_RULE_VARIABLES];
    double free_running[MAX_RULE_VARIABLES];
    int wraps = 0;
    rule_start(rule, values);
    for (int frame = 0; frame < FRAMES_WATCHED; frame++) {
        memcpy(other, values, sizeof values);
        memcpy(free_running, values, sizeof values);
        if (!rule_frame(rule, values, 1.0 / SLOW_FPS) ||
            !rule_frame(repeated, other, 1.0 / SLOW_FPS) ||
            !rule_frame(unwrapped, free_running, 1.0 / SLOW_FPS) ||
            !same_states(rule, values, other)) {
            return false;
        }
        wraps += !same_states(rule, values, free_running);
    }
    return wraps > 1;
}

const Rule *with_wraps_repeated(const Rule *rule) {
    Rule *repeated = with_no_steps(rule);
    Rule *unwrapped = with_no_steps(rule);
    for (const Step *step = rule->steps.items; step < rule->steps.items + rule->steps.count;
         step++) {
        if (!looks_like_wrap(rule, step)) {
            APPEND(repeated->steps.items, repeated->steps.count) = *step;
            APPEND(unwrapped->steps.items, unwrapped->steps.count) = *step;
            continue;
        }
        for (const Step *wrap = step; wrap;
             wrap = wrap->otherwise.count ? wrap->otherwise.items : NULL) {
            Step loop = *wrap;
            loop.kind = STEP_WHILE;
            loop.otherwise.count = 0;
            APPEND(repeated->steps.items, repeated->steps.count) = loop;
        }
    }
    return unwrapped->steps.count < rule->steps.count && keeps_wrapping(rule, repeated, unwrapped)
               ? repeated
               : rule;
}
