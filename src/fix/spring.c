/* Two coupled states, in a helper. With E = A - I, any function of the 2 by 2 matrix is p I + r E:
 *
 *     A^n - I = g I + s E                  from the eigenvalues m +- sqrt(z) of A
 *     I + A + ... + A^(n-1) = (s - 2 t k) I + k E,  with t = trace(E) / 2 and k = -g / det(E)
 *
 * The first moves the states' distance from their rest point. Where the rule names none, the second
 * multiplies what one frame adds. */
#include "fix/repair.h"

#include "base/memory.h"
#include "rule/functions.h"

#include <ctype.h>
#include <math.h>

#define REAL_ROOTS 1e-12 /* z above this */
#define SINGULAR 1e-10   /* det(E) within this of 0 */

typedef struct {
    const RuleTerm *argument, *name;
    bool is_wide; /* a constant of the matrix, as opposed to a value of the game's own type */
} Parameter;

typedef struct {
    Repair *repair;
    Style style; /* with the helper's own names */
    Parameter *parameters;
    size_t parameter_count;
    WordList body;
    const RuleTerm *e[2][2], *n;
} Helper;

/* p I + r E. */
typedef struct {
    const RuleTerm *p, *r;
} Matrix;

static const RuleTerm *add_parameter(Helper *helper, const RuleTerm *argument, const char *name,
                                     bool is_wide) {
    for (size_t i = 0; i < helper->parameter_count; i++) {
        if (same_term(helper->parameters[i].argument, argument) &&
            helper->parameters[i].is_wide == is_wide) {
            return helper->parameters[i].name;
        }
    }
    const Syntax *typed = argument->op == OP_VARIABLE && !argument->text
                              ? helper->style.rule->variables[argument->variable].place
                              : argument->syntax;
    name = name                                            ? name
           : argument->text && argument->op == OP_VARIABLE ? argument->text
                                                           : short_name(typed);
    /* A plain name is kept. Any other avoids the rule's, so that the body also runs in place. */
    bool is_plain =
        argument->op == OP_VARIABLE && strcmp(print_value(&helper->style, argument), name) == 0;
    for (size_t i = 0; i < helper->parameter_count; i++) {
        is_plain = is_plain && strcmp(helper->parameters[i].name->text, name) != 0;
    }
    const RuleTerm *made = made_name(is_plain ? name : new_name(&helper->style, name));
    APPEND(helper->parameters, helper->parameter_count) = (Parameter){argument, made, is_wide};
    return made;
}

static const RuleTerm *constant_parameter(const void *context, const RuleTerm *term) {
    Helper *helper = *(Helper *const *)context;
    bool is_arithmetic = term->op >= OP_ADD && term->op <= OP_NEGATE;
    return !term->reads ? term : is_arithmetic ? NULL : add_parameter(helper, term, NULL, true);
}

static const RuleTerm *within(Helper *helper, const RuleTerm *coefficient) {
    return replaced(coefficient, constant_parameter, (const void *)&helper);
}

static const RuleTerm *value_parameter(Helper *helper, const RuleTerm *value) {
    return is_literal(value, 0) || is_literal(value, 1) ? value
                                                        : add_parameter(helper, value, NULL, false);
}

static const RuleTerm *local(Helper *helper, const char *name, const RuleTerm *value) {
    return declare_weight(&helper->style, &helper->body, name, value);
}

static void explain(Helper *helper, const char *remark) {
    list_add(&helper->body, format("%s %s", helper->style.language->comment, remark));
}

static const RuleTerm *local_value(Helper *helper, const char *words, const RuleTerm *value) {
    Style *style = &helper->style;
    const char *name = new_name(style, words);
    list_add(&helper->body,
             print_declaration(style, writes(style, SOURCE_RUST) ? NULL : style->type, false, name,
                               print_value(style, value)));
    return made_name(name);
}

static const RuleTerm *function_of(Operation op, const RuleTerm *operand) {
    return applied(op, operand, NULL);
}

static const RuleTerm *is_above(const RuleTerm *term, double limit) {
    return applied(OP_GREATER, function_of(OP_ABS, term), literal(limit));
}

/* Godot 3's max rounds to a float, which would lose the gap between two roots that are close. */
static const RuleTerm *never_negative(const Helper *helper, const RuleTerm *root) {
    return writes(&helper->style, SOURCE_GDSCRIPT)
               ? choice(applied(OP_GREATER, root, literal(0)), root, literal(0))
               : applied(OP_MAX, root, literal(0));
}

