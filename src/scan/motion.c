#include "scan/motion.h"

#include "base/memory.h"
#include "scan/feedback.h"
#include "scan/lerps.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/state.h"

#include <math.h>

enum { FARTHEST_PARTNER = 10 }; /* in statements, from a speed to the position that it moves */

/* Per frame, a game keeps more than this of a speed. Less, under a condition, is a hit. */
#define LEAST_KEPT 0.8
#define MOST_GROWTH 1.05

#define DECAY_WORDS                                                                                \
    "fric* damp* drag decay* resist* fade* falloff attenuat* inertia decel* slow* smooth* viscos*"

static bool is_arithmetic(const Statement *statement) {
    return statement->change != CHANGE_NONE && statement->change != CHANGE_OTHER &&
           !statement->declares && !statement->holds_block && !span_is_empty(statement->target) &&
           statement->span.end - statement->span.first <= LONGEST_STATEMENT;
}

/* Whether the statement takes its target part of the way to something, or to zero. */
static bool relaxes(const Statement *statement, Feedback own, unsigned reach) {
    if (own.weighted == 0 || (own.plain > 0 && own.plain_gain != 1) ||
        is_named_for_meter(statement->target)) {
        return false;
    }
    if (own.timing == TIMING_LINEAR) {
        return own.plain > 0 || own.is_complement;
    }
    if (own.timing != TIMING_NONE || !(reach & REACH_STEADY) ||
        repeats_in_loop(statement, statement->target)) {
        return false;
    }
    if (isnan(own.gain)) {
        bool is_named = own.weight_name && has_word(own.weight_name, DECAY_WORDS);
        return (is_named && (own.plain > 0 || !own.opposes)) ||
               (!is_named_for_tween(own.weight_name) &&
                (own.plain > 0 ? own.opposes && (own.has_target || (reach & REACH_ALWAYS))
                               : own.is_complement && own.has_target));
    }
    double least = own.has_target || (reach & REACH_ALWAYS) ? 0 : LEAST_KEPT;
    return own.gain > 0 && own.gain >= least && own.gain != 1 && own.gain <= MOST_GROWTH;
}

/* As x += v * dt does. */
static bool integrates(const Statement *statement, Span speed) {
    if (!is_arithmetic(statement) || !span_mentions(statement->value, speed) ||
        same_span(statement->target, speed)) {
        return false;
    }
    Feedback by_speed = feedback_of(statement, speed);
    return by_speed.plain + by_speed.weighted > 0 &&
           only_adds(feedback_of(statement, statement->target)) &&
           carries_over(statement, statement->target);
}

static bool changes_smoothly(const Statement *statement, Span variable) {
    if (!is_arithmetic(statement) || !same_span(statement->target, variable)) {
        return false;
    }
    Feedback own = feedback_of(statement, variable);
    return (own.weighted > 0 && !(own.gain <= 0)) ||
           (only_adds(own) && statement->change != CHANGE_SET) ||
           (only_adds(own) && split_sum(statement->value).count > 1);
}

static const Statement *neighbour(const Statement *statement, int distance) {
    const Block *block = statement->block;
    ptrdiff_t index = statement - block->script->statements + distance;
    return index >= (ptrdiff_t)block->first_statement && index < (ptrdiff_t)block->end_statement
               ? statement + distance
               : NULL;
}

/* The statements around `main` that change the same speed, and the one that moves a position by it.
 * Anything else that changes either ends the search. */
