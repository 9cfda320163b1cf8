/* Outlines the languages that put a block in braces. */
#include "scan/outline/readers.h"

enum {
    LONGEST_HEAD = 128
}; /* in tokens, from a class's keyword or a parameter list to the brace */

static const SourceToken *read_statement(Outliner *outliner, const SourceToken *at,
                                         const SourceToken *end);
static const SourceToken *read_item(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end);

static bool is_rust(const Outliner *outliner) {
    return script_is(outliner->script, SOURCE_RUST);
}

void outline_by_braces(Outliner *outliner, Span span) {
    while (span.first < span.end) {
        span.first = read_statement(outliner, span.first, span.end);
    }
}

static void read_items(Outliner *outliner, Span span) {
    while (span.first < span.end) {
        span.first = read_item(outliner, span.first, span.end);
    }
}

/* Reads and closes the block that has just been opened. Without braces it is one statement. */
static const SourceToken *read_body(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end) {
    const SourceToken *next = end;
    if (at < end && opens_with(at, '{')) {
        next = read_bracket(outliner, at, end, outline_by_braces);
    } else if (at < end && descend(outliner)) {
        next = read_statement(outliner, at, end);
        ascend(outliner);
    }
    close_block(outliner, next);
    return next;
}

/* JavaScript ends a statement at a line's end, unless the next line can only continue it. */
static bool lacks_semicolon(const Outliner *outliner, const SourceToken *at) {
    return at->starts_line && script_is(outliner->script, SOURCE_JAVASCRIPT) &&
           (at->kind == SOURCE_NAME || source_is_any(at, "++ -- @")) &&
           (ends_operand(at - 1) || source_is_any(at - 1, "++ -- return")) &&
           !source_is_any(at, "instanceof as extends implements") &&
           !source_is_any(at - 1, "var let const");
}

/* The body of an arrow function or a closure, which may be an expression. */
static const SourceToken *read_short_body(Outliner *outliner, const SourceToken *first,
                                          const SourceToken *end) {
    if (first >= end || opens_with(first, '{') || !descend(outliner)) {
        return read_body(outliner, first, end);
    }
    size_t blocks = outliner->script->block_count;
    const SourceToken *at = first;
    while (at < end && !source_is_any(at, ", ;") &&
           (at == first || !lacks_semicolon(outliner, at))) {
        at = read_item(outliner, at, end);
    }
    record_statement(outliner, (Span){first, at}, blocks);
    close_block(outliner, at);
    ascend(outliner);
    return at;
}

/* The first of `wanted` from here on, unless one of `stops` comes before it. */
static const SourceToken *find_ahead(const SourceToken *at, const SourceToken *end,
                                     const char *wanted, const char *stops) {
    for (int i = 0; i < LONGEST_HEAD && at < end && !source_is_any(at, stops); i++) {
        if (source_is_any(at, wanted)) {
            return at;
        }
        at = step_over(at);
    }
    return NULL;
}

/* The brace or arrow of a function, if these brackets hold its parameters. */
static const SourceToken *body_after(const SourceToken *parameters, const SourceToken *end) {
    const SourceToken *at = step_over(parameters);
    if (at >= end || source_is_any(at, "{ =>")) {
        return at < end ? at : NULL;
    }
    bool has_result = source_is(at, ":") && !source_is(at + 1, "{");
    bool is_lambda = source_is(parameters - 1, "]") && source_is(at, "->");
    return has_result || is_lambda ||
                   source_is_any(at, "const override noexcept final mutable where")
               ? find_ahead(at, end, "{ =>", "; = ? function if case")
               : NULL;
}

/* The name before a parameter list, and before any <T> between them. */
static const SourceToken *name_before(const SourceToken *parameters) {
    const SourceToken *at = parameters - 1;
    for (int i = 0; source_is(parameters - 1, ">") && i < 8 && at->kind != SOURCE_END; i++) {
        if (source_is(at--, "<")) {
            break;
        }
    }
    return at->kind == SOURCE_NAME && ends_operand(at) ? at : NULL;
}

