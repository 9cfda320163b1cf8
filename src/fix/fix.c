#include "fix/fix.h"

#include "base/memory.h"
#include "fix/proof.h"
#include "fix/repair.h"
#include "rule/frame.h"
#include "rule/functions.h"
#include "rule/places.h"

#include <math.h>

static Steps step_at(const Rule *rule, size_t index) {
    return (Steps){&rule->steps.items[index], 1};
}

/* Adds to `timed` each variable that is assigned from one of them, or under a test of one. */
static void spread(Steps steps, bool under_test, VariableSet *timed, VariableSet *once,
                   VariableSet *again) {
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        bool is_timed = under_test || step->value->reads & *timed;
        if (step->kind == STEP_ASSIGN) {
            VariableSet bit = variable_bit(step->variable);
            *timed |= is_timed ? bit : 0;
            *again |= *once & bit;
            *once |= bit;
        } else {
            *again |= steps_assign(step->body) | steps_assign(step->otherwise);
            spread(step->body, is_timed || step->kind == STEP_WHILE, timed, once, again);
            spread(step->otherwise, is_timed, timed, once, again);
        }
    }
}

static void find_plain_temporaries(Repair *repair) {
    const Rule *rule = repair->rule;
    VariableSet timed = rule->states | variable_bit(DT_VARIABLE);
    for (size_t i = 0; i < rule->variable_count; i++) {
        timed |= rule->variables[i].place ? 0 : variable_bit(i);
    }
    VariableSet once = 0;
    VariableSet again = 0;
    for (VariableSet before = 0; before != timed;) {
        before = timed;
        once = again = 0;
        spread(rule->steps, false, &timed, &once, &again);
    }
    repair->plain = once & ~timed;
    repair->steady = repair->plain & ~again;
}

static Repair repair_start(const Rule *rule, FixOptions options, Fix *fix) {
    *fix = (Fix){FIX_ALREADY, options.language, .kept = NEW_ARRAY()};
    Repair repair = {rule,
                     style_of(rule, options),
                     fix,
                     times(frames_in_dt(rule), term_variable(DT_VARIABLE)),
                     .spelled = symbols_start(rule, 0),
                     .edits = edits_new(),
                     .pasted = edits_new(),
                     .helpers = word_list(),
                     .helper_names = word_list(),
                     .helper_shapes = word_list(),
                     .variables = word_list(),
                     .notes = word_list(),
                     .targets = parts_new(),
                     .updates = word_list(),
                     .declared = NEW_ARRAY()};
    find_plain_temporaries(&repair);
    symbols_run(&repair.spelled, rule, rule->steps);
    rule_start(rule, repair.tuned);
    rule_frame(rule, repair.tuned, 1 / rule->ref_fps);
    return repair;
}

/* The states that are tied to `seed` by a chain of these sets. */
static VariableSet closure(VariableSet seed, const VariableSet *ties, size_t count) {
    for (VariableSet before = 0; before != seed;) {
        before = seed;
        for (size_t i = 0; i < count; i++) {
            seed |= ties[i] & seed ? ties[i] : 0;
        }
    }
    return seed;
}

static size_t find_groups(const Repair *repair, bool follows, Group *groups) {
    const Rule *rule = repair->rule;
    Symbols after = symbols_start(rule, repair->steady);
    symbols_run(&after, rule, rule->steps);
    VariableSet dependent = rule_dependent_states(rule);
    VariableSet ties[MAX_RULE_VARIABLES] = {0};
    VariableSet led = 0;
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->states & variable_bit(i) && after.of[i]) {
            ties[i] = (after.of[i]->reads | variable_bit(i)) & rule->states;
            led |= reads_target(repair, after.of[i]) ? variable_bit(i) : 0;
        }
    }
    size_t count = 0;
    for (VariableSet left = rule->states; left; count++) {
        Group *group = &groups[count];
        VariableSet states = closure(left & (~left + 1), ties, COUNT(ties));
        *group = (Group){states, .depends = states & dependent, .follows = follows && states & led};
        group->is_linear = find_linear(rule, &after, states, &group->linear);
        left &= ~states;
    }
    return count;
}

static const char *state_names(const Rule *rule, VariableSet states) {
    WordList names = word_list();
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (states & variable_bit(i)) {
            list_add(&names, rule->variables[i].name);
        }
    }
    return listed(names.words, "and");
}