/* A^n - I. `z_value` is the value of the discriminant where literals decide it, and otherwise NaN.
 */
static Matrix write_power(Helper *helper, const RuleTerm *t, const RuleTerm *det, double z_value) {
    const RuleTerm *n = helper->n;
    explain(helper, "The matrix to the power n, from its eigenvalues m +- sqrt(z).");
    const RuleTerm *z = local(helper, "z", minus(times(t, t), det));
    const RuleTerm *w =
        local(helper, "w", plus(function_of(OP_SQRT, function_of(OP_ABS, z)), literal(1e-30)));
    const RuleTerm *m = local(helper, "m", plus(literal(1), t));
    const RuleTerm *c[2] = {0};
    const RuleTerm *s[2] = {0};
    if (!(z_value <= REAL_ROOTS)) {
        const RuleTerm *slow =
            local(helper, "slow", applied(OP_POW, never_negative(helper, plus(m, w)), n));
        const RuleTerm *fast =
            local(helper, "fast", applied(OP_POW, never_negative(helper, minus(m, w)), n));
        c[0] = over(plus(slow, fast), literal(2));
        s[0] = applied(OP_DIVIDE, minus(slow, fast), times(literal(2), w));
    }
    if (!(z_value > REAL_ROOTS)) {
        const RuleTerm *fade =
            local(helper, "fade",
                  applied(OP_POW, function_of(OP_ABS, minus(times(m, m), z)), over(n, literal(2))));
        const RuleTerm *turn = local(helper, "turn", times(n, applied(OP_ATAN2, w, m)));
        c[1] = times(fade, function_of(OP_COS, turn));
        s[1] = over(times(fade, function_of(OP_SIN, turn)), w);
    }
    const RuleTerm *is_real = NULL;
    if (c[0] && c[1]) { /* a double root below 0 is cut to 0, like any other negative one */
        const RuleTerm *is_positive = applied(OP_GREATER, m, literal(0));
        is_real = applied(
            OP_GREATER, z,
            local(helper, "least", choice(is_positive, literal(REAL_ROOTS), literal(-REAL_ROOTS))));
    }
    const RuleTerm *cosine = local(helper, "c",
                                   !c[1]   ? c[0]
                                   : !c[0] ? c[1]
                                           : choice(is_real, c[0], c[1]));
    const RuleTerm *sine = local(helper, "s",
                                 !s[1]   ? s[0]
                                 : !s[0] ? s[1]
                                         : choice(is_real, s[0], s[1]));
    return (Matrix){local(helper, "g", minus(minus(cosine, literal(1)), times(sine, t))), sine};
}

/* With no stiffness there is no rest point, and the sum is that of a drag, or of a free fall. */
static Matrix write_sum(Helper *helper, Matrix power, const RuleTerm *t, const RuleTerm *det,
                        bool is_regular) {
    const RuleTerm *n = helper->n;
    explain(helper, "The sum of its first n powers.");
    const RuleTerm *usual = over(negated(power.p), det);
    const RuleTerm *dragged = applied(OP_DIVIDE, minus(power.r, n), times(literal(2), t));
    const RuleTerm *free = over(times(n, minus(n, literal(1))), literal(2));
    const RuleTerm *k = local(helper, "sum",
                              is_regular ? usual
                                         : choice(is_above(det, SINGULAR), usual,
                                                  choice(is_above(t, 1e-6), dragged, free)));
    return (Matrix){minus(power.r, times(times(literal(2), t), k)), k};
}

static void add_product(const Helper *helper, Parts *rows, Matrix matrix,
                        const RuleTerm *const *vector) {
    for (size_t i = 0; i < 2; i++) {
        for (size_t j = 0; j < 2; j++) {
            const RuleTerm *entry = times(matrix.r, helper->e[i][j]);
            parts_add(&rows[i], vector[j], as_weight(i == j ? plus(matrix.p, entry) : entry));
        }
    }
}

static const RuleTerm *sum_of_parts(Helper *helper, Parts parts) {
    const RuleTerm *sum = literal(0);
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        const RuleTerm *coefficient = within(helper, part->coefficient);
        sum = plus(
            sum, times(value_parameter(helper, part->base),
                       is_literal(negated(coefficient), 1) ? coefficient : as_weight(coefficient)));
    }
    return sum;
}

