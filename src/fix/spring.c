/* Two coupled states, in a helper. With E = A - I, any function of the 2 by 2 matrix is p I + r E:
 *
 *     A^n - I = g I + s E                  from the eigenvalues m +- sqrt(z) of A
 *     I + A + ... + A^(n-1) = (s - 2 t k) I + k E,  with t = trace(E) / 2 and k = -g / det(E)
 *
 * The first moves the states' distance from their rest point. Where the rule names none, the second
 * multiplies what one frame adds. */
#include "fix/helper.h"

#include <math.h>

#define REAL_ROOTS 1e-12 /* z above this */
#define SINGULAR 1e-10   /* det(E) within this of 0 */

/* p I + r E. */
typedef struct {
    const RuleTerm *p, *r;
} Matrix;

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
    helper_remark(helper, "The matrix to the power n, from its eigenvalues m +- sqrt(z).");
    const RuleTerm *z = helper_weight(helper, "z", minus(times(t, t), det));
    const RuleTerm *w = helper_weight(
        helper, "w", plus(function_of(OP_SQRT, function_of(OP_ABS, z)), literal(1e-30)));
    const RuleTerm *m = helper_weight(helper, "m", plus(literal(1), t));
    const RuleTerm *c[2] = {0};
    const RuleTerm *s[2] = {0};
    if (!(z_value <= REAL_ROOTS)) {
        const RuleTerm *slow =
            helper_weight(helper, "slow", applied(OP_POW, never_negative(helper, plus(m, w)), n));
        const RuleTerm *fast =
            helper_weight(helper, "fast", applied(OP_POW, never_negative(helper, minus(m, w)), n));
        c[0] = over(plus(slow, fast), literal(2));
        s[0] = applied(OP_DIVIDE, minus(slow, fast), times(literal(2), w));
    }
    if (!(z_value > REAL_ROOTS)) {
        const RuleTerm *fade = helper_weight(
            helper, "fade",
            applied(OP_POW, function_of(OP_ABS, minus(times(m, m), z)), over(n, literal(2))));
        const RuleTerm *turn = helper_weight(helper, "turn", times(n, applied(OP_ATAN2, w, m)));
        c[1] = times(fade, function_of(OP_COS, turn));
        s[1] = over(times(fade, function_of(OP_SIN, turn)), w);
    }
    const RuleTerm *is_real = NULL;
    if (c[0] && c[1]) { /* a double root below 0 is cut to 0, like any other negative one */
        const RuleTerm *is_positive = applied(OP_GREATER, m, literal(0));
        is_real =
            applied(OP_GREATER, z,
                    helper_weight(helper, "least",
                                  choice(is_positive, literal(REAL_ROOTS), literal(-REAL_ROOTS))));
    }
    const RuleTerm *cosine = helper_weight(helper, "c",
                                           !c[1]   ? c[0]
                                           : !c[0] ? c[1]
                                                   : choice(is_real, c[0], c[1]));
    const RuleTerm *sine = helper_weight(helper, "s",
                                         !s[1]   ? s[0]
                                         : !s[0] ? s[1]
                                                 : choice(is_real, s[0], s[1]));
    return (Matrix){helper_weight(helper, "g", minus(minus(cosine, literal(1)), times(sine, t))),
                    sine};
}

/* With no stiffness there is no rest point, and the sum is that of a drag, or of a free fall. */
static Matrix write_sum(Helper *helper, Matrix power, const RuleTerm *t, const RuleTerm *det,
                        bool is_regular) {
    const RuleTerm *n = helper->n;
    helper_remark(helper, "The sum of its first n powers.");
    const RuleTerm *usual = over(negated(power.p), det);
    const RuleTerm *dragged = applied(OP_DIVIDE, minus(power.r, n), times(literal(2), t));
    const RuleTerm *free = over(times(n, minus(n, literal(1))), literal(2));
    const RuleTerm *k =
        helper_weight(helper, "sum",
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
        const RuleTerm *coefficient = helper_constant(helper, part->coefficient);
        sum = plus(
            sum, times(helper_argument(helper, part->base),
                       is_literal(negated(coefficient), 1) ? coefficient : as_weight(coefficient)));
    }
    return sum;
}

