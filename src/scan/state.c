#include "scan/state.h"

#include "scan/feedback.h"
#include "scan/names.h"

enum { MAX_HANDOVERS = 3 }; /* from one local to the next */

static Span without_self(Span operand) {
    bool has_self = operand.end - operand.first > 2 && source_is_any(operand.first, "this self");
    return (Span){operand.first + (has_self ? 2 : 0), operand.end};
}

static bool is_same_property(Span a, Span b) {
    const SourceToken *first = main_name(a);
    const SourceToken *second = main_name(b);
    if (!first || !second || !is_setter_of(first, second)) {
        return false;
    }
    const SourceToken *axes[] = {final_name(a), final_name(b)};
    Span owners[] = {{without_self(a).first, first}, {without_self(b).first, second}};
    bool is_other_axis = axes[0] != first && axes[1] != second && !same_token(axes[0], axes[1]);
    return !is_other_axis && !source_is(a.end - 1, "]") && !source_is(b.end - 1, "]") &&
           (same_span(owners[0], owners[1]) ||
            (span_is_empty(owners[0]) && span_is_empty(owners[1])));
}

static bool is_same_place(Span a, Span b) {
    return span_starts_with(a, b) || span_starts_with(b, a) || is_same_property(a, b);
}

/* What it assigns to, or the setter that it calls. */
static Span destination_of(const Statement *statement) {
    const SourceToken *opener = span_find(statement->span, "(");
    bool is_call = statement->is_method || !statement->change;
    if (is_call && opener && opener > statement->span.first && opener[-1].length > 3 &&
        has_word(opener - 1, "set")) {
        return (Span){statement->span.first, opener};
    }
    return statement->target;
}

static bool is_temporary(Span operand, Block *at) {
    const Local *local = span_is_empty(operand) ? NULL : find_local(at, operand.first);
    return local && local->declaration && block_holds(at->routine, local->block) &&
           !span_find(local->declarator, "static");
}

static bool flows_back_within(const Statement *statement, Span source, int handovers) {
    Span destination = destination_of(statement);
    if (span_is_empty(destination)) {
        return false;
    }
    bool is_local = statement->declares || is_temporary(destination, statement->block);
    if (is_same_place(destination, source) && (!statement->declares || handovers > 0)) {
        return true;
    }
    const Script *script = statement->block->script;
    const Statement *end = script->statements + statement->block->function->end_statement;
    const Statement *next = statement + 1;
    for (int seen = 0; is_local && handovers < MAX_HANDOVERS && next < end && seen < MAX_CANDIDATES;
         next++, seen++) {
        if (!next->holds_block && span_mentions(next->value, span_of(destination.first)) &&
            !same_token(next->target.first, destination.first)) {
            bool sets = next->change == CHANGE_SET || next->is_method || !next->change;
            if (sets && flows_back_within(next, source,
                                          next->declares ? MAX_HANDOVERS - 1 : MAX_HANDOVERS)) {
                return true;
            }
        }
    }
    return false;
}

bool flows_back(const Statement *statement, Span source) {
    return flows_back_within(statement, source, 0);
}

/* As in `speed = input; speed *= 0.5`, or a force that is zeroed once it has been used. */
static bool is_set_afresh(const Statement *statement, Span variable) {
    Lookup writes = writes_to(statement->block, variable.first);
    Lookup earlier = lookup_last(lookup_before(writes, statement->span.first), MAX_CANDIDATES);
    const LookupEntry *end = writes.items + writes.count;
    for (const LookupEntry *entry = earlier.items;
         entry < end && entry < earlier.items + 2 * MAX_CANDIDATES; entry++) {
        const Statement *write = entry->item;
        const Block *block = write->block;
        bool is_before = write < statement;
        bool always_runs =
            block_holds(block, statement->block) || (is_before && block->kind == BLOCK_ELSE &&
                                                     block_holds(block->parent, statement->block));
        if (write != statement && write->change == CHANGE_SET && !write->declares && always_runs &&
            block->routine == statement->block->routine &&
            span_starts_with(variable, write->target) &&
            !reads(write->value, write->block, write->target) &&
            (is_before ? !source_is(write->value.end - 1, ")") || write->is_method ||
                             span_find(write->value, "new") ||
                             span_has_word(write->value, "vec* input axis")
                       : write->value.end - write->value.first == 1 &&
                             write->value.first->kind == SOURCE_NUMBER)) {
            return true;
        }
    }
    return false;
}

