/* The short closed forms: one state, and a position that adds up a velocity. With q the share that
 * a frame keeps, n frames keep q^n, and add an amount 1 + q + ... + q^(n-1) = (1 - q^n) / (1 - q)
 * times. */
#include "fix/repair.h"

#include "base/memory.h"

/* Nearer to 1 than this, dividing twice by 1 - q loses more than taking q for 1 does. */
#define NEARLY_ONE 1e-5

enum { SHORT_TERM = 3 }; /* 1 - 0.1 is repeated, where a longer one gets a name */

typedef struct {
    Repair *repair;
    const RuleTerm *typed; /* as the rule has it */
    const RuleTerm *q;     /* as it is written, which may be a new name */
    bool may_be_one;
} Decay;

static Decay decay_of(Repair *repair, const RuleTerm *typed, bool is_repeated, WordList *lines) {
    const RuleTerm *q = kept_share(repair, typed);
    if (is_repeated && q->op != OP_VARIABLE && (typed->reads || q->size > SHORT_TERM)) {
        q = declare_shared(repair, lines, "kept", q);
    }
    return (Decay){repair, typed, q, typed->reads != 0};
}

static const RuleTerm *power_of(const Decay *decay) {
    return applied(OP_POW, decay->q, decay->repair->n);
}

static const RuleTerm *sum_of(const Decay *decay, const RuleTerm *power) {
    const RuleTerm *sum = over(one_minus(power), one_minus(decay->q));
    return decay->may_be_one
               ? choice(applied(OP_EQUAL, decay->q, literal(1)), decay->repair->n, sum)
               : sum;
}

static const RuleTerm *over_lost_share(const Decay *decay, const RuleTerm *dividend,
                                       const RuleTerm *limit) {
    const RuleTerm *lost = one_minus(decay->q);
    const RuleTerm *is_near = applied(OP_LESS, applied(OP_ABS, lost, NULL), literal(NEARLY_ONE));
    return decay->may_be_one ? choice(is_near, limit, over(dividend, lost)) : over(dividend, lost);
}

/* A factor q or 1 - q in a coefficient goes into the weight, so that it too has the q that is never
 * negative. */
static const RuleTerm *weighted(const Decay *decay, const RuleTerm *coefficient,
                                const RuleTerm *weight) {
    for (int lost = 0; lost < 2 && decay->q != decay->typed; lost++) {
        const RuleTerm *without = over(coefficient, lost ? one_minus(decay->typed) : decay->typed);
        if (without->size < coefficient->size ||
            (is_literal(without, 1) && !is_literal(coefficient, 1))) {
            coefficient = without;
            weight = times(lost ? one_minus(decay->q) : decay->q, weight);
        }
    }
    return times(coefficient, as_weight(weight));
}

static void add_weighted(Parts *sum, const Decay *decay, Parts parts, const RuleTerm *weight) {
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        parts_add(sum, part->base, weighted(decay, part->coefficient, weight));
    }
}

static Parts scaled_parts(Parts parts, const RuleTerm *scale) {
    Parts scaled = parts_new();
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        parts_add(&scaled, part->base, times(part->coefficient, scale));
    }
    return scaled;
}

static void add_update(Repair *repair, WordList *lines, size_t state, const RuleTerm *kept,
                       Parts parts) {
    if (parts.count > 0 || !is_literal(kept, 1)) {
        list_add(lines, print_update(&repair->style, term_variable(state), as_weight(kept), parts));
    }
}

static bool is_one(const Repair *repair, const RuleTerm *term) {
    return always_equal(repair->rule, term, literal(1));
}

static void write_one_state(Repair *repair, const Linear *linear, WordList *lines) {
    size_t x = linear->states[0];
    const RuleTerm *rest = linear->rest[0];
    if (is_one(repair, linear->a[0][0])) {
        add_update(repair, lines, x, literal(1), scaled_parts(linear->b[0], repair->n));
        return;
    }
    Decay decay = decay_of(repair, linear->a[0][0], !rest, lines);
    const RuleTerm *power = power_of(&decay);
    Parts parts = parts_new();
    if (rest && !is_literal(rest, 0)) {
        parts_add(&parts, difference(rest, term_variable(x)), as_weight(one_minus(power)));
        power = literal(1);
    } else if (!rest) {
        power = decay.q->text ? power : declare_shared(repair, lines, "kept", power);
        add_weighted(&parts, &decay, linear->b[0], sum_of(&decay, power));
    }
    add_update(repair, lines, x, power, parts);
}

