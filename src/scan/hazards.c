#include "scan/hazards.h"

#include "base/text.h"
#include "scan/excerpt.h"
#include "scan/feedback.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/state.h"
#include "scan/values.h"

enum { STATEMENTS_SEARCHED = 60 }; /* on each side */

static bool is_part_of(const Motion *motion, const Statement *statement) {
    for (size_t i = 0; i < motion->count; i++) {
        if (motion->statements[i] == statement) {
            return true;
        }
    }
    return false;
}

static Span state_of(const Motion *motion) {
    return span_is_empty(motion->lerp.call) ? motion->main->target : span_bare(motion->lerp.from);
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

/* Statements that lie apart are joined at the last, so nothing between may notice. */
static const SourceToken *use_between(const Motion *motion) {
    const Statement *last = motion->statements[motion->count - 1];
    for (const Statement *other = motion->statements[0]; other < last; other++) {
        for (size_t i = 0;
             i < motion->count && motion->statements[i] < other && !is_part_of(motion, other);
             i++) {
            const Statement *earlier = motion->statements[i];
            const Block *block = other->block;
            if (span_mentions(other->span, earlier->target) ||
                (block != last->block && span_mentions(block->head, earlier->target)) ||
                (other->change && span_mentions(earlier->value, other->target)) ||
                source_is_any(other->span.first, "return continue break") ||
                (!other->change || other->change == CHANGE_OTHER)) {
                return other->span.first;
            }
        }
    }
    return NULL;
}

static bool has_types(const Script *script) {
    return script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP) ||
           script_is(script, SOURCE_RUST);
}

const char *hazard_of(const Finding *finding) {
    const Motion *motion = &finding->motion;
    const Block *block = motion->main->block;
    const Statement *step = motion->has_dt ? NULL : step_tied_to(motion);
    const SourceToken *between = is_unbroken(motion) ? NULL : use_between(motion);
    if (step) {
        return format("line %u uses the same state with no dt, so the two must be mended together",
                      step->span.first->line);
    }
    if (between) {
        return format("line %u lies between its statements, and may depend on their order",
                      between->line);
    }
    if (!motion->has_dt && (block->routine->reach & REACH_FIXED)) {
        return "a fixed tick runs it too";
    }
    if (!span_is_empty(motion->lerp.call) &&
        reads(motion->lerp.to, motion->main->block, state_of(motion)) &&
        feedback_in(motion->lerp.to, motion->main->block, state_of(motion)).weighted > 0) {
        return "its target is made from its own state";
    }
    for (size_t i = 0; i < motion->count && span_is_empty(motion->lerp.call); i++) {
        DeclaredType type = declared_type(block->script, motion->statements[i]->target);
        if (finding->helper && type != TYPE_FLOAT && type != TYPE_WHOLE &&
            has_types(block->script)) {
            return "its helper takes floats; give it the type of the state";
        }
        if (type == TYPE_WHOLE) {
            return "its state is a whole number; make it a float first";
        }
        if (span_has_word(motion->statements[i]->value, "rand*")) {
            return "it draws a random number each frame";
        }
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