static Motion gather(const Statement *main, const bool *is_taken, const Statement **mover) {
    const Statement *all = main->block->script->statements;
    Span speed = main->target;
    int ends[2] = {0, 0};
    *mover = NULL;
    for (int side = 1; side >= 0; side--) {
        for (int i = 1; i <= FARTHEST_PARTNER; i++) {
            const Statement *other = neighbour(main, side ? i : -i);
            bool is_free = other && other->block == main->block && !is_one_of_several(main) &&
                           !is_one_of_several(other) && !is_taken[other - all];
            if (is_free &&
                (changes_smoothly(other, speed) || (!*mover && integrates(other, speed)))) {
                *mover = same_span(other->target, speed) ? *mover : other;
                ends[side] = side ? i : -i;
            } else if (!other || (other->change && span_starts_with(speed, other->target) &&
                                  !other->declares)) {
                break;
            }
        }
    }
    Motion motion = {.main = main};
    for (const Statement *other = main + ends[0]; other <= main + ends[1]; other++) {
        bool belongs = other == main || other == *mover ||
                       (other->block == main->block && !is_taken[other - all] &&
                        changes_smoothly(other, speed));
        if (belongs && motion.count == MAX_MOTION_STATEMENTS) {
            *mover = NULL;
            return (Motion){.statements = {main}, .count = 1, .main = main};
        }
        if (belongs) {
            motion.statements[motion.count++] = other;
        }
    }
    return motion;
}

Span state_of(const Motion *motion) {
    return span_is_empty(motion->lerp.call) ? motion->main->target
                                            : span_bare(state_of_lerp(&motion->lerp));
}

bool is_part_of(const Motion *motion, const Statement *statement) {
    for (size_t i = 0; i < motion->count; i++) {
        if (motion->statements[i] == statement) {
            return true;
        }
    }
    return false;
}

static bool notices(Span span, Block *at, const Statement *write) {
    return may_notice(span, at, write->target, write->block) ||
           may_name(span, at, write->target, write->block);
}

const SourceToken *use_between(const Motion *motion) {
    const Statement *last = motion->statements[motion->count - 1];
    for (const Statement *other = motion->statements[0]; other < last; other++) {
        const Statement *next = other + 1;
        if (next->block == last->block && next->span.first > other->span.first &&
            source_is_any(next->span.first - 1, ": ::")) {
            return next->span.first; /* a case or a label leads to it alone */
        }
        for (size_t i = 0;
             i < motion->count && motion->statements[i] < other && !is_part_of(motion, other);
             i++) {
            const Statement *earlier = motion->statements[i];
            bool is_tested = false;
            for (Block *block = other->block; block && block != last->block;
                 block = block->parent) {
                is_tested = is_tested || notices(block->head, block, earlier);
            }
            if (is_tested || notices(other->span, other->block, earlier) ||
                (other->change && notices(earlier->span, earlier->block, other)) ||
                source_is_any(other->span.first, "return continue break") ||
                (!other->change || other->change == CHANGE_OTHER)) {
                return other->span.first;
            }
        }
    }
    return NULL;
}

static bool is_pulled_back(const Motion *motion, const Statement *mover) {
    for (size_t i = 0; mover && i < motion->count; i++) {
        const Statement *statement = motion->statements[i];
        Feedback pull = statement == mover ? (Feedback){0} : feedback_of(statement, mover->target);
        if (pull.opposes || pull.plain_gain < 0) {
            return true;
        }
    }
    return false;
}

static bool has_dt(const Statement *statement) {
    return timing_of(statement->value, statement->block).kind >= TIMING_CURVE_OF_DT;
}

/* As in `if (angle > TURN) angle -= TURN`. */
static bool wraps_around(const Statement *statement) {
    const Block *block = statement->block;
    return block->kind == BLOCK_IF && span_mentions(block->head, statement->target) &&
           (span_mentions(block->head, span_of(statement->value.end - 1)) ||
            span_has_word(statement->value, "pi tau width height") ||
            span_find(statement->value, "360"));
}

/* What the mouse has moved since the last frame is right as it is, and so is a count of frames. */
static bool is_step_with_no_dt(const Statement *statement) {
    return !wraps_around(statement) &&
           (statement->change != CHANGE_SET || split_sum(statement->value).count > 1) &&
           !span_has_word(statement->value,
                          "mouse* delta* scroll* wheel drag touch* look offset") &&
           !span_has_word(statement->target,
                          "count* frame* frames index idx score total text str*") &&
           !source_is(statement->value.end - 1, "1") &&
           statement->value.end[-1].kind != SOURCE_STRING;
}

