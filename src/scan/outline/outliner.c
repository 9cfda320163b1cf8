#include "scan/outline/outliner.h"

#include "base/memory.h"
#include "rule/functions.h"
#include "scan/outline/setters.h"

bool descend(Outliner *outliner) {
    outliner->is_too_deep = outliner->is_too_deep || outliner->depth >= MAX_NESTING;
    outliner->depth += !outliner->is_too_deep;
    return !outliner->is_too_deep;
}

void ascend(Outliner *outliner) {
    outliner->depth--;
}

Block *open_block(Outliner *outliner, BlockKind kind, const SourceToken *start, Span head,
                  const SourceToken *body) {
    Script *script = outliner->script;
    Block *block = allocate(1, sizeof *block);
    *block = (Block){.kind = kind,
                     .script = script,
                     .parent = outliner->block,
                     .start = start,
                     .head = head,
                     .body = {body, body},
                     .first_statement = script->statement_count,
                     .first_call = script->call_count};
    block->function =
        kind == BLOCK_FILE || kind == BLOCK_FUNCTION ? block : block->parent->function;
    APPEND(script->blocks, script->block_count) = block;
    return outliner->block = block;
}

void close_block(Outliner *outliner, const SourceToken *end) {
    Block *block = outliner->block;
    block->body.end = end;
    block->end_statement = outliner->script->statement_count;
    block->end_call = outliner->script->call_count;
    outliner->block = block->parent;
}

/* The Ship of Ship::update, Ship:update and Ship.prototype.update. */
static const SourceToken *qualifier_of(const SourceToken *name) {
    const SourceToken *before = is_member(name) ? name - 2 : NULL;
    if (before && source_is(before, "prototype")) {
        return qualifier_of(before);
    }
    return before && before->kind == SOURCE_NAME && !source_is_any(before, "this self") ? before
                                                                                        : NULL;
}

Block *open_function(Outliner *outliner, const SourceToken *start, const SourceToken *name,
                     Span parameters, const SourceToken *body) {
    const SourceToken *before = start - 1;
    before -= source_is_any(before, "async move");
    if (!name && source_is_any(before, "= : :=") && before[-1].kind == SOURCE_NAME) {
        name = before - 1;
    }
    Block *function = open_block(outliner, BLOCK_FUNCTION, start, parameters, body);
    function->name = name;
    function->passed_to = source_is_any(before, "( ,") ? outliner->callee : NULL;
    function->owner = name ? qualifier_of(name) : NULL;
    for (const Block *outer = function->parent; outer && !function->owner; outer = outer->parent) {
        function->owner = outer->name;
    }
    return function;
}

/* Also through a pointer, as in (ship->update)(ship). */
static const SourceToken *called_name(const SourceToken *opener) {
    const SourceToken *name = opener - (opener[-1].partner < 0 && *opener[-1].start == ')' ? 2 : 1);
    bool is_call = *opener->start == '(' && name->kind == SOURCE_NAME && ends_operand(name) &&
                   (name == opener - 1 || !ends_operand(opener - 2 + opener[-1].partner));
    return is_call ? name : NULL;
}

const SourceToken *read_bracket(Outliner *outliner, const SourceToken *opener,
                                const SourceToken *end, void (*read)(Outliner *, Span)) {
    Span inside = span_inside(opener);
    if (inside.end >= end || !descend(outliner)) {
        return opener + 1;
    }
    const SourceToken *outer = outliner->callee;
    outliner->callee = called_name(opener);
    if (outliner->callee) {
        APPEND(outliner->script->calls, outliner->script->call_count) =
            (CallSite){outliner->callee, inside, outliner->block};
    }
    read(outliner, inside);
    outliner->callee = outer;
    ascend(outliner);
    return inside.end + 1;
}

static Change change_by(const SourceToken *sign) {
    return source_is_any(sign, "= :=") ? CHANGE_SET
           : source_is(sign, "+=")     ? CHANGE_ADD
           : source_is(sign, "-=")     ? CHANGE_SUBTRACT
           : source_is(sign, "*=")     ? CHANGE_MULTIPLY
           : source_is(sign, "/=")     ? CHANGE_DIVIDE
                                       : CHANGE_OTHER;
}