/* These read what starts here and return the token after it, or null if it is something else. */

static const SourceToken *read_function(Outliner *outliner, const SourceToken *at,
                                        const SourceToken *end) {
    if (at->kind == SOURCE_NAME && at + 1 < end && source_is(at + 1, "=>")) {
        open_function(outliner, at, NULL, span_of(at), at + 2);
        return read_short_body(outliner, at + 2, end);
    }
    const SourceToken *body = opens_with(at, '(') ? body_after(at, end) : NULL;
    if (!body) {
        return NULL;
    }
    const SourceToken *name = name_before(at);
    const SourceToken *start = name ? name : source_is(at - 1, "]") ? at - 1 + at[-1].partner : at;
    bool is_arrow = source_is(body, "=>");
    if ((start == at && !is_arrow) || source_is(start - 1, "new")) {
        return NULL; /* a cast or a constructor, and then an initializer */
    }
    if (name && script_is(outliner->script, SOURCE_C) && outliner->block->kind > BLOCK_TYPE) {
        open_block(outliner, BLOCK_LOOP, name, span_inside(at), body); /* by a macro */
        return read_body(outliner, body, end);
    }
    start -= source_is(start - 1, "function");
    name = name && source_is_any(name, "function async delegate") ? NULL : name;
    open_function(outliner, start, name, span_inside(at), body + is_arrow);
    return read_short_body(outliner, body + is_arrow, end);
}

static const SourceToken *read_rust_function(Outliner *outliner, const SourceToken *at,
                                             const SourceToken *end) {
    if (source_is(at, "fn") && at[1].kind == SOURCE_NAME) {
        const SourceToken *parameters = find_ahead(at, end, "(", "; {");
        const SourceToken *body = parameters ? find_ahead(parameters, end, "{", ";") : NULL;
        if (body) {
            open_function(outliner, at, at + 1, span_inside(parameters), body);
            return read_body(outliner, body, end);
        }
    }
    if (*at->start != '|' || !source_is_any(at - 1, "( , = move")) {
        return NULL;
    }
    const SourceToken *bar = source_is(at, "||") ? at : find_ahead(at + 1, end, "|", ";");
    if (!bar) {
        return NULL;
    }
    open_function(outliner, at, NULL, (Span){at + (bar > at), bar}, bar + 1);
    return read_short_body(outliner, bar + 1, end);
}

static const SourceToken *read_type(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end) {
    if (at->kind != SOURCE_NAME || (at[1].kind == SOURCE_SIGN && !source_is_any(at + 1, "{ <")) ||
        !source_is_any(at, "class struct namespace interface impl trait mod record extern") ||
        source_is_any(at - 1, "< , ( . :")) {
        return NULL;
    }
    const SourceToken *heritage = find_ahead(at, end, "{ : extends implements where", "; = (");
    const SourceToken *body = heritage ? find_ahead(heritage, end, "{", "; =") : NULL;
    if (!body) {
        return NULL;
    }
    Block *type = open_block(outliner, BLOCK_TYPE, at, (Span){heritage, body}, body);
    int angles = 0;
    EACH_OUTER_TOKEN(token, ((Span){at + 1, heritage})) {
        angles += source_is(token, "<") - source_is(token, ">");
        if (angles == 0 && token->kind == SOURCE_NAME && !source_is(token, "final")) {
            type->name = token;
        }
    }
    return read_body(outliner, body, end);
}