/* The least real eigenvalue of A, with the values that were given; or NaN. */
static double least_eigenvalue(const Repair *repair, const Linear *linear) {
    double a[4] = {0};
    for (size_t i = 0; i < linear->count * linear->count; i++) {
        a[i] = evaluate_term(linear->a[i / 2][i % 2], repair->tuned);
    }
    double z = (a[0] - a[3]) * (a[0] - a[3]) / 4 + a[1] * a[2];
    return linear->count == 1 ? a[0] : (a[0] + a[3]) / 2 - sqrt(fabs(z) < 1e-12 ? 0 : z);
}

static bool check_group(const Repair *repair, const Group *group, Error *error) {
    const Rule *rule = repair->rule;
    const Linear *linear = &group->linear;
    double least = group->is_linear ? least_eigenvalue(repair, linear) : NAN;
    if ((group->depends || group->follows) && least < -1e-12) {
        return FAIL(
            error,
            "at %g fps the motion of %s flips sign every frame (each multiplies it by %.3g), "
            "so it has no smooth curve to keep; %s",
            rule->ref_fps, state_names(rule, group->states), least,
            linear->count == 1 ? "keep a weight at or below 1, and a factor at or above 0"
                               : "lower the stiffness or the damping");
    }
    if (group->follows && linear->arc &&
        (linear->arc->traits & FUNCTION_TURNS || !linear->arc->text)) {
        return FAIL(error,
                    "--follow takes numbers, vectors and angles, but not a slerp or a rotator; "
                    "leave it out, or see settle help rotate");
    }
    for (size_t i = 0; group->follows && i < rule->variable_count; i++) {
        const Variable *target = &rule->variables[i];
        if (is_target(target) && rule->mixed & variable_bit(i) &&
            is_vector_constructor(bare_place(target->place))) {
            return FAIL(error,
                        "--follow cannot take %s, which holds an axis of the state; write "
                        "the rule for one axis",
                        target->name);
        }
    }
    return true;
}

static void raise_kind(Repair *repair, FixKind kind) {
    repair->fix->kind = kind > repair->fix->kind ? kind : repair->fix->kind;
}

/* Whether the statements that assign these states do nothing else, so that they can go. */
static bool can_replace(const Rule *rule, VariableSet states) {
    VariableSet named = variable_bit(DT_VARIABLE);
    for (size_t i = 0; i < rule->variable_count; i++) {
        named |= rule->variables[i].place ? variable_bit(i) : 0;
    }
    for (size_t i = 0; i < rule->steps.count; i++) {
        for (size_t j = 0; steps_assign(step_at(rule, i)) & states && j < rule->steps.count; j++) {
            if (rule->steps.items[j].statement == rule->steps.items[i].statement &&
                steps_assign(step_at(rule, j)) & named & ~states) {
                return false;
            }
        }
    }
    return true;
}

static bool is_removed(const Rule *rule, const Syntax *statement, VariableSet states) {
    for (size_t i = 0; i < rule->steps.count; i++) {
        if (rule->steps.items[i].statement == statement &&
            steps_assign(step_at(rule, i)) & states) {
            return true;
        }
    }
    return false;
}

/* The new lines stand where the last of the old ones did. A temporary between the old ones gets
 * the value that it had, written out. */
static void replace_statements(Repair *repair, VariableSet states, Words lines, Words pasted) {
    const Rule *rule = repair->rule;
    size_t last = last_step_of(rule, states);
    const Syntax *final = rule->steps.items[last].statement;
    Symbols symbols = symbols_start(rule, repair->steady);
    for (size_t i = 0; i < last; i++) {
        Steps one = step_at(rule, i);
        const Syntax *statement = one.items->statement;
        if (!is_removed(rule, statement, states)) {
            const RuleTerm *values[MAX_RULE_VARIABLES] = {0};
            for (size_t v = 0; v < rule->variable_count; v++) {
                if (states & steps_read(one) & variable_bit(v) && symbols.of[v]) {
                    values[v] = tidied(symbols.of[v]);
                }
            }
            substitute_reads(repair, &repair->edits, one, values);
        } else if (statement != final && statement != one.items[1].statement) {
            remove_statement(&repair->edits, statement);
        }
        symbols_run(&symbols, rule, one);
    }
    replace_statement(&repair->edits, final, lines, repair->style.line_end);
    replace_statement(&repair->pasted, final, pasted, repair->style.line_end);
}

static bool is_in(const Group *group, VariableSet states) {
    return group->states & states;
}

/* New statements could not call a setter, nor put an amount back into Vector3(0, g * dt, 0). */
static bool takes_new_statements(const Rule *rule) {
    return !rule->has_setter && !(rule->mixed & variable_bit(DT_VARIABLE));
}

