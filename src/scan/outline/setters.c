#include "scan/outline/setters.h"

#include "base/memory.h"

enum { LONGEST_ARGUMENT = 100 }; /* in tokens */
enum { FARTHEST_COPY = 8 };      /* in statements, from a local that holds what a getter gave */

typedef struct {
    const SourceToken *name;
    Span owner;
    Change change;
    char axis; /* that the argument stands for, or 0 if it is the only one */
} Setter;

static Span owner_of(const SourceToken *first, const SourceToken *name) {
    Span owner = {first, is_member(name) && name > first ? name - 1 : first};
    owner.end = owner.end == first + 1 && source_is_any(first, "this self") ? first : owner.end;
    return owner;
}

static bool is_same_owner(Span a, Span b) {
    return same_span(a, b) || (span_is_empty(a) && span_is_empty(b));
}

/* Whether the operand is a getter or a member for what the setter stores. */
static bool reads_back(const Setter *setter, Span operand) {
    const SourceToken *name = main_name(operand);
    const SourceToken *last = final_name(operand);
    if (!name || (setter->axis && is_axis(last) && (*last->start | 0x20) != setter->axis)) {
        return false;
    }
    bool is_position = has_word(setter->name, "position location") ||
                       source_is_any(setter->name, "set setTo") || setter->change == CHANGE_ADD;
    if (is_position && last != name &&
        is_same_owner(owner_of(operand.first, last), setter->owner)) {
        return true; /* sprite.setPosition(sprite.x, sprite.y) */
    }
    return is_same_owner(owner_of(operand.first, name), setter->owner) &&
           (setter->change == CHANGE_ADD ? has_word(name, "position location")
                                         : is_setter_of(setter->name, name));
}

/* What a nearby local was set to, as by `local vx, vy = body:getVelocity()`; or an empty span. */
static Span copied_into(const Script *script, const Statement *whole, const SourceToken *name) {
    size_t first = whole->block->function->first_statement;
    for (size_t i = script->statement_count;
         i-- > first && script->statement_count - i <= FARTHEST_COPY;) {
        const Statement *other = &script->statements[i];
        if (other->change && !other->is_setter && same_span(other->target, span_of(name))) {
            bool is_copy =
                other->declares && !span_is_empty(other->value) &&
                operand_from(other->value.first, other->value.end).end == other->value.end;
            return is_copy ? other->value : (Span){0};
        }
    }
    return (Span){0};
}

/* Empty if there is none. A lerp is found as a call, wherever its result goes. */
static Span find_state(const Script *script, const Statement *whole, const Setter *setter,
                       Span argument) {
    Span state = {0};
    if (argument.end - argument.first > LONGEST_ARGUMENT ||
        span_has_word(argument, "lerp* slerp interp* mix")) {
        argument.end = argument.first;
    }
    EACH_TOKEN(token, argument) {
        if (token->kind == SOURCE_NAME && !is_member(token) && span_is_empty(state)) {
            Span operand = operand_from(token, argument.end);
            bool is_state = reads_back(setter, operand) ||
                            reads_back(setter, copied_into(script, whole, token));
            state = is_state && !same_span(operand, argument) ? operand : state;
        }
    }
    return state;
}

void record_setter(Script *script, Statement whole) {
    Span span = whole.span;
    const SourceToken *opener = span.end - 1 + span.end[-1].partner;
    if (whole.holds_block || opener <= span.first || !opens_with(opener, '(') ||
        opener[-1].kind != SOURCE_NAME || operand_from(span.first, span.end).end != span.end) {
        return;
    }
    Setter setter = {opener - 1, owner_of(span.first, opener - 1), CHANGE_SET, 0};
    if (source_is_any(setter.name, "move translate Translate AddActorWorldOffset")) {
        setter.change = CHANGE_ADD;
    } else if (!has_word(setter.name, "set")) {
        return;
    }
    Parts arguments = split_list(span_inside(opener));
    /* With a key, as in SetFloat("Glow", GetFloat("Glow") * k), the getter must have that key. */
    const SourceToken *key = opener[1].kind == SOURCE_STRING ? opener + 1 : NULL;
    for (size_t i = key != NULL; i < arguments.count && i < 3; i++) {
        setter.axis = (char)(arguments.count > 1 && !key ? "xyz"[i] : 0);
        Span state = find_state(script, &whole, &setter, arguments.items[i]);
        if (!span_is_empty(state) && (!key || span_mentions(state, span_of(key)))) {
            APPEND(script->statements, script->statement_count) = (Statement){span,
                                                                              whole.block,
                                                                              setter.change,
                                                                              state,
                                                                              arguments.items[i],
                                                                              .is_shared = true,
                                                                              .is_setter = true};
        }
    }
}