/* How far the rest point has moved in this frame: with b alone, by -E^-1 times the change in b. */
static void find_shift(Helper *helper, const Linear *linear, const RuleTerm *det,
                       const RuleTerm **shift, WordList *updates) {
    Repair *repair = helper->repair;
    const RuleTerm *change[2] = {literal(0), literal(0)};
    helper_remark(helper, "The lag behind a target that moved steadily through the frame.");
    for (size_t i = 0; i < 2; i++) {
        Parts parts = moving_parts(repair, linear, i);
        for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
            const RuleTerm *was = keep_target(repair, part->base, updates);
            list_add(&helper->style.taken, was->text);
            const RuleTerm *to = helper_argument(helper, part->base);
            const RuleTerm *moved = difference(to, helper_argument(helper, was));
            change[i] = plus(change[i],
                             times(moved, as_weight(helper_constant(helper, part->coefficient))));
        }
    }
    if (linear->rest[0]) {
        memcpy(shift, change, sizeof change);
        return;
    }
    const RuleTerm *inverse = helper_weight(
        helper, "inverse", choice(is_above(det, SINGULAR), over(literal(1), det), literal(0)));
    for (size_t i = 0; i < 2; i++) {
        change[i] = is_literal(change[i], 0)
                        ? change[i]
                        : helper_value(helper, i ? "push2" : "push1", change[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        const RuleTerm *crossed =
            times(change[1 - i], as_weight(times(helper->e[i][1 - i], inverse)));
        const RuleTerm *own = times(change[i], as_weight(times(helper->e[1 - i][1 - i], inverse)));
        shift[i] = helper_value(helper, i ? "shift2" : "shift1", minus(crossed, own));
    }
}

/* A^n - A (I + A + ... + A^(n-1)) / n, which is the lag behind a rest point that moves. */
static Matrix write_lag(Helper *helper, Matrix power, Matrix sum) {
    const RuleTerm *n = helper->n;
    const RuleTerm *has_time = applied(OP_GREATER, n, literal(0));
    const RuleTerm *p = minus(plus(literal(1), power.p), over(plus(sum.p, power.p), n));
    const RuleTerm *r = minus(power.r, over(plus(sum.r, power.r), n));
    p = helper_weight(helper, "lag", choice(has_time, p, literal(0)));
    return (Matrix){p, helper_weight(helper, "lag rate", choice(has_time, r, literal(0)))};
}

static void write_body(Helper *helper, const Group *group, WordList *updates) {
    const RuleTerm *const *states = helper->states;
    static const char *const entries[2][2] = {{"e11", "e12"}, {"e21", "e22"}};
    const Linear *linear = &group->linear;
    const RuleTerm *typed[2][2];
    const RuleTerm *vector[2];
    for (size_t i = 0; linear->rest[0] && i < 2; i++) {
        vector[i] = difference(states[i], helper_argument(helper, linear->rest[i]));
    }
    helper_remark(helper, "What one frame adds to each state, for each unit of each.");
    for (size_t i = 0; i < 4; i++) {
        size_t row = i / 2;
        size_t column = i % 2;
        typed[row][column] = minus(linear->a[row][column], literal(row == column));
        const RuleTerm *entry = helper_constant(helper, typed[row][column]);
        helper->e[row][column] =
            is_literal(entry, 0) ? entry : helper_weight(helper, entries[row][column], entry);
    }
    const RuleTerm *(*e)[2] = helper->e;
    const RuleTerm *t = helper_weight(helper, "t", over(plus(e[0][0], e[1][1]), literal(2)));
    const RuleTerm *det =
        helper_weight(helper, "det", minus(times(e[0][0], e[1][1]), times(e[0][1], e[1][0])));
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
                : helper_value(helper,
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

/* With a library's add and scale, the helper can only take a rest point that was typed. */
bool can_write_spring(const Repair *repair, const Group *group) {
    bool has_typed_rest = !group->follows;
    for (size_t i = 0; i < 2; i++) {
        const RuleTerm *rest = group->linear.rest[i];
        has_typed_rest = has_typed_rest && rest &&
                         (rest->syntax || rest->op == OP_VARIABLE || is_literal(rest, 0));
    }
    VectorStyle vectors = repair->style.vectors;
    return vectors == VECTORS_BY_OPERATORS ||
           (vectors == VECTORS_BY_FUNCTIONS && writes_c(&repair->style) && has_typed_rest &&
            repair->style.type != repair->style.real);
}

void write_spring(Repair *repair, const Group *group, WordList *lines, WordList *pasted) {
    repair->fix->has_forces = repair->fix->has_forces || !group->linear.rest[0];
    Helper helper = helper_start(repair, "spring step", group->linear.states);
    WordList updates = word_list();
    write_body(&helper, group, &updates);
    helper_finish(&helper, lines, pasted);
    list_append(lines, updates.words);
    list_append(pasted, updates.words);
}