/* coefficient * (n + offset) / 2, with dt + 1 / 60 for the bracket where that is shorter. */
static const RuleTerm *halfway(const Repair *repair, const RuleTerm *coefficient, double offset) {
    const RuleTerm *rate = frames_in_dt(repair->rule);
    const RuleTerm *(*shift)(const RuleTerm *, const RuleTerm *) = offset > 0 ? plus : minus;
    const RuleTerm *in_frames = times(coefficient, shift(repair->n, literal(1)));
    const RuleTerm *in_time =
        times(times(coefficient, rate), shift(term_variable(DT_VARIABLE), over(literal(1), rate)));
    return over(in_time->size < in_frames->size ? in_time : in_frames, literal(2));
}

/* x <- x + r v + c and v <- q v + b. */
typedef struct {
    size_t x, v;
    const RuleTerm *r, *q;
    Parts b, c;
} Drive;

static bool find_motion(const Repair *repair, const Linear *linear, Drive *motion) {
    for (size_t x = 0; x < 2; x++) {
        size_t v = 1 - x;
        if (is_one(repair, linear->a[x][x]) &&
            always_equal(repair->rule, linear->a[v][x], literal(0))) {
            *motion = (Drive){linear->states[x], linear->states[v], linear->a[x][v],
                              linear->a[v][v],   linear->b[v],      linear->b[x]};
            return true;
        }
    }
    return false;
}

/* Whether a force reaches the position in the frame that it is applied, as in semi-implicit Euler.
 */
static bool acts_at_once(const Repair *repair, const Drive *motion, const RuleTerm *base) {
    const RuleTerm *c = parts_coefficient(motion->c, base);
    const RuleTerm *b = parts_coefficient(motion->b, base);
    return !is_literal(c, 0) && !is_literal(b, 0) &&
           always_equal(repair->rule, times(c, motion->q), times(motion->r, b));
}

static void add_drift(const Repair *repair, const Drive *motion, Parts *moved) {
    for (const Part *c = motion->c.items; c < motion->c.items + motion->c.count; c++) {
        if (!acts_at_once(repair, motion, c->base)) {
            parts_add(moved, c->base, times(c->coefficient, repair->n));
        }
    }
}

static void write_fall(Repair *repair, const Drive *motion, WordList *lines) {
    Parts moved = parts_new();
    const RuleTerm *reach = times(motion->r, repair->n);
    parts_add(&moved, term_variable(motion->v), reach);
    for (const Part *b = motion->b.items; b < motion->b.items + motion->b.count; b++) {
        double offset = acts_at_once(repair, motion, b->base) ? 1 : -1;
        parts_add(&moved, b->base, halfway(repair, times(b->coefficient, reach), offset));
    }
    add_drift(repair, motion, &moved);
    add_update(repair, lines, motion->x, literal(1), moved);
    add_update(repair, lines, motion->v, literal(1), scaled_parts(motion->b, repair->n));
}

static void write_drag(Repair *repair, const Drive *motion, WordList *lines) {
    const RuleTerm *n = repair->n;
    Decay decay = decay_of(repair, motion->q, true, lines);
    const RuleTerm *power = power_of(&decay);
    if (motion->b.count == 0 && !decay.q->text) {
        power = declare_shared(repair, lines, "kept", power);
    }
    const RuleTerm *sum = sum_of(&decay, power);
    sum = motion->b.count > 0 ? declare_shared(repair, lines, "frames", sum) : sum;
    Parts moved = parts_new();
    parts_add(&moved, term_variable(motion->v), weighted(&decay, motion->r, sum));
    for (const Part *b = motion->b.items; b < motion->b.items + motion->b.count; b++) {
        bool at_once = acts_at_once(repair, motion, b->base);
        const RuleTerm *weight =
            over_lost_share(&decay, minus(n, at_once ? times(decay.q, sum) : sum),
                            over(times(n, (at_once ? plus : minus)(n, literal(1))), literal(2)));
        parts_add(&moved, b->base,
                  weighted(&decay,
                           at_once ? parts_coefficient(motion->c, b->base)
                                   : times(motion->r, b->coefficient),
                           weight));
    }
    add_drift(repair, motion, &moved);
    add_update(repair, lines, motion->x, literal(1), moved);
    Parts pushed = parts_new();
    add_weighted(&pushed, &decay, motion->b, sum);
    add_update(repair, lines, motion->v, power, pushed);
}

bool write_closed_form(Repair *repair, const Linear *linear, WordList *lines) {
    Drive motion;
    if (linear->count == 1) {
        write_one_state(repair, linear, lines);
    } else if (find_motion(repair, linear, &motion)) {
        (is_one(repair, motion.q) ? write_fall : write_drag)(repair, &motion, lines);
    } else {
        return false;
    }
    return true;
}