static bool makes_new_value(Span value) {
    const SourceToken *otherwise = span_find(value, "else"); /* of Rust's let */
    value.end = otherwise ? otherwise : value.end;
    const SourceToken *opener = span_find(value, "(");
    if (span_find(value, "new {") || split_sum(value).count > 1 || split_product(value).count > 1 ||
        opens_with(value.first, '[')) {
        return true;
    }
    return opener && has_word(final_name(value) ? final_name(value) : opener,
                              "clone copy create make vec* default new normal*");
}

/* Whether a part of this local belongs to something that outlives the function. */
static bool refers_outside(const Local *local, Span variable, Block *at) {
    const Script *script = at->script;
    if (span_find(local->declarator, "& * ref out") || span_find(variable, "->") ||
        (script_is(script, SOURCE_RUST) && source_is(variable.first - 1, "*"))) {
        return true;
    }
    bool has_part = variable.end > variable.first + 1;
    bool is_vector = variable.end == variable.first + 3 && is_axis(variable.end - 1);
    if (script_is(script, SOURCE_JAVASCRIPT) || script_is(script, SOURCE_LUA)) {
        has_part = has_part || source_is(variable.end, "."); /* changed by a method */
    } else if (script_is(script, SOURCE_C)) {
        return local->parameter && span_find(variable, "[");
    } else if (is_vector && !(script_is(script, SOURCE_RUST) && !local->declaration)) {
        return false;
    }
    return has_part && !(local->declaration && (!local->declaration->change ||
                                                makes_new_value(local->declaration->value)));
}

/* As p.v is after `p = items[i]`, wherever p was declared. */
static bool is_part_of_item(const Statement *statement, Span variable) {
    const Script *script = statement->block->script;
    bool is_reference = variable.end - variable.first > 1 &&
                        (script_is(script, SOURCE_JAVASCRIPT) || script_is(script, SOURCE_LUA) ||
                         source_is(variable.first + 1, "->"));
    if (!is_reference) {
        return false;
    }
    Lookup writes =
        lookup_before(writes_to(statement->block, variable.first), statement->span.first);
    writes = lookup_last(writes, MAX_CANDIDATES);
    for (size_t i = writes.count; i-- > 0;) {
        const Statement *write = writes.items[i].item;
        if (write->change == CHANGE_SET && span_starts_with(variable, write->target)) {
            return same_span(write->target, span_of(variable.first)) && !write->is_method &&
                   !makes_new_value(write->value) && source_is(write->value.end - 1, "]") &&
                   block_holds(write->block, statement->block);
        }
    }
    return false;
}

bool carries_over(const Statement *statement, Span variable) {
    Block *at = statement->block;
    if ((statement->is_setter && same_span(variable, statement->target)) ||
        is_part_of_item(statement, variable)) {
        return true;
    }
    if (span_is_empty(variable) || is_set_afresh(statement, variable)) {
        return false;
    }
    const Local *local =
        variable.first->kind == SOURCE_NAME ? find_local(at, variable.first) : NULL;
    if (!local || !block_holds(at->routine, local->block) ||
        span_find(local->declarator, "static") || refers_outside(local, variable, at)) {
        return true;
    }
    /* A copy, which is changed and then put back. */
    const Statement *copy = local->declaration;
    if (!copy || copy->change != CHANGE_SET) {
        return false;
    }
    Span source = operand_from(span_bare(copy->value).first, copy->value.end);
    return !is_temporary(source, copy->block) && !same_token(source.first, variable.first) &&
           flows_back(statement, source);
}

bool repeats_in_loop(const Statement *statement, Span variable) {
    const Block *loop = statement->block;
    while (loop != loop->routine && loop->kind != BLOCK_LOOP) {
        loop = loop->parent;
    }
    if (loop == loop->routine || is_part_of_item(statement, variable)) {
        return false;
    }
    EACH_TOKEN(token, variable) {
        const Local *local = token->kind == SOURCE_NAME && !is_member(token)
                                 ? find_local(statement->block, token)
                                 : NULL;
        bool is_index = token > variable.first && !is_member(token) && token->kind == SOURCE_NAME;
        if ((local && block_holds(loop, local->block)) || is_index ||
            (token + 1 < variable.end && span_mentions(loop->head, span_of(token)) &&
             source_is(token + 1, "->"))) {
            return false;
        }
    }
    return true;
}