/* The methods with which JavaScript's vectors change themselves. */
static Change change_by_method(const SourceToken *name) {
    return source_is_any(name, "set copy setTo setScalar copyFrom subVectors addVectors")
               ? CHANGE_SET
           : source_is_any(name, "add addInPlace")               ? CHANGE_ADD
           : source_is_any(name, "sub subtract subtractInPlace") ? CHANGE_SUBTRACT
           : source_is_any(name, "multiplyScalar scale scaleInPlace mulScalar mult")
               ? CHANGE_MULTIPLY
           : source_is_any(name, "divideScalar divScalar")      ? CHANGE_DIVIDE
           : source_is_any(name, "addScaledVector scaleAndAdd") ? CHANGE_ADD_PRODUCT
                                                                : CHANGE_OTHER;
}

static void add(Outliner *outliner, Statement statement) {
    APPEND(outliner->script->statements, outliner->script->statement_count) = statement;
}

/* gl-matrix's vec3.scale(v, v, k) is v.scale(k). Any other first argument is set afresh. */
static Statement with_result_first(Statement statement, const SourceToken *opener) {
    Span inside = span_inside(opener);
    Parts arguments = split_list(inside);
    const Span *items = arguments.items;
    statement.target = items[0];
    if (arguments.count == 3 && source_is(opener - 1, "add") && same_span(items[0], items[2])) {
        statement.change = CHANGE_ADD;
        statement.value = items[1];
    } else if (arguments.count > 1 && same_span(items[0], items[1])) {
        statement.change = arguments.count > 2 ? change_by_method(opener - 1) : CHANGE_OTHER;
        statement.value =
            statement.change == CHANGE_OTHER ? statement.span : (Span){items[2].first, inside.end};
    } else {
        statement.change = CHANGE_SET;
        statement.value =
            arguments.count > 1 ? (Span){items[1].first, inside.end} : span_of(opener - 1);
    }
    return statement;
}

/* Each call of v.add(a).multiplyScalar(k) is a statement of its own. */
static bool record_methods(Outliner *outliner, Statement statement) {
    Span span = statement.span;
    const SourceToken *opener = span_find(span, "(");
    if (!opener || opener - span.first < 3 || !is_accessor(opener - 2) ||
        operand_from(span.first, span.end).end != span.end) {
        return false;
    }
    statement.target = (Span){span.first, opener - 2};
    statement.is_method = true;
    statement.is_shared = step_over(opener) < span.end;
    if (takes_result_first(opener - 3) && opener->partner > 1 &&
        script_is(outliner->script, SOURCE_JAVASCRIPT)) {
        add(outliner, with_result_first(statement, opener));
        return true;
    }
    for (; opener < span.end && opens_with(opener, '('); opener = step_over(opener) + 2) {
        statement.change = script_is(outliner->script, SOURCE_JAVASCRIPT)
                               ? change_by_method(opener - 1)
                               : CHANGE_OTHER;
        statement.value = statement.change == CHANGE_OTHER ? span : span_inside(opener);
        add(outliner, statement);
        if (statement.change == CHANGE_OTHER || step_over(opener) + 2 >= span.end) {
            break;
        }
    }
    return true;
}

/* Narrows the target of a declaration to what it declares. */
static bool find_declared(const Script *script, Span *target) {
    bool has_types = script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP);
    const SourceToken *keyword =
        has_types ? NULL : span_find(*target, "var let const local static");
    if (keyword) {
        Span names = {keyword + 1 + source_is_any(keyword + 1, "mut var"), target->end};
        const SourceToken *colon = span_find(names, ":");
        *target = (Span){names.first, colon ? colon : names.end};
        return true;
    }
    const SourceToken *name = has_types ? final_name(*target) : NULL;
    if (!name || name == target->first || is_member(name) ||
        (target->first->kind != SOURCE_NAME && *target->first->start != '[') ||
        source_is_any(target->first, "return yield await throw delete goto using new") ||
        (name[-1].kind != SOURCE_NAME && !source_is_any(name - 1, "* & && > >> ] ?"))) {
        return false;
    }
    *target = span_of(name);
    return true;
}