static const SourceToken *read_control(Outliner *outliner, const SourceToken *at,
                                       const SourceToken *end) {
    if (at->kind != SOURCE_NAME || at->length > 7) {
        return NULL;
    }
    bool is_else = source_is(at, "else");
    if (is_else && source_is(at + 1, "if")) {
        return at + 1;
    }
    bool has_head = source_is_any(at, "if for foreach while switch match catch using lock fixed");
    if (!has_head && !is_else && !source_is(at, "do") &&
        !(source_is_any(at, "loop try finally unsafe") && source_is(at + 1, "{"))) {
        return NULL;
    }
    Span head = {at + 1, at + 1};
    const SourceToken *body = at + 1 + source_is_any(at + 1, "constexpr await");
    if (has_head && is_rust(outliner)) {
        head.end = body = find_ahead(body, end, "{", "; =>");
    } else if (has_head && !source_is(body, "{")) {
        head = span_inside(body);
        body = opens_with(body, '(') && !source_is(at, "match") ? step_over(body) : NULL;
    }
    if (!body || body > end || !descend(outliner)) {
        return NULL;
    }
    read_items(outliner, head);
    ascend(outliner);
    BlockKind kind = is_else                                          ? BLOCK_ELSE
                     : source_is_any(at, "if switch match catch")     ? BLOCK_IF
                     : source_is_any(at, "for foreach while do loop") ? BLOCK_LOOP
                                                                      : BLOCK_PLAIN;
    open_block(outliner, kind, at, head, body);
    return read_body(outliner, body, end);
}

/* One token of a statement, or all of a bracket, function or class. */
static const SourceToken *read_item(Outliner *outliner, const SourceToken *at,
                                    const SourceToken *end) {
    const SourceToken *next = read_type(outliner, at, end);
    if (!next && is_rust(outliner)) {
        next = read_rust_function(outliner, at, end);
        next = next || is_member(at) ? next : read_control(outliner, at, end);
    } else if (!next) {
        next = read_function(outliner, at, end);
    }
    if (!next && at->partner > 0) {
        bool is_block = is_rust(outliner) && *at->start == '{' && !ends_operand(at - 1);
        next = read_bracket(outliner, at, end, is_block ? outline_by_braces : read_items);
    }
    return next ? next : at + 1;
}

/* Not the comma of duration<float, std::milli>. */
static bool separates(const SourceToken *token) {
    return source_is(token, ",") &&
           !(source_is_any(token - 1, "float double") && source_is(token - 2, "<"));
}

static const SourceToken *read_simple_statement(Outliner *outliner, const SourceToken *first,
                                                const SourceToken *end) {
    const Script *script = outliner->script;
    size_t blocks = script->block_count;
    bool assigns = false;
    bool is_arm = is_rust(outliner) && !source_is(first, "let");
    const SourceToken *at = first;
    while (at < end && !source_is(at, ";") && (at == first || !lacks_semicolon(outliner, at)) &&
           !(separates(at) && (assigns || is_arm)) && !(is_arm && source_is(at, "=>"))) {
        assigns = assigns || is_assignment(at);
        size_t before = script->block_count;
        at = read_item(outliner, at, end);
        if (!assigns && script->block_count > before && script->blocks[before]->body.end == at &&
            source_is(at - 1, "}")) {
            script->blocks[before]->start = first;
            return at; /* it was the definition of a function or a class */
        }
    }
    record_statement(outliner, (Span){first, at}, blocks);
    return at < end && source_is_any(at, "; , =>") ? at + 1 : at;
}

static const SourceToken *read_statement(Outliner *outliner, const SourceToken *at,
                                         const SourceToken *end) {
    if (opens_with(at, '{')) {
        open_block(outliner, BLOCK_PLAIN, at, (Span){at, at}, at);
        return read_body(outliner, at, end);
    }
    if (source_is_any(at, "case default public protected private")) {
        const SourceToken *colon = source_is(at, "case") ? find_ahead(at, end, ":", ";") : at + 1;
        if (colon && colon < end && source_is(colon, ":")) {
            return colon + 1;
        }
    }
    const SourceToken *next = read_control(outliner, at, end);
    return next ? next : read_simple_statement(outliner, at, end);
}
