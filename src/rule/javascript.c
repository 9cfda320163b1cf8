#include "rule/frame.h"

#include <math.h>

static const char *number_literal(double number) {
    return isfinite(number) ? exact_text(number) : "Infinity";
}

static const char *term_javascript(const RuleTerm *term) {
    if (term->op == OP_VARIABLE) {
        return format("s[%zu]", term->variable);
    }
    Words pieces = split(operations[term->op].javascript, '$');
    const char *text = pieces.items[0];
    for (size_t i = 1; i < pieces.count; i++) {
        int operand = *pieces.items[i] - '1';
        text = format("%s%s%s", text,
                      operand < 0 ? number_literal(term->number)
                                  : term_javascript(term->operands[operand]),
                      pieces.items[i] + 1);
    }
    return text;
}

static const char *steps_javascript(Steps steps) {
    WordList lines = word_list();
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        const char *value = term_javascript(step->value);
        list_add(&lines, step->kind == STEP_ASSIGN ? format("s[%zu] = %s;", step->variable, value)
                         : step->kind == STEP_IF ? format("if (%s !== 0) { %s } else { %s }", value,
                                                          steps_javascript(step->body),
                                                          steps_javascript(step->otherwise))
                                                 : format("while (%s !== 0 && turns-- > 0) { %s }",
                                                          value, steps_javascript(step->body)));
    }
    return join(lines.words, " ");
}

const char *rule_javascript(const Rule *rule) {
    return format("(s, seconds) => { let turns = %d; s[%d] = seconds * %s; %s }", MAX_LOOP_TURNS,
                  DT_VARIABLE, exact_text(rule_dt(rule, 1)), steps_javascript(rule->steps));
}
