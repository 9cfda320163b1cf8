/* Outlines GDScript, whose blocks are indented. */
#include "scan/outline/readers.h"

static const SourceToken *read_statement(Outliner *outliner, const SourceToken *first,
                                         const SourceToken *end, size_t indent);

static size_t indent_of(const SourceToken *token) {
    size_t count = 0;
    while (count < token->offset && strchr(" \t", *(token->start - count - 1))) {
        count++;
    }
    return count;
}

/* Reads and closes the block that has just been opened, on a line with this indent. */
static const SourceToken *read_body(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end, size_t indent) {
    if (descend(outliner)) {
        size_t inner = indent;
        while (at < end && (!at->starts_line || (inner = indent_of(at)) > indent)) {
            at = read_statement(outliner, at, end, inner);
        }
        ascend(outliner);
    }
    close_block(outliner, at);
    return at;
}

/* The colon that ends a block's head on this line, or null. */
static const SourceToken *colon_after(const SourceToken *first, const SourceToken *end) {
    const SourceToken *at = first + 1;
    if (source_is(first, "for") && at + 1 < end && source_is(at + 1, ":")) {
        at += 2; /* for i: int in */
    }
    for (; at < end && !at->starts_line && !source_is_any(at, "; func"); at = step_over(at)) {
        if (source_is(at, ":")) {
            return at;
        }
    }
    return NULL;
}

static const SourceToken *read_function(Outliner *outliner, const SourceToken *at,
                                        const SourceToken *end, size_t indent) {
    const SourceToken *name = at[1].kind == SOURCE_NAME ? at + 1 : NULL;
    const SourceToken *parameters = name ? at + 2 : at + 1;
    const SourceToken *colon = colon_after(at, end);
    if (!colon || !opens_with(parameters, '(')) {
        return at + 1;
    }
    open_function(outliner, at - source_is(at - 1, "static"), name, span_inside(parameters),
                  colon + 1);
    return read_body(outliner, colon + 1, end, indent);
}

/* Within brackets, where a lambda's lines are indented more than the function around it. */
static void read_items(Outliner *outliner, Span span) {
    for (const SourceToken *at = span.first; at < span.end;) {
        at = source_is(at, "func") ? read_function(outliner, at, span.end, 0)
             : at->partner > 0     ? read_bracket(outliner, at, span.end, read_items)
                                   : at + 1;
    }
}

static const SourceToken *read_statement(Outliner *outliner, const SourceToken *first,
                                         const SourceToken *end, size_t indent) {
    const SourceToken *colon =
        source_is_any(first, "if elif else for while match class") ? colon_after(first, end) : NULL;
    if (colon) {
        BlockKind kind = source_is(first, "else")            ? BLOCK_ELSE
                         : source_is(first, "class")         ? BLOCK_TYPE
                         : source_is_any(first, "for while") ? BLOCK_LOOP
                                                             : BLOCK_IF;
        read_items(outliner, (Span){first + 1, colon});
        Block *block = open_block(outliner, kind, first, (Span){first + 1, colon}, colon + 1);
        block->name = kind == BLOCK_TYPE ? first + 1 : NULL;
        return read_body(outliner, colon + 1, end, indent);
    }
    size_t blocks = outliner->script->block_count;
    const SourceToken *at = first;
    while (at < end && !source_is(at, ";") && (at == first || !at->starts_line)) {
        at = source_is(at, "func") ? read_function(outliner, at, end, indent)
             : at->partner > 0     ? read_bracket(outliner, at, end, read_items)
                                   : at + 1;
    }
    if (at > first && source_is(at - 1, ":") && outliner->script->block_count == blocks) {
        open_block(outliner, BLOCK_IF, first, (Span){first, at - 1}, at); /* a case, or a setter */
        return read_body(outliner, at, end, indent);
    }
    Block *block = outliner->block;
    const SourceToken *keyword = span_find((Span){first, at}, "extends");
    if (keyword) {
        block->head = (Span){keyword + 1, at};
    }
    if (source_is(first, "class_name")) {
        block->name = first + 1;
    }
    if (!source_is_any(first, "func static") || outliner->script->block_count == blocks) {
        record_statement(outliner, (Span){first, at}, blocks);
    }
    return at < end && source_is(at, ";") ? at + 1 : at;
}

void outline_by_indents(Outliner *outliner, Span span) {
    for (size_t indent = 0; span.first < span.end;) {
        indent = span.first->starts_line ? indent_of(span.first) : indent;
        span.first = read_statement(outliner, span.first, span.end, indent);
    }
}
