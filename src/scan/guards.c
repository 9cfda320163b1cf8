#include "scan/guards.h"

#include "scan/names.h"
#include "scan/timing.h"

#define CONTACT_WORDS "hit hits collide* collision* overlap* intersect* bounce* impact"

bool is_named_for_event(const SourceToken *name) {
    bool is_handler =
        has_word(name, "on") && !is_named_for_frames(name) && !has_word(name, "render draw");
    return is_handler ||
           (!is_named_for_frames(name) &&
            has_word(name, CONTACT_WORDS " damage* hurt die kill explode spawn* respawn init* "
                                         "reset* restart start setup load create new enter exit "
                                         "ready shoot fire land* pickup collect press* click*"));
}

/* True for one frame only, unlike a key that is held. */
static bool is_edge_of_input(const SourceToken *name) {
    return has_word(name, "just triggered wheel scroll*") ||
           source_is_any(name, "bPressed bReleased") ||
           (has_word(name, "this") && has_word(name, "frame")) ||
           (has_word(name, "get") && has_word(name, "key button") && has_word(name, "down up")) ||
           (has_word(name, "was") && has_word(name, "pressed released")) ||
           source_is_any(name, "IsKeyPressed IsKeyReleased IsMouseButtonPressed is_key_pressed "
                               "IsMouseButtonReleased IsGamepadButtonPressed btnp isKeyPressed");
}

static bool tests_event(Span condition, Block *at, bool follows_locals) {
    EACH_TOKEN(token, condition) {
        if (source_is(token, "%")) {
            return true; /* every so many frames */
        }
        if (token->kind != SOURCE_NAME) {
            continue;
        }
        if (is_edge_of_input(token) || has_word(token, CONTACT_WORDS " rand* chance finished")) {
            return true;
        }
        const Statement *definition = follows_locals ? definition_of(at, token) : NULL;
        if (definition && tests_event(definition->value, definition->block, false)) {
            return true;
        }
    }
    return false;
}

/* It sets back a flag, a timer or a position that the condition tests, so that it fails next time.
 */
static bool rearms(const Statement *statement, Span condition) {
    if (!statement->change || statement->is_method || statement->declares ||
        !span_mentions(condition, statement->target)) {
        return false;
    }
    if (statement->change == CHANGE_SET && (source_is(statement->value.first, "-") ||
                                            !span_mentions(statement->value, statement->target))) {
        return true;
    }
    return span_has_word(statement->target, "time* cooldown acc* elapsed lag next") &&
           statement->change != CHANGE_MULTIPLY && statement->change != CHANGE_OTHER &&
           timing_of(statement->value, statement->block).kind != TIMING_LINEAR;
}

static bool is_rearmed_in(const Block *block, Span condition) {
    EACH_STATEMENT(statement, block) {
        if (statement->block == block && rearms(statement, condition)) {
            return true;
        }
    }
    return false;
}

static bool is_negated(Span condition) {
    return source_is_any(condition.first, "! not");
}

static bool only_leaves(const Block *block) {
    return block->end_statement == block->first_statement + 1 &&
           source_is_any(block->script->statements[block->first_statement].span.first,
                         "return continue");
}

/* `if (too soon) return` makes the rest of its block wait. */
static bool gates_the_rest(Block *block) {
    Span condition = block->head;
    if (is_negated(condition)) {
        return tests_event(condition, block->parent, true);
    }
    return span_find(condition, "< <=") && span_has_word(condition, "interval fps cooldown next") &&
           span_has_word(condition, TIME_WORDS " timer now");
}

/* A loop over events, or one of Bevy's systems that sees only new entities or clicks. */
static bool handles_events(const Block *block) {
    Span head = block->head;
    if (block->kind == BLOCK_LOOP) {
        return span_has_word(head, "event events ev evr reader messages") ||
               (script_is(block->script, SOURCE_RUST) && span_find(head, "read"));
    }
    return block->kind == BLOCK_FUNCTION && script_is(block->script, SOURCE_RUST) &&
           (span_has_word(head, "added") ||
            (span_has_word(head, "changed") && span_has_word(head, "interaction")));
}

static void find_guards(Script *script) {
    script->has_guards = true;
    for (size_t i = 1; i < script->block_count; i++) {
        Block *block = script->blocks[i];
        block->guard =
            block->routine == block ? GUARD_NONE : guard_at(block->parent, block->body.first);
        if ((block->routine != block || block->kind == BLOCK_FUNCTION) && handles_events(block)) {
            block->guard = GUARD_EVENT;
        }
        if (block->guard == GUARD_EVENT || (block->kind != BLOCK_IF && block->kind != BLOCK_ELSE)) {
            continue;
        }
        Span condition = block->head;
        bool is_event = block->kind == BLOCK_IF && !source_is_any(block->start, "switch match") &&
                        ((!is_negated(condition) && tests_event(condition, block->parent, true)) ||
                         is_rearmed_in(block, condition));
        block->guard = is_event ? GUARD_EVENT : GUARD_STATE;
        if (block->kind == BLOCK_IF && !block->parent->gate && only_leaves(block) &&
            gates_the_rest(block)) {
            block->parent->gate = block->body.end;
        }
    }
}

Guard guard_at(const Block *block, const SourceToken *token) {
    if (!block->script->has_guards) {
        find_guards(block->script);
    }
    return block->gate && token >= block->gate ? GUARD_EVENT : block->guard;
}
