/* Outlines Lua, whose blocks run from a keyword to `end`. */
#include "scan/outline/readers.h"

static const SourceToken *read_chunk(Outliner *outliner, const SourceToken *at,
                                     const SourceToken *end);
static const SourceToken *read_item(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end);

static bool ends_block(const SourceToken *token) {
    return token->kind == SOURCE_NAME && source_is_any(token, "end else elseif until");
}

/* Reads and closes the block that has just been opened. An else or elseif is left to be read. */
static const SourceToken *read_body(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end) {
    if (descend(outliner)) {
        at = read_chunk(outliner, at, end);
        ascend(outliner);
    }
    close_block(outliner, at);
    return at < end && source_is(at, "end") ? at + 1 : at;
}

static void read_items(Outliner *outliner, Span span) {
    while (span.first < span.end) {
        span.first = read_item(outliner, span.first, span.end);
    }
}

static const SourceToken *read_item(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end) {
    if (!source_is(at, "function")) {
        return at->partner > 0 ? read_bracket(outliner, at, end, read_items) : at + 1;
    }
    const SourceToken *parameters = at + 1;
    while (parameters < end &&
           ((parameters->kind == SOURCE_NAME && !ends_operand(parameters - 1)) ||
            parameters == at + 1 || source_is_any(parameters, ". :")) &&
           !source_is(parameters, "(")) {
        parameters++;
    }
    if (parameters >= end || !opens_with(parameters, '(') || step_over(parameters) > end) {
        return parameters < end ? parameters : end;
    }
    const SourceToken *name = parameters > at + 1 ? parameters - 1 : NULL;
    open_function(outliner, at - source_is(at - 1, "local"), name, span_inside(parameters),
                  step_over(parameters));
    return read_body(outliner, step_over(parameters), end);
}

/* Nothing marks the end of an expression, but that a name follows an operand. */
static const SourceToken *read_phrase(Outliner *outliner, const SourceToken *first,
                                      const SourceToken *end) {
    const SourceToken *at = first;
    while (at < end && !source_is_any(at, "; ::") && !ends_block(at)) {
        if (at > first && at->kind == SOURCE_NAME && !source_is_any(at, "and or in") &&
            (ends_operand(at - 1) || source_is(at - 1, "...")) && !source_is(at - 1, "local")) {
            break;
        }
        at = read_item(outliner, at, end);
    }
    return at;
}

static const SourceToken *read_branches(Outliner *outliner, const SourceToken *at,
                                        const SourceToken *end) {
    do {
        const SourceToken *keyword = at;
        bool has_head = !source_is_any(keyword, "else do repeat");
        Span head = {at + 1, has_head ? read_phrase(outliner, at + 1, end) : at + 1};
        at = head.end + (has_head && head.end < end && source_is_any(head.end, "then do"));
        BlockKind kind = source_is_any(keyword, "if elseif") ? BLOCK_IF
                         : source_is(keyword, "else")        ? BLOCK_ELSE
                         : source_is(keyword, "do")          ? BLOCK_PLAIN
                                                             : BLOCK_LOOP;
        const Block *block = open_block(outliner, kind, keyword, head, at);
        at = read_body(outliner, at, end);
        if (at > block->body.end) {
            return at;
        }
    } while (at < end && source_is_any(at, "else elseif"));
    return at < end && source_is(at, "until") ? read_phrase(outliner, at + 1, end) : at;
}

/* Stops at the keyword that ends the block. */
static const SourceToken *read_chunk(Outliner *outliner, const SourceToken *at,
                                     const SourceToken *end) {
    while (at < end && !ends_block(at)) {
        const SourceToken *first = at;
        size_t blocks = outliner->script->block_count;
        if (source_is_any(at, "if for while repeat do")) {
            at = read_branches(outliner, at, end);
        } else if (source_is(at, ";") ||
                   (source_is(at, "local") && source_is(at + 1, "function"))) {
            at++;
        } else if (source_is(at, "::")) {
            at += at + 2 < end && source_is(at + 2, "::") ? 3 : 1; /* a label */
        } else if (source_is(at, "function")) {
            at = read_item(outliner, at, end);
        } else {
            at = read_phrase(outliner, at, end);
            record_statement(outliner, (Span){first, at}, blocks);
        }
    }
    return at;
}

void outline_by_keywords(Outliner *outliner, Span span) {
    for (const SourceToken *at = span.first; at < span.end; at += at < span.end) {
        at = read_chunk(outliner, at, span.end);
    }
}