/* Whether the group's own statements can stay, with new weights. */
static bool mend_in_place(Repair *repair, const Group *group) {
    const Linear *linear = &group->linear;
    if (group->follows &&
        !(group->is_linear && (linear->count == 1 || is_motion(repair, linear)))) {
        return false;
    }
    return !group->depends || mend_weights(repair, group->states, false) ||
           (group->is_linear && takes_new_statements(repair->rule) &&
            group->states & repair->rule->mixed && split_gravity(repair, linear));
}

static bool can_rewrite(const Repair *repair, const Group *group) {
    return group->is_linear && !group->linear.arc && !(group->states & repair->rule->mixed) &&
           takes_new_statements(repair->rule) &&
           (group->linear.count == 1 || is_motion(repair, &group->linear) ||
            can_write_spring(repair, group));
}

/* Mends the groups whose states share statements. False if they need the fixed step. */
static bool mend_cluster(Repair *repair, const Group *groups, size_t count, VariableSet cluster) {
    const Rule *rule = repair->rule;
    Edits before = edits_copy(repair->edits);
    bool in_place = true;
    bool rewritable = can_replace(rule, cluster);
    for (const Group *group = groups; group < groups + count; group++) {
        in_place = in_place && (!is_in(group, cluster) || mend_in_place(repair, group));
        rewritable = rewritable && (!is_in(group, cluster) || can_rewrite(repair, group));
    }
    repair->edits = in_place ? repair->edits : before;
    if (!in_place && !rewritable) {
        return false;
    }
    repair->step = last_step_of(rule, cluster);
    WordList lines = word_list();
    WordList pasted = word_list();
    for (const Group *group = groups; group < groups + count; group++) {
        if (!is_in(group, cluster)) {
            continue;
        }
        size_t first = lines.count;
        raise_kind(repair, group->depends ? FIX_IN_PLACE : FIX_ALREADY);
        if (!in_place && !write_closed_form(repair, &group->linear, &lines)) {
            write_spring(repair, group, &lines, &pasted);
            raise_kind(repair, FIX_HELPER);
            continue;
        }
        if (group->follows && group->linear.count == 1) {
            write_following(repair, &group->linear, &lines);
            raise_kind(repair, FIX_FOLLOWING);
        } else if (group->follows) {
            list_add(&repair->notes,
                     format("%s have no rest point to follow, so they are mended in place.",
                            state_names(rule, group->states)));
        }
        list_append(&pasted, (Words){lines.words.items + first, lines.count - first});
    }
    if (!in_place) {
        replace_statements(repair, cluster, lines.words, pasted.words);
    } else if (lines.count > 0) {
        add_after_statement(&repair->edits, rule->steps.items[repair->step].statement, lines.words,
                            repair->style.line_end);
    }
    return true;
}

/* Returns the states that are left for the fixed step. */
static VariableSet mend_groups(Repair *repair, const Group *groups, size_t count) {
    const Rule *rule = repair->rule;
    VariableSet *ties = allocate(count + rule->steps.count, sizeof *ties);
    for (size_t i = 0; i < count; i++) {
        ties[i] = groups[i].states;
    }
    for (size_t i = 0; i < rule->steps.count; i++) {
        bool continues =
            i > 0 && rule->steps.items[i].statement == rule->steps.items[i - 1].statement;
        ties[count + i] =
            (steps_assign(step_at(rule, i)) & rule->states) | (continues ? ties[count + i - 1] : 0);
    }
    VariableSet left = 0;
    VariableSet seen = 0;
    for (size_t i = 0; i < count; i++) {
        VariableSet cluster = closure(groups[i].states, ties, count + rule->steps.count);
        left |= cluster & seen || mend_cluster(repair, groups, count, cluster) ? 0 : cluster;
        seen |= cluster;
    }
    return left;
}

static void add_notes(Repair *repair, bool follows) {
    const Rule *rule = repair->rule;
    FixKind kind = repair->fix->kind;
    if (rule->normalises && kind != FIX_ALREADY) {
        list_add(&repair->notes,
                 "A normalised lerp is only nearly mended: it turns unevenly across a wide "
                 "angle. A slerp would be exact.");
    }
    if (follows && repair->targets.count == 0 && repair->notes.count == 0) {
        list_add(&repair->notes,
                 "There is nothing to follow: a target is a name that only adds in, and "
                 "that is given no value.");
    }
    if (repair->updates.count > 0) {
        list_add(&repair->notes,
                 format("When a target jumps, as at a teleport or a key press, also run: %s",
                        join(repair->updates.words, " ")));
    }
}

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    while ((text = strstr(text, part))) {
        count++;
        text++;
    }
    return count;
}

