#include "fix/repair.h"

#include "base/memory.h"
#include "base/names.h"
#include "rule/roles.h"

const RuleTerm *kept_share(const Repair *repair, const RuleTerm *q) {
    return may_be_negative(repair->rule, q) ? applied(OP_MAX, q, literal(0)) : q;
}

const RuleTerm *keep_between_frames(Repair *repair, const char *words, const RuleTerm *start) {
    Style *style = &repair->style;
    Fix *fix = repair->fix;
    const char *name = new_name(style, words);
    Symbols temporaries = repair->spelled;
    for (size_t i = 0; i < MAX_RULE_VARIABLES; i++) {
        temporaries.of[i] = repair->rule->states & variable_bit(i) ? NULL : temporaries.of[i];
    }
    start = tidied(symbols_value(&temporaries, start));
    bool is_count = !start->reads && !start->syntax;
    bool is_object = style->vectors == VECTORS_IN_PLACE && !is_count;
    const char *type = is_count                     ? wide_type(style)
                       : writes(style, SOURCE_RUST) ? NULL
                                                    : style->type;
    list_add(&repair->variables,
             print_declaration(style, type, !is_object, name,
                               is_count ? print_wide(style, start) : print_clone(style, start)));
    APPEND(fix->kept, fix->kept_count) = (KeptVariable){name, start};
    return made_name(name);
}

const RuleTerm *keep_target(Repair *repair, const RuleTerm *target, WordList *updates) {
    for (size_t i = 0; i < repair->targets.count; i++) {
        const Part *known = &repair->targets.items[i];
        if (same_term(known->base, target) &&
            find_name(updates->words, repair->updates.items[i]) >= 0) {
            return known->coefficient;
        }
    }
    const char *name = target->op == OP_VARIABLE
                           ? short_name(repair->rule->variables[target->variable].place)
                           : "target";
    const RuleTerm *was = keep_between_frames(repair, format("last %s", name), target);
    const char *update = print_copy(&repair->style, was, target);
    APPEND(repair->targets.items, repair->targets.count) = (Part){target, was};
    list_add(&repair->updates, update);
    list_add(updates, update);
    return was;
}

const RuleTerm *declare_shared(Repair *repair, WordList *lines, const char *words,
                               const RuleTerm *value) {
    for (const Declared *known = repair->declared;
         known < repair->declared + repair->declared_count; known++) {
        if (known->step <= repair->step && same_term(known->value, value)) {
            return known->name;
        }
    }
    const RuleTerm *name = declare_weight(&repair->style, lines, words, value);
    APPEND(repair->declared, repair->declared_count) = (Declared){name, value, repair->step};
    return name;
}

void list_append(WordList *list, Words words) {
    for (size_t i = 0; i < words.count; i++) {
        list_add(list, words.items[i]);
    }
}

bool reads_target(const Repair *repair, const RuleTerm *term) {
    for (size_t i = 0; i < repair->rule->variable_count; i++) {
        const RuleTerm *held = repair->plain & variable_bit(i) ? repair->spelled.of[i] : NULL;
        if (term->reads & variable_bit(i) &&
            (is_target(&repair->rule->variables[i]) ||
             (held && !(held->reads & repair->plain) && reads_target(repair, held)))) {
            return true;
        }
    }
    return false;
}

size_t last_step_of(const Rule *rule, VariableSet states) {
    size_t last = rule->steps.count - 1;
    while (last > 0 && !(steps_assign((Steps){&rule->steps.items[last], 1}) & states)) {
        last--;
    }
    return last;
}
