#include "fix/repair.h"

#include "base/memory.h"
#include "base/names.h"
#include "rule/functions.h"

const RuleTerm *kept_share(const Repair *repair, const RuleTerm *q) {
    return may_be_negative(repair->rule, q) ? applied(OP_MAX, q, literal(0)) : q;
}

/* With each temporary in it written out. */
static const RuleTerm *spelled_out(const Repair *repair, const RuleTerm *term) {
    Symbols temporaries = repair->spelled;
    for (size_t i = 0; i < MAX_RULE_VARIABLES; i++) {
        temporaries.of[i] = repair->plain & variable_bit(i) ? temporaries.of[i] : NULL;
    }
    return tidied(symbols_value(&temporaries, term));
}

const RuleTerm *keep_between_frames(Repair *repair, const char *words, const RuleTerm *start) {
    Style *style = &repair->style;
    Fix *fix = repair->fix;
    const char *name = new_name(style, words);
    start = spelled_out(repair, start);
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

static VariableSet targets_of(const Rule *rule) {
    VariableSet targets = 0;
    for (size_t i = 0; i < rule->variable_count; i++) {
        targets |= is_target(&rule->variables[i]) ? variable_bit(i) : 0;
    }
    return targets;
}

bool reads_target(const Repair *repair, const RuleTerm *term) {
    VariableSet reads = term->reads;
    for (size_t i = 0; i < repair->rule->variable_count; i++) {
        const RuleTerm *held =
            term->reads & repair->plain & variable_bit(i) ? repair->spelled.of[i] : NULL;
        reads |= held ? held->reads : 0;
    }
    return reads & targets_of(repair->rule);
}

Parts moving_parts(const Repair *repair, const Linear *linear, size_t row) {
    VariableSet targets = targets_of(repair->rule);
    Parts whole = linear->b[row];
    Parts moving = parts_new();
    if (linear->rest[0]) {
        whole = parts_new();
        parts_add(&whole, linear->rest[row], literal(1));
    }
    for (const Part *outer = whole.items; outer < whole.items + whole.count; outer++) {
        Parts inner = split_by(spelled_out(repair, outer->base), targets);
        for (const Part *part = inner.items; part < inner.items + inner.count; part++) {
            if (part->base->reads & targets) {
                parts_add(&moving, part->base, times(part->coefficient, outer->coefficient));
            }
        }
    }
    return moving;
}

void edit_term(Repair *repair, Edits *edits, const Syntax *place, const RuleTerm *term) {
    const SourceToken *before =
        place->first > repair->rule->tokens.items ? place->first - 1 : place->first;
    const SourceToken *after = place->last + 1;
    bool is_whole =
        source_is_any(before, "( , = := += -= *= /=") &&
        (after->kind != SOURCE_SIGN ? !source_is_any(after, "as and or if") || after->starts_line
                                    : source_is_any(after, ") , ; }"));
    bool is_addend = (term->op == OP_MULTIPLY || term->op == OP_DIVIDE) && !is_negated(term) &&
                     !source_is_any(before, "* / % ** ^") && !source_is_any(after, ". ** ^ as");
    edit_node(edits, place,
              (is_whole || is_addend ? print_value : print_operand)(&repair->style, term));
}

static void substitute_in_term(Repair *repair, Edits *edits, const RuleTerm *term,
                               const RuleTerm *const *values) {
    const Syntax *typed = term->syntax;
    if (typed && term->traits & FUNCTION_IMPLIES_DT && values[DT_VARIABLE]) {
        const char *unlimited =
            writes(&repair->style, SOURCE_CSHARP) ? ", Mathf.Infinity" : ", 1e30";
        edit_text(edits, typed->last->start, typed->last->start,
                  format("%s, %s", typed->count == 5 ? unlimited : "",
                         print_value(&repair->style, values[DT_VARIABLE])));
    } else if (typed && term->op == OP_VARIABLE && values[term->variable]) {
        edit_term(repair, edits, typed, values[term->variable]);
    }
    for (int i = 0; i < operations[term->op].arity; i++) {
        substitute_in_term(repair, edits, term->operands[i], values);
    }
}

void substitute_reads(Repair *repair, Edits *edits, Steps steps, const RuleTerm *const *values) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        substitute_in_term(repair, edits, step->value, values);
        substitute_reads(repair, edits, step->body, values);
        substitute_reads(repair, edits, step->otherwise, values);
    }
}

size_t last_step_of(const Rule *rule, VariableSet states) {
    size_t last = rule->steps.count - 1;
    while (last > 0 && !(steps_assign((Steps){&rule->steps.items[last], 1}) & states)) {
        last--;
    }
    return last;
}