bool restarts_clock(const SourceLanguage *language, const char *typed, const char *repaired) {
    return (language->id == SOURCE_JAVASCRIPT || language->id == SOURCE_TYPESCRIPT) &&
           count_of(repaired, ".getDelta()") > count_of(typed, ".getDelta()");
}

/* Reads the new code back, with the rule's values, and checks it against the rule at ref-fps. */
static bool finish(Repair *repair, bool follows, Error *error) {
    const Rule *rule = repair->rule;
    const Style *style = &repair->style;
    Fix *fix = repair->fix;
    const char *text = rule->tokens.text;
    add_notes(repair, follows);
    WordList once = copy_words(repair->helpers.words);
    list_append(&once, repair->variables.words);
    fix->once = join(once.words, style->line_end);
    fix->each_frame = edited(repair->edits, text, text + strlen(text));
    fix->calls_math = style->calls_math;
    fix->notes = repair->notes.words;
    for (const struct Edit *edit = repair->edits.items;
         edit < repair->edits.items + repair->edits.count; edit++) {
        edit_text(&repair->pasted, edit->start, edit->end, edit->text);
    }
    fix->dt = rule->dt ? rule->dt : style->dt;
    const char *dt = rule_dt_word(fix->dt, rule->dt_unit);
    Rule *repaired = allocate(1, sizeof *repaired);
    fix->repaired = repaired;
    if (!rule_read(edited(repair->pasted, text, text + strlen(text)), rule->tokens.language,
                   (Words){&dt, 1}, repaired, error)) {
        return FAIL(error, "the repair of this rule is too large to check: %s", error->text);
    }
    repaired->ref_fps = rule->ref_fps;
    return keeps_tuned_curve(rule, fix) ||
           FAIL(error, "no repair that settle can write keeps this rule's own values");
}

bool fix_rule(const Rule *rule, FixOptions options, Fix *fix, Error *error) {
    const SourceLanguage *own = rule->tokens.language;
    options.language = options.language            ? options.language
                       : own->id != SOURCE_UNKNOWN ? own
                                                   : guess_language(&rule->tokens);
    if (!rule->states && steps_read(rule->steps) & variable_bit(DT_VARIABLE)) {
        return FAIL(error,
                    "nothing in the rule carries over to the next frame, so there is no curve "
                    "to keep; add the statement that uses its result");
    }
    const Syntax *quotient = find_lost_remainder(rule->syntax, options.language);
    if (quotient) {
        return FAIL(error,
                    "%s is %g in %s, where both are whole numbers; write %s.0, or that value",
                    syntax_text(quotient),
                    trunc(source_number(quotient->first) / source_number(quotient->last)),
                    options.language->title, syntax_text(quotient));
    }
    Repair repair = repair_start(rule, options, fix);
    Group groups[MAX_RULE_STATES];
    size_t count = find_groups(&repair, options.follows, groups);
    for (size_t i = 0; i < count; i++) {
        if (!check_group(&repair, &groups[i], error)) {
            return false;
        }
    }
    bool depends = false;
    for (size_t i = 0; i < count; i++) {
        depends = depends || groups[i].depends;
    }
    fix->depends = depends;
    VariableSet left = mend_groups(&repair, groups, count);
    if (rule->has_setter && (left || options.follows)) {
        return FAIL(error, "more than a weight must change, which a setter or a result argument "
                           "leaves no room for; "
                           "write the rule as an assignment to a name");
    }
    if (left) {
        write_fixed_step(&repair, left, options.follows);
        raise_kind(&repair, FIX_FIXED_STEP);
    }
    bool is_finished = finish(&repair, options.follows, error);
    if (restarts_clock(options.language, rule->tokens.text, fix->each_frame)) {
        return FAIL(error, "each call of getDelta() restarts its clock, and the repair needs dt "
                           "again; store it in a variable, and give the lines that use that");
    }
    if (is_finished || rule->has_setter) {
        return is_finished;
    }
    /* Temporaries can tie statements together in ways that only one loop around them all keeps. */
    repair = repair_start(rule, options, fix);
    fix->depends = depends;
    write_fixed_step(&repair, rule->states, options.follows);
    raise_kind(&repair, FIX_FIXED_STEP);
    return finish(&repair, options.follows, error);
}