bool is_motion(const Repair *repair, const Linear *linear) {
    Drive motion;
    return linear->count == 2 && find_motion(repair, linear, &motion);
}

/* The only step that assigns a state, if that is a whole statement of the rule's outermost. */
static const Step *only_step_of(const Rule *rule, size_t state) {
    size_t last = last_step_of(rule, variable_bit(state));
    const Step *step = &rule->steps.items[last];
    bool is_alone = !(steps_assign((Steps){rule->steps.items, last}) & variable_bit(state));
    return is_alone && step->kind == STEP_ASSIGN ? step : NULL;
}

/* The move gets the frame's mean velocity: part of the pull comes before it, and the rest after. */
bool split_gravity(Repair *repair, const Linear *linear) {
    const Rule *rule = repair->rule;
    Drive motion;
    if (linear->count != 2 || !find_motion(repair, linear, &motion) || !is_one(repair, motion.q)) {
        return false;
    }
    const Step *move = only_step_of(rule, motion.x);
    const Step *pull = only_step_of(rule, motion.v);
    if (!move || !pull || (move != pull + 1 && pull != move + 1) ||
        !mend_weights(repair, variable_bit(motion.x), true)) {
        return false;
    }
    Parts first = parts_new();
    Parts second = parts_new();
    for (const Part *b = motion.b.items; b < motion.b.items + motion.b.count; b++) {
        parts_add(&first, b->base, halfway(repair, b->coefficient, pull < move ? 1 : -1));
        parts_add(&second, b->base, halfway(repair, b->coefficient, pull < move ? -1 : 1));
    }
    Style *style = &repair->style;
    VectorStyle vectors = style->vectors;
    style->vectors = pull->statement->kind == SYNTAX_ASSIGN && !pull->value->traits
                         ? VECTORS_BY_OPERATORS
                         : vectors;
    const char *halves[] = {print_update(style, term_variable(motion.v), literal(1), first),
                            print_update(style, term_variable(motion.v), literal(1), second)};
    style->vectors = vectors;
    replace_statement(&repair->edits, pull->statement, (Words){&halves[pull > move], 1},
                      style->line_end);
    (pull < move ? add_after_statement : add_before_statement)(
        &repair->edits, move->statement, (Words){&halves[pull < move], 1}, style->line_end);
    return true;
}

/* The turn from `was` to `to` the short way, by the game's own lerp of angles. */
static const RuleTerm *turn_between(const RuleTerm *arc, const RuleTerm *was, const RuleTerm *to) {
    RuleTerm *whole = term_new(OP_LERP_ANGLE, was, to, literal(1));
    whole->text = arc->text;
    return difference(whole, was);
}

/* A target that came in n equal steps was, on the whole, nearer to where it started than the step
 * in place took it to be. The state lags by q^n - q (1 - q^n) / (n (1 - q)) of the way for that. */
void write_following(Repair *repair, const Linear *linear, WordList *lines) {
    const RuleTerm *n = repair->n;
    const RuleTerm *rest = linear->rest[0];
    const RuleTerm *has_time = applied(OP_GREATER, term_variable(DT_VARIABLE), literal(0));
    const RuleTerm *lag = over(one_minus(n), literal(2));
    Decay decay = {repair, literal(1), literal(1), false};
    if (!is_one(repair, linear->a[0][0])) {
        decay = decay_of(repair, linear->a[0][0], true, lines);
        const RuleTerm *left = declare_shared(repair, lines, "left", power_of(&decay));
        const RuleTerm *share =
            minus(left, over(times(decay.q, one_minus(left)), times(n, one_minus(decay.q))));
        lag = rest ? share : over_lost_share(&decay, share, lag);
        if (rest && decay.may_be_one) {
            has_time = applied(OP_AND, has_time, applied(OP_UNEQUAL, decay.q, literal(1)));
        }
    }
    lag = declare_shared(repair, lines, "lag", choice(has_time, lag, literal(0)));
    Parts targets = moving_parts(repair, linear, 0);
    Parts moved = parts_new();
    WordList updates = word_list();
    for (const Part *part = targets.items; part < targets.items + targets.count; part++) {
        const RuleTerm *was = keep_target(repair, part->base, &updates);
        parts_add(&moved,
                  linear->arc ? turn_between(linear->arc, was, part->base)
                              : difference(part->base, was),
                  weighted(&decay, part->coefficient, lag));
    }
    add_update(repair, lines, linear->states[0], literal(1), moved);
    list_append(lines, updates.words);
}
