/* The repair of last resort: run the rule unchanged at ref-fps until it reaches or passes the
 * present, and blend back. Blending forward from the last two frames would be a frame late. */
#include "fix/repair.h"

#include "base/memory.h"

/* Of a frame. A float's dt is a little off 1 / 60, which must not add up to a frame too many. */
#define SLACK 1e-5

/* A state that is only ever set to a literal or a truth is a flag, with nothing between its values.
 */
static VariableSet blended_states(Steps steps) {
    VariableSet blended = 0;
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        const Syntax *typed = step->value->syntax;
        bool is_flag = step->value->op == OP_NUMBER || is_truth(step->value) ||
                       (typed && source_is_any(typed->token, "&& || and or") &&
                        step->value->operands[1]->op == OP_VARIABLE &&
                        step->value->operands[2]->op == OP_VARIABLE);
        blended |= step->kind != STEP_ASSIGN
                       ? blended_states(step->body) | blended_states(step->otherwise)
                   : is_flag ? 0
                             : variable_bit(step->variable);
    }
    return blended;
}

/* Marks the outermost steps that go into the loop: those that assign its states, and the
 * temporaries that come from those. Where it has all the states, so do temporaries that change on
 * the way. */
static bool *find_looped(const Repair *repair, VariableSet states, size_t last) {
    const Rule *rule = repair->rule;
    bool *looped = allocate(rule->steps.count, sizeof *looped);
    VariableSet others = rule->states & ~states;
    VariableSet moving = states;
    bool has_begun = false;
    for (size_t i = 0; i <= last; i++) {
        Steps one = {&rule->steps.items[i], 1};
        VariableSet assigned = steps_assign(one);
        bool continues = i > 0 && looped[i - 1] && one.items->statement == one.items[-1].statement;
        looped[i] = continues || assigned & states ||
                    (steps_read(one) & moving && !(assigned & others)) ||
                    (has_begun && !others && !(assigned & repair->steady));
        moving |= looped[i] ? assigned : 0;
        has_begun = has_begun || looped[i];
    }
    for (size_t i = last; i-- > 0;) { /* a statement goes in whole */
        const Step *step = &rule->steps.items[i];
        looped[i] = looped[i] || (looped[i + 1] && step->statement == step[1].statement);
    }
    return looped;
}

static void add_statement_lines(WordList *body, const Syntax *statement, const char *text) {
    const char *indentation = line_indentation(statement->first);
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\r\n");
        size_t skipped = line > text && starts_with(line, indentation) ? strlen(indentation) : 0;
        list_add(body, copy_text(line + skipped, length - skipped));
        line += length + strspn(line + length, "\r\n");
    }
}

/* Within the loop dt is one tuned frame, and so are the temporaries that were made from it. */
static void add_looped(Repair *repair, const bool *looped, size_t last, const RuleTerm **names,
                       WordList *body) {
    const Rule *rule = repair->rule;
    Symbols symbols = symbols_start(rule, repair->plain);
    VariableSet inside = rule->states;
    Edits edits = edits_new();
    for (size_t i = 0; i <= last; i++) {
        Steps one = {&rule->steps.items[i], 1};
        const Syntax *statement = one.items->statement;
        if (looped[i]) {
            const RuleTerm *here[MAX_RULE_VARIABLES];
            for (size_t v = 0; v < MAX_RULE_VARIABLES; v++) {
                bool is_timed = v != DT_VARIABLE && symbols.of[v] && !(inside & variable_bit(v)) &&
                                steps_read(one) & variable_bit(v);
                here[v] = is_timed ? tidied(symbols.of[v]) : names[v];
            }
            substitute_reads(repair, &edits, one, here);
            inside |= steps_assign(one);
        }
        if (looped[i] && (i == last || one.items[1].statement != statement)) {
            add_statement_lines(body, statement,
                                edited(edits, syntax_start(statement), syntax_end(statement)));
            if (i < last) {
                remove_statement(&repair->edits, statement);
            }
        }
        symbols_run(&symbols, rule, one);
    }
}