/* How far the rest point has moved in this frame: with b alone, by -E^-1 times the change in b. */
static void find_shift(Helper *helper, const Linear *linear, const RuleTerm *det,
                       const RuleTerm **shift, WordList *updates) {
    Repair *repair = helper->repair;
    const RuleTerm *change[2] = {literal(0), literal(0)};
    explain(helper, "The lag behind a target that moved steadily through the frame.");
    for (size_t i = 0; i < 2; i++) {
        Parts parts = moving_parts(repair, linear, i);
        for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
            const RuleTerm *was = keep_target(repair, part->base, updates);
            list_add(&helper->style.taken, was->text);
            const RuleTerm *to = value_parameter(helper, part->base);
            const RuleTerm *moved = difference(to, value_parameter(helper, was));
            change[i] = plus(change[i], times(moved, as_weight(within(helper, part->coefficient))));
        }
    }
    if (linear->rest[0]) {
        memcpy(shift, change, sizeof change);
        return;
    }
    const RuleTerm *inverse = local(
        helper, "inverse", choice(is_above(det, SINGULAR), over(literal(1), det), literal(0)));
    for (size_t i = 0; i < 2; i++) {
        change[i] = is_literal(change[i], 0)
                        ? change[i]
                        : local_value(helper, i ? "push2" : "push1", change[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        const RuleTerm *crossed =
            times(change[1 - i], as_weight(times(helper->e[i][1 - i], inverse)));
        const RuleTerm *own = times(change[i], as_weight(times(helper->e[1 - i][1 - i], inverse)));
        shift[i] = local_value(helper, i ? "shift2" : "shift1", minus(crossed, own));
    }
}

/* A^n - A (I + A + ... + A^(n-1)) / n, which is the lag behind a rest point that moves. */
static Matrix write_lag(Helper *helper, Matrix power, Matrix sum) {
    const RuleTerm *n = helper->n;
    const RuleTerm *has_time = applied(OP_GREATER, n, literal(0));
    const RuleTerm *p = minus(plus(literal(1), power.p), over(plus(sum.p, power.p), n));
    const RuleTerm *r = minus(power.r, over(plus(sum.r, power.r), n));
    p = local(helper, "lag", choice(has_time, p, literal(0)));
    return (Matrix){p, local(helper, "lag rate", choice(has_time, r, literal(0)))};
}

static void write_body(Helper *helper, const Group *group, const RuleTerm *const *states,
                       WordList *updates) {
    static const char *const entries[2][2] = {{"e11", "e12"}, {"e21", "e22"}};
    const Linear *linear = &group->linear;
    const RuleTerm *typed[2][2];
    const RuleTerm *vector[2];
    for (size_t i = 0; linear->rest[0] && i < 2; i++) {
        vector[i] = difference(states[i], value_parameter(helper, linear->rest[i]));
    }
    explain(helper, "What one frame adds to each state, for each unit of each.");
    for (size_t i = 0; i < 4; i++) {
        size_t row = i / 2;
        size_t column = i % 2;
        typed[row][column] = minus(linear->a[row][column], literal(row == column));
        const RuleTerm *entry = within(helper, typed[row][column]);
        helper->e[row][column] =
            is_literal(entry, 0) ? entry : local(helper, entries[row][column], entry);
    }
    const RuleTerm *(*e)[2] = helper->e;
    const RuleTerm *t = local(helper, "t", over(plus(e[0][0], e[1][1]), literal(2)));
    const RuleTerm *det =
        local(helper, "det", minus(times(e[0][0], e[1][1]), times(e[0][1], e[1][0])));
    double v[4];
    for (size_t i = 0; i < 4; i++) {
        v[i] = typed[i / 2][i % 2]->reads ? NAN : evaluate_term(typed[i / 2][i % 2], NULL);
    }
    double det_value = v[0] * v[3] - v[1] * v[2];
    double z_value = (v[0] + v[3]) * (v[0] + v[3]) / 4 - det_value;
    /* A float's rounding may tip a discriminant that is near 0. */
    Matrix power = write_power(helper, t, det, fabs(z_value) > 1e-6 ? z_value : NAN);
    Matrix sum = linear->rest[0] && !group->follows
                     ? power
                     : write_sum(helper, power, t, det, fabs(det_value) > 100 * SINGULAR);
    for (size_t i = 0; i < 2; i++) {
        const RuleTerm *own = linear->rest[0] ? vector[i]
                                              : plus(plus(times(states[0], as_weight(e[i][0])),
                                                          times(states[1], as_weight(e[i][1]))),
                                                     sum_of_parts(helper, linear->b[i]));
        vector[i] =
            own == states[1]
                ? own
                : local_value(helper,
                              format("%s %s", states[i]->text, linear->rest[0] ? "gap" : "step"),
                              own);
    }
    Parts rows[] = {parts_new(), parts_new()};
    add_product(helper, rows, linear->rest[0] ? power : sum, vector);
    if (group->follows) {
        const RuleTerm *shift[2];
        find_shift(helper, linear, det, shift, updates);
        add_product(helper, rows, write_lag(helper, power, sum), shift);
    }
    for (size_t i = 0; i < 2; i++) {
        list_add(&helper->body, print_update(&helper->style, states[i], literal(1), rows[i]));
    }
}

/* n comes last. */
static const Parameter *parameter_at(const Helper *helper, size_t index) {
    size_t last = helper->parameter_count - 1;
    return &helper->parameters[index < 2 ? index : index == last ? 2 : index + 1];
}

static const char *parameter_list(const Helper *helper) {
    const Style *style = &helper->style;
    WordList list = word_list();
    for (size_t i = 0; i < helper->parameter_count; i++) {
        const Parameter *parameter = parameter_at(helper, i);
        const char *name = parameter->name->text;
        const char *type = parameter->is_wide ? wide_type(style) : style->type;
        list_add(&list, writes(style, SOURCE_RUST)
                            ? format("%s%s: %s", i < 2 ? "mut " : "", name, type)
                        : writes(style, SOURCE_TYPESCRIPT) ? format("%s: number", name)
                        : style->real                      ? format("%s %s", type, name)
                                                           : name);
    }
    return join(list.words, ", ");
}

/* How each language gives back two values. In each, $1 is the helper, $2 its parameters or its
 * arguments, $3 and $4 the states, $5 their type, and $6 a name for the pair. */
typedef struct {
    const char *head, *result, *end, *call;
} Layout;

static const Layout *layout_of(const Style *style) {
    static const Layout script = {"function $1($2) {", "return [$3, $4]", "}", "[$3, $4] = $1($2)"};
    static const Layout typescript = {"function $1($2): [number, number] {", "return [$3, $4]", "}",
                                      "[$3, $4] = $1($2)"};
    static const Layout lua = {"local function $1($2)", "return $3, $4", "end", "$3, $4 = $1($2)"};
    static const Layout gdscript = {"func $1($2):", "return [$3, $4]", NULL,
                                    "var $6 = $1($2)\n$3 = $6[0]\n$4 = $6[1]"};
    static const Layout csharp = {"static ($5, $5) $1($2) {", "return ($3, $4)", "}",
                                  "($3, $4) = $1($2)"};
    static const Layout rust = {"fn $1($2) -> ($5, $5) {", "return ($3, $4)", "}",
                                "($3, $4) = $1($2)"};
    static const Layout c = {"struct $1_result { $5 $3, $4; };\nstruct $1_result $1($2) {",
                             "struct $1_result $6 = {$3, $4};\nreturn $6", "}",
                             "struct $1_result $6 = $1($2);\n$3 = $6.$7; $4 = $6.$8"};
    static const Layout *const layouts[SOURCE_LANGUAGE_COUNT] = {[SOURCE_CSHARP] = &csharp,
                                                                 [SOURCE_GDSCRIPT] = &gdscript,
                                                                 [SOURCE_JAVASCRIPT] = &script,
                                                                 [SOURCE_TYPESCRIPT] = &typescript,
                                                                 [SOURCE_LUA] = &lua,
                                                                 [SOURCE_C] = &c,
                                                                 [SOURCE_CPP] = &c,
                                                                 [SOURCE_RUST] = &rust};
    return layouts[style->language->id];
}

static void add_filled(WordList *lines, const char *pattern, const char *const *words,
                       const char *indent) {
    const char *text = "";
    for (const char *at = pattern; *at; at++) {
        text = *at == '$' ? format("%s%s", text, words[*++at - '1']) : format("%s%c", text, *at);
    }
    Words parts = split(text, '\n');
    for (size_t i = 0; i < parts.count; i++) {
        list_add(lines, format("%s%s", indent, parts.items[i]));
    }
}

static void define_helper(Helper *helper, const char **words) {
    Style *style = &helper->style;
    const Layout *layout = layout_of(style);
    WordList lines = word_list();
    list_add(&lines,
             format("%s Takes %s and %s through %s frames at %s fps, where %s need not be whole.",
                    style->language->comment, words[2], words[3], helper->n->text,
                    exact_text(style->rule->ref_fps), helper->n->text));
    add_filled(&lines, layout->head, words, "");
    for (size_t i = 0; i < helper->body.count; i++) {
        list_add(&lines, format("%s%s", style->indent, helper->body.items[i]));
    }
    add_filled(&lines,
               writes(style, SOURCE_RUST) ? "($3, $4)" : print_statement(style, layout->result),
               words, style->indent);
    if (layout->end) {
        list_add(&lines, layout->end);
    }
    list_add(&helper->repair->helpers, join(lines.words, style->line_end));
}

/* All that are taken but for members, so that the helper can call this.speed just speed. */
static WordList names_in_scope(const Style *style) {
    const SourceTokens *tokens = &style->rule->tokens;
    WordList names = word_list();
    for (size_t i = 0; i < style->taken.count; i++) {
        bool is_member = false;
        bool is_bare = false;
        for (size_t j = 0; j < tokens->count; j++) {
            bool follows_dot = j > 0 && source_is_any(&tokens->items[j - 1], ". ->");
            *(follows_dot ? &is_member : &is_bare) |=
                source_is(&tokens->items[j], style->taken.items[i]);
        }
        if (is_bare || !is_member) {
            list_add(&names, style->taken.items[i]);
        }
    }
    return names;
}

void write_spring(Repair *repair, const Group *group, WordList *lines, WordList *pasted) {
    Style *style = &repair->style;
    char *name = copy_text("spring step", strlen("spring step"));
    *name = (char)(writes(style, SOURCE_CSHARP) ? toupper(*name) : *name);
    const char *function = new_name(style, name);
    const char *pair = new_name(style, "next");
    Helper helper = {repair, *style, NEW_ARRAY(), .body = word_list()};
    helper.style.taken = names_in_scope(style);
    if (writes_c(style) &&
        style->type == style->real) { /* then it suits floats and doubles alike */
        helper.style.type = helper.style.real = "double";
        helper.style.is_single = false;
    }
    const RuleTerm *places[2];
    const RuleTerm *states[2];
    for (size_t i = 0; i < 2; i++) {
        places[i] = term_variable(group->linear.states[i]);
        states[i] = add_parameter(&helper, places[i], NULL, false);
    }
    helper.n = add_parameter(&helper, repair->n, "n", true);
    WordList updates = word_list();
    write_body(&helper, group, states, &updates);
    const char *words[] = {function,        parameter_list(&helper), states[0]->text,
                           states[1]->text, helper.style.type,       pair,
                           states[0]->text, states[1]->text};
    define_helper(&helper, words);

    WordList arguments = word_list();
    for (size_t i = 0; i < helper.parameter_count; i++) {
        const Parameter *parameter = parameter_at(&helper, i);
        const char *argument =
            (parameter->is_wide ? print_wide : print_value)(style, parameter->argument);
        list_add(&arguments, argument);
        if (strcmp(argument, parameter->name->text) != 0 &&
            strcmp(print_value(style, parameter->argument), parameter->name->text) != 0) {
            list_add(pasted, format("%s = %s;", parameter->name->text, argument));
        }
    }
    words[1] = join(arguments.words, ", ");
    words[2] = print_value(style, places[0]);
    words[3] = print_value(style, places[1]);
    const char *call = print_statement(style, layout_of(style)->call);
    add_filled(lines, *call == '[' && !style->has_semicolons ? format(";%s", call) : call, words,
               "");
    list_append(pasted, helper.body.words);
    for (size_t i = 0; i < 2; i++) {
        list_add(pasted, print_copy(style, places[i], states[i]));
    }
    list_append(lines, updates.words);
    list_append(pasted, updates.words);
    style->calls_math = true;
}