/* In v = Vector2(v.x * 0.9, v.y), the first argument is an assignment to v.x. */
static void record_components(Outliner *outliner, Statement whole) {
    const SourceToken *opener = whole.value.end - 1 + whole.value.end[-1].partner;
    if (whole.change != CHANGE_SET || whole.declares || whole.is_shared ||
        opener <= whole.value.first || !opens_with(opener, '(') || opener > whole.value.first + 2 ||
        !has_word(opener - 1, "vec*")) {
        return;
    }
    Parts components = split_list(span_inside(opener));
    ptrdiff_t length = whole.target.end - whole.target.first;
    for (size_t i = 0; i < components.count && i < 3; i++) {
        Span value = components.items[i];
        Statement part = whole;
        part.is_shared = true;
        part.value = value;
        part.target = (Span){0};
        bool has_call = false;
        EACH_TOKEN(token, value) {
            has_call = has_call || (token->kind == SOURCE_NAME && opens_with(token + 1, '('));
            if (value.end - token >= length + 2 && !is_member(token) &&
                span_starts_with((Span){token, value.end}, whole.target) &&
                token[length + 1].length == 1 && (*token[length + 1].start | 0x20) == "xyz"[i]) {
                part.target = (Span){token, token + length + 2};
            }
        }
        if (!has_call && !span_is_empty(part.target) && !same_span(part.target, value)) {
            add(outliner, part);
        }
    }
}

/* As the b of `float a = 1, b = 2`. */
static bool continues_declaration(const Script *script, Span span) {
    return source_is(span.first - 1, ",") && script->statement_count > 0 &&
           script->statements[script->statement_count - 1].declares;
}

/* Records the v *= k of x += v *= k, or of x += (v *= k) * dt. Returns whether there is one. */
static bool record_nested(Outliner *outliner, Statement outer) {
    EACH_TOKEN(token, outer.value) {
        if (!is_assignment(token) || token == outer.value.first) {
            continue;
        }
        Span target = operand_up_to(token - 1 + (token[-1].partner < 0 ? token[-1].partner : 0));
        const SourceToken *opener = target.first - 1;
        bool is_grouped = target.first > outer.value.first && opens_with(opener, '(') &&
                          !ends_operand(opener - 1);
        if (target.first != outer.value.first && !is_grouped) {
            return false;
        }
        Statement inner = outer;
        inner.change = change_by(token);
        inner.target = (Span){target.first, token};
        inner.value = (Span){token + 1, is_grouped ? span_inside(opener).end : outer.value.end};
        inner.is_nested = true;
        add(outliner, inner);
        return true;
    }
    return false;
}

void record_statement(Outliner *outliner, Span span, size_t blocks_before) {
    const Script *script = outliner->script;
    Statement statement = {.span = span,
                           .block = outliner->block,
                           .target = span,
                           .value = span,
                           .holds_block = script->block_count > blocks_before};
    EACH_OUTER_TOKEN(token, span) {
        if (is_assignment(token)) {
            statement.change = change_by(token);
            statement.target.end = token;
            statement.value.first = token + 1;
            break;
        }
    }
    if (!statement.change && span.end - span.first > 1 && source_is_any(span.end - 1, "++ --")) {
        statement.change = CHANGE_OTHER;
        statement.target.end--;
    }
    if (!statement.change && !span_is_empty(span)) {
        record_setter(outliner->script, statement);
    }
    if (span_is_empty(statement.target) ||
        (!statement.change && record_methods(outliner, statement))) {
        return;
    }
    statement.declares =
        find_declared(script, &statement.target) || continues_declaration(script, span);
    if (!statement.change && statement.declares && statement.target.end->partner > 0 &&
        step_over(statement.target.end) == span.end && *statement.target.end->start != '[') {
        /* C++'s float x{1} and float x(1). */
        statement.change = CHANGE_SET;
        statement.value = span_inside(statement.target.end);
    }
    if (!statement.change && !statement.declares) {
        statement.target.end = span.first;
        add(outliner, statement);
        return;
    }
    Parts targets = split_list(statement.target);
    Parts values = split_list(statement.value);
    statement.is_shared = targets.count > 1;
    statement.is_nested = !statement.is_shared && !statement.declares && !statement.holds_block &&
                          record_nested(outliner, statement);
    for (size_t i = 0; i < targets.count; i++) {
        statement.target = span_bare(targets.items[i]);
        statement.value = values.count == targets.count ? values.items[i] : statement.value;
        add(outliner, statement);
        record_components(outliner, statement);
    }
}
