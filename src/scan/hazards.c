#include "scan/hazards.h"

#include "base/text.h"
#include "scan/excerpt.h"
#include "scan/feedback.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/state.h"
#include "scan/types.h"

enum { STATEMENTS_SEARCHED = 60 }; /* on each side */

static Span state_of(const Motion *motion) {
    return span_is_empty(motion->lerp.call) ? motion->main->target
                                            : span_bare(state_of_lerp(&motion->lerp));
}

/* With v *= 0.9 mended and x += v left as it is, x would slide further than before. */
static const Statement *step_tied_to(const Motion *motion) {
    Block *at = motion->main->block;
    const Block *function =
        find_local(at, state_of(motion).first) ? at->function : at->script->blocks[0];
    const Statement *all = function->script->statements;
    size_t here = (size_t)(motion->main - all);
    Span state = state_of(motion);
    /* The vector that it is a part of may be added whole. */
    Span vector = {state.first,
                   state.end - (state.end - state.first > 2 && is_axis(state.end - 1) ? 2 : 0)};
    size_t first = here > function->first_statement + STATEMENTS_SEARCHED
                       ? here - STATEMENTS_SEARCHED
                       : function->first_statement;
    for (size_t i = first; i < function->end_statement && i < here + STATEMENTS_SEARCHED; i++) {
        const Statement *other = &all[i];
        if (is_part_of(motion, other) || other->declares || other->holds_block || !other->change ||
            !span_mentions(other->span, vector) ||
            !(reach_at(other->block, other->span.first) & REACH_STEADY)) {
            continue;
        }
        Feedback by_vector = feedback_of(other, vector);
        if ((span_mentions(other->span, state) || by_vector.plain + by_vector.weighted > 0) &&
            only_adds(feedback_of(other, other->target)) && carries_over(other, other->target) &&
            (other->change != CHANGE_SET || split_sum(other->value).count > 1) &&
            timing_of(other->value, other->block).kind < TIMING_CURVE_OF_DT) {
            return other;
        }
    }
    return NULL;
}

/* As in x = lerp(x, to, 0.1) + 3, or a lerp of a lerp. */
static bool does_more_than_lerp(const Motion *motion) {
    const Statement *statement = motion->main;
    Span value = span_bare(statement->value);
    Span call = motion->lerp.call;
    if (span_is_empty(call) || !same_span(statement->target, state_of(motion)) ||
        timing_of(value, statement->block).kind != TIMING_NONE) {
        return false;
    }
    return split_sum(value).count > 1 || split_product(value).count > 1 ||
           (source_is(call.first - 1, "(") && has_word(call.first - 2, "lerp* slerp mix"));
}

/* A local that is written out again is worked out later than it was, and no longer agrees with its
 * other uses. */
const char *hazard_of_copying(const Motion *motion, const Statement *definition) {
    const Statement *user = motion->statements[0]; /* the last that reads it */
    for (size_t i = 1; i < motion->count; i++) {
        const Statement *statement = motion->statements[i];
        user = reads(statement->value, statement->block, definition->target) ? statement : user;
    }
    const Statement *end = definition->block->script->statements + definition->block->end_statement;
    if (span_has_word(definition->value, "rand*")) {
        return "it draws a random number each frame";
    }
    if (user - definition > STATEMENTS_SEARCHED) {
        return format("it is far from line %u, which it repeats", definition->span.first->line);
    }
    for (const Statement *other = definition + 1; other < end && other < user + STATEMENTS_SEARCHED;
         other++) {
        bool is_write = other->change && !other->declares;
        bool is_stale =
            is_write && other < user && reads(definition->value, definition->block, other->target);
        if (is_stale || (is_write && !is_part_of(motion, other) &&
                         span_mentions(other->value, definition->target) &&
                         only_adds(feedback_of(other, other->target)))) {
            return format("line %u shares a value with line %u, so the two must be mended together",
                          other->span.first->line, definition->span.first->line);
        }
    }
    return NULL;
}

const char *hazard_of(const Finding *finding, bool has_forces) {
    const Motion *motion = &finding->motion;
    const Block *block = motion->main->block;
    const Statement *step = motion->has_dt ? NULL : step_tied_to(motion);
    const SourceToken *between = is_unbroken(motion) ? NULL : use_between(motion);
    if (step) {
        return format("line %u uses the same state with no dt, so the two must be mended together",
                      step->span.first->line);
    }
    if (does_more_than_lerp(motion)) {
        return "the rest of its line moves the same state with no dt; give it all to settle fix";
    }
    if (between) {
        return format("line %u lies between its statements, and may depend on their order",
                      between->line);
    }
    if (!motion->has_dt && (block->routine->reach & REACH_FIXED)) {
        return "a fixed tick runs it too";
    }
    if (!span_is_empty(motion->lerp.call) &&
        reads(goal_of_lerp(&motion->lerp), motion->main->block, state_of(motion)) &&
        feedback_in(goal_of_lerp(&motion->lerp), motion->main->block, state_of(motion)).weighted >
            0) {
        return "its target is made from its own state";
    }
    for (size_t i = 0; i < motion->count && span_is_empty(motion->lerp.call); i++) {
        if (is_whole_number(block->script, motion->statements[i]->target)) {
            return "its state is a whole number; make it a float first";
        }
        if (span_has_word(motion->statements[i]->value, "rand*")) {
            return "it draws a random number each frame";
        }
    }
    const char *type = finding->helper ? type_of_targets(motion->statements, motion->count) : NULL;
    if (finding->helper && !type && has_types(block->script)) {
        return "the type of its states is not sure; give that type to its helper";
    }
    if (type && has_forces && has_types(block->script) && !strstr("float double f32 f64", type)) {
        return "it is not sure which of its forces are vectors; check the types in its helper";
    }
    if (finding->helper && script_is(block->script, SOURCE_C) &&
        strrchr(block->script->path, '.')[1] != 'c') {
        return "its helper must go in a source file, not in a header";
    }
    for (const Block *outer = block; finding->helper && outer; outer = outer->parent) {
        bool is_module =
            script_is(block->script, SOURCE_GDSCRIPT) || source_is(outer->start, "mod");
        if (outer->kind == BLOCK_TYPE && is_module) {
            return "its helper must go inside the same class or module";
        }
    }
    return NULL;
}