/* Returns a motion with no statements if there is none. */
static Motion motion_of_arithmetic(const Statement *statement, unsigned reach, const bool *is_taken,
                                   bool wants_steps) {
    Feedback own = feedback_of(statement, statement->target);
    bool is_relaxation = relaxes(statement, own, reach);
    bool is_steady = reach & REACH_STEADY;
    if ((!is_relaxation && !(only_adds(own) && is_steady)) ||
        !carries_over(statement, statement->target)) {
        return (Motion){0};
    }
    const Statement *mover = NULL;
    Motion motion = gather(statement, is_taken, &mover);
    motion.has_dt = is_relaxation ? own.timing == TIMING_LINEAR : has_dt(statement);
    if (is_pulled_back(&motion, mover) &&
        (motion.has_dt || !repeats_in_loop(statement, statement->target))) {
        motion.kind = MOTION_SPRING;
        return motion;
    }
    if (is_relaxation) {
        const SourceToken *between =
            statement->is_shared || statement->is_nested ? NULL : use_between(&motion);
        if (between) {
            motion = (Motion){.statements = {statement},
                              .count = 1,
                              .main = statement,
                              .separated_by = between,
                              .has_dt = motion.has_dt};
        }
        motion.kind = own.has_target ? MOTION_LERP : MOTION_DECAY;
        return motion;
    }
    motion.kind = motion.has_dt ? MOTION_EULER : MOTION_STEP;
    bool is_step = motion.has_dt ? mover != NULL : is_step_with_no_dt(statement);
    return wants_steps && is_step && !repeats_in_loop(statement, statement->target) ? motion
                                                                                    : (Motion){0};
}

static void add_lerps(const Statement *statement, unsigned reach, Motions *motions) {
    EACH_TOKEN(token, statement->value) {
        Motion motion = {MOTION_LERP, {statement}, 1, .main = statement};
        if (read_lerp(token, statement->block, &motion.lerp) &&
            smooths_by_frame(statement, &motion.lerp, reach, &motion.has_dt)) {
            APPEND(motions->items, motions->count) = motion;
            token = motion.lerp.call.end - 1;
        }
    }
}

static void add_motions(Script *script, bool *is_taken, bool wants_steps, Motions *motions) {
    EACH_STATEMENT(statement, script->blocks[0]) {
        bool *taken = &is_taken[statement - script->statements];
        if (*taken || !(statement->block->routine->reach & REACH_FRAME) || statement->holds_block ||
            statement->span.end - statement->span.first > LONGEST_STATEMENT) {
            continue;
        }
        unsigned reach = reach_at(statement->block, statement->span.first);
        size_t before = motions->count;
        if ((reach & REACH_FRAME) && !wants_steps && !statement->is_setter) {
            add_lerps(statement, reach, motions);
        }
        *taken = motions->count > before;
        if (!*taken && (reach & REACH_FRAME) && is_arithmetic(statement)) {
            Motion motion = motion_of_arithmetic(statement, reach, is_taken, wants_steps);
            for (size_t i = 0; i < motion.count; i++) {
                is_taken[motion.statements[i] - script->statements] = true;
            }
            if (motion.count > 0) {
                APPEND(motions->items, motions->count) = motion;
            }
        }
    }
}

/* Steps come last, so that those of a spring or a drag stay with it. */
void find_motions(Script *script, bool wants_steps, Motions *motions) {
    bool *is_taken = allocate(script->statement_count, sizeof *is_taken);
    add_motions(script, is_taken, false, motions);
    if (wants_steps) {
        add_motions(script, is_taken, true, motions);
    }
}