/* Each target is carried on in a straight line to the end of the frame that is being run. */
static void follow_targets(Repair *repair, VariableSet reads, const RuleTerm *ahead,
                           const RuleTerm **names, WordList *body, WordList *updates) {
    Style *style = &repair->style;
    for (size_t i = 0; i < repair->rule->variable_count; i++) {
        const RuleTerm *to = term_variable(i);
        bool is_followed = is_target(&repair->rule->variables[i]) ||
                           (repair->steady & to->reads && reads_target(repair, to));
        if (reads & to->reads && is_followed) {
            const RuleTerm *was = keep_target(repair, to, updates);
            names[i] = made_name(
                new_name(style, format("next %s", short_name(repair->rule->variables[i].place))));
            list_add(body, print_declaration(style, writes(style, SOURCE_RUST) ? NULL : style->type,
                                             true, names[i]->text, print_clone(style, to)));
            Parts further = parts_new();
            parts_add(&further, difference(to, was),
                      as_weight(applied(OP_DIVIDE, ahead, repair->n)));
            list_add(body, print_update(style, names[i], literal(1), further));
        }
    }
}

static const char *print_count(Style *style, const RuleTerm *count, const char *sign,
                               const RuleTerm *amount) {
    return print_statement(
        style,
        writes(style, SOURCE_LUA)
            ? format("%s = %s %s %s", count->text, count->text, sign, print_wide(style, amount))
            : format("%s %s= %s", count->text, sign, print_wide(style, amount)));
}

void write_fixed_step(Repair *repair, VariableSet states, bool follows) {
    const Rule *rule = repair->rule;
    Style *style = &repair->style;
    size_t last = last_step_of(rule, states);
    const bool *looped = find_looped(repair, states, last);
    const RuleTerm *ahead = keep_between_frames(repair, "frames ahead", literal(0));
    WordList lines = word_list();
    WordList body = word_list();
    WordList after = word_list();
    WordList copies = word_list();
    list_add(&body, print_count(style, ahead, "+", literal(1)));
    VariableSet reads = 0;
    for (size_t i = 0; i <= last; i++) {
        reads |= looped[i] ? steps_read((Steps){&rule->steps.items[i], 1}) : 0;
    }
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (states & blended_states(rule->steps) & variable_bit(i)) {
            const RuleTerm *state = term_variable(i);
            const char *name = short_name(rule->variables[i].place);
            const RuleTerm *stepped =
                keep_between_frames(repair, format("stepped %s", name), state);
            const RuleTerm *earlier =
                keep_between_frames(repair, format("earlier %s", name), state);
            Parts back = parts_new();
            parts_add(&back, difference(earlier, state), as_weight(ahead));
            list_add(&lines, print_copy(style, state, stepped));
            list_add(&body, print_copy(style, earlier, state));
            list_add(&after, print_copy(style, stepped, state));
            list_add(&after, print_update(style, state, literal(1), back));
            list_add(&copies, stepped->text);
        }
    }
    const RuleTerm *names[MAX_RULE_VARIABLES] = {0};
    if (reads & variable_bit(DT_VARIABLE)) {
        names[DT_VARIABLE] = made_name(new_name(style, "tuned dt"));
        list_add(&lines,
                 print_declaration(style, style->real, false, names[DT_VARIABLE]->text,
                                   print_value(style, over(literal(1), frames_in_dt(rule)))));
    }
    if (follows) {
        follow_targets(repair, reads, ahead, names, &body, &after);
    }
    add_looped(repair, looped, last, names, &body);
    list_add(&lines, print_count(style, ahead, "-", repair->n));
    print_block(style, &lines, "while", print_wide(style, applied(OP_LESS, ahead, literal(-SLACK))),
                body.words);
    const char *snap =
        print_statement(style, format("%s = %s", ahead->text, print_wide(style, literal(0))));
    print_block(style, &lines, "if", print_wide(style, applied(OP_LESS, ahead, literal(SLACK))),
                (Words){&snap, 1});
    list_append(&lines, after.words);
    replace_statement(&repair->edits, rule->steps.items[last].statement, lines.words,
                      style->line_end);
    if (copies.count > 0) {
        list_add(
            &repair->notes,
            format("The loop keeps its own copy of the state, so a kick, a collision or a teleport "
                   "must change %s.",
                   listed(copies.words, "and")));
    }
}
