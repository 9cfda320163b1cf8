#include "scan/hazards.h"

#include "base/text.h"
#include "formats/source/expression.h"
#include "scan/excerpt.h"
#include "scan/feedback.h"
#include "scan/macros.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/types.h"

enum { STATEMENTS_SEARCHED = 60 }; /* on each side of a local's use */

/* As in x = round(lerp(x, to, 0.1)). A smaller weight would stop it further from its target. */
static bool rounds_lerp(const Motion *motion) {
    const Statement *statement = motion->main;
    Span call = motion->lerp.call;
    EACH_TOKEN(token, statement->value) {
        bool is_around =
            token < call.first && opens_with(token + 1, '(') && step_over(token + 1) > call.end;
        if (!span_is_empty(call) && !span_holds(call, token) &&
            same_span(statement->target, state_of(motion)) &&
            (is_whole_type(token) || source_is_any(token, "| ~ >>") ||
             (is_around && has_word(token, "round* floor* ceil* trunc* int snapped* stepify")))) {
            return true;
        }
    }
    return false;
}

static bool has_whole_state(const Motion *motion) {
    Script *script = motion->main->block->script;
    if (!span_is_empty(motion->lerp.call)) {
        return rounds_lerp(motion) || is_whole_number(script, state_of(motion));
    }
    for (size_t i = 0; i < motion->count; i++) {
        if (is_whole_number(script, motion->statements[i]->target) ||
            divides_whole_numbers(motion->statements[i])) {
            return true;
        }
    }
    return false;
}

/* As the y of `v += 1; y = v *= 0.9` is, which would be moved unchecked with its line. */
static bool carries_other_assignment(const Motion *motion) {
    for (size_t i = 0; i < motion->count && motion->count > 1; i++) {
        const Statement *statement = motion->statements[i];
        bool is_inner = statement->target.first > statement->span.first + 1;
        if (statement->is_nested && !is_part_of(motion, statement + (is_inner ? 1 : -1))) {
            return true;
        }
    }
    return false;
}

/* Why a replacement cannot use this name or number; or null. */
static const char *hazard_of_token(const Finding *finding, const SourceToken *token) {
    Block *function = finding->motion.main->block->function;
    Script *script = function->script;
    const char *called = script_is(script, SOURCE_C) ? "pow fmax fmin fabs" : "math Math";
    if (finding->calls_math && source_is_any(token, called) && !is_member(token) &&
        lookup_find(locals_of(script), function, token).count > 0) {
        return format("the variable %s hides what its replacement calls; rename that",
                      source_text(token, token));
    }
    if (is_loose_macro(script, token)) {
        return format("the macro %s lacks brackets; put them around its value and any parameters",
                      source_text(token, token));
    }
    return is_decimal(script, token) ? "it uses a decimal, which has no powers; make that a double"
                                     : NULL;
}

/* A lerp keeps its call and its state, but gives them a new weight. */
static const char *hazard_in_replacement(const Finding *finding) {
    const Motion *motion = &finding->motion;
    const char *hazard = NULL;
    for (size_t i = 0; i < finding->edit_count; i++) {
        SourceTokens tokens =
            source_tokens(finding->edits[i].replacement, finding->script->tokens.language);
        EACH_TOKEN(token, ((Span){tokens.items, tokens.items + tokens.count})) {
            hazard = hazard ? hazard : hazard_of_token(finding, token);
        }
    }
    EACH_OUTER_TOKEN(token, motion->lerp.call) {
        hazard = hazard ? hazard : hazard_of_token(finding, token);
    }
    const SourceToken *state = final_name(state_of(motion));
    return hazard || !state ? hazard : hazard_of_token(finding, state);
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
    const Statement *last = motion->statements[motion->count - 1]; /* where the repair stands */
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
        bool comes_between = other < (is_part_of(motion, other) ? user : last);
        bool is_stale =
            is_write && comes_between && reads(definition->value, definition->block, other->target);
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
    const SourceToken *between = is_unbroken(motion) ? NULL : use_between(motion);
    if (does_more_than_lerp(motion)) {
        return "the rest of its line moves the same state with no dt; give it all to settle fix";
    }
    if (carries_other_assignment(motion)) {
        return "one of its lines assigns something else too; make that a statement of its own";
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
    if (has_whole_state(motion)) {
        return "its state is a whole number; make it a float first";
    }
    const char *hazard = hazard_in_replacement(finding);
    if (hazard) {
        return hazard;
    }
    for (size_t i = 0; i < motion->count && span_is_empty(motion->lerp.call); i++) {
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
