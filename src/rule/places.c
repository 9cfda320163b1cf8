#include "rule/places.h"

#include "base/memory.h"
#include "rule/functions.h"

#include <ctype.h>

const Syntax *bare_place(const Syntax *node) {
    while (node->kind == SYNTAX_GROUP ||
           (node->kind == SYNTAX_UNARY && source_is_any(node->token, "* & ref out new"))) {
        node = node->items[0];
    }
    return node;
}

const Syntax *without_casts(const Syntax *node) {
    node = bare_place(node);
    return node->kind == SYNTAX_CAST ? without_casts(node->items[0]) : node;
}

const char *place_name(const Syntax *node) {
    node = bare_place(node);
    char *name = allocate((size_t)(syntax_end(node) - syntax_start(node)) + 1, 1);
    char *end = name;
    for (const SourceToken *token = node->first; token <= node->last; token++) {
        memcpy(end, token->start, token->length);
        end += token->length;
    }
    return name;
}

static bool has_only_literals(const Syntax *call) {
    for (size_t i = 1; i < call->count; i++) {
        if (call->items[i]->kind != SYNTAX_OPAQUE && call->items[i]->kind != SYNTAX_NUMBER) {
            return false;
        }
    }
    return true;
}

bool is_place(const Syntax *node) {
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    node = bare_place(node);
    if (node->kind != SYNTAX_MEMBER && node->kind != SYNTAX_INDEX) {
        return node->kind == SYNTAX_NAME;
    }
    const Syntax *owner = bare_place(node->items[0]);
    return owner->kind == SYNTAX_CALL ? has_only_literals(owner) && !find_function(owner, operands)
                                      : is_place(owner);
}

bool is_getter(const Syntax *call) {
    const SourceToken *token = last_name(call);
    const char *name = token ? source_text(token, token) : "";
    size_t verb = starts_with(lower_case(name), "get")  ? 3
                  : starts_with(lower_case(name), "is") ? 2
                                                        : 0;
    return verb > 0 && (name[verb] == '_' || isupper((unsigned char)name[verb])) &&
           has_only_literals(call);
}

const Syntax *changed_owner(const Syntax *call, bool changes) {
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    const Function *function = call->kind == SYNTAX_CALL ? find_function(call, operands) : NULL;
    if (function && result_argument(call) && is_place(result_argument(call))) {
        return result_argument(call);
    }
    if (!function || function->arity != call->count ||
        (function->arity == 1 && source_is_any(last_name(call), "clone copy"))) {
        return NULL;
    }
    changes = changes || function->traits & FUNCTION_MUTATES;
    return !is_place(operands[0]) ? changed_owner(operands[0], changes)
           : changes              ? operands[0]
                                  : NULL;
}

/* Its letters and digits, in lower case. */
static const char *letters_of(const char *text) {
    char *letters = allocate(strlen(text) + 1, 1);
    for (char *end = letters; *text; text++) {
        if (isalnum((unsigned char)*text)) {
            *end++ = (char)tolower((unsigned char)*text);
        }
    }
    return letters;
}

static const Syntax *find_property(const Syntax *node, const char *owner, const char *property) {
    if (is_place(node) || (node->kind == SYNTAX_CALL && node->count == 1 && is_getter(node))) {
        const char *name = letters_of(place_name(node));
        if (strcmp(name, format("%s%s", owner, property)) == 0 ||
            strcmp(name, format("%sget%s", owner, property)) == 0) {
            return bare_place(node);
        }
    }
    const Syntax *found = NULL;
    for (size_t i = 0; i < node->count && !found; i++) {
        found = find_property(node->items[i], owner, property);
    }
    return found;
}

const Syntax *place_set_by(const Syntax *call) {
    const SourceToken *token = call->kind == SYNTAX_CALL ? last_name(call) : NULL;
    const char *name = token ? letters_of(source_text(token, token)) : "";
    if (call->count != 2 || !starts_with(name, "set") || !name[strlen("set")]) {
        return NULL;
    }
    const Syntax *callee = call->items[0];
    const char *owner = callee->kind == SYNTAX_MEMBER ? place_name(callee->items[0]) : "";
    return find_property(call->items[1], letters_of(owner), name + strlen("set"));
}

bool is_component(const char *name, const char *whole) {
    size_t length = strlen(whole);
    return strncmp(name, whole, length) == 0 && name[length] == '.' && name[length + 1] &&
           strchr("xyzXYZ", name[length + 1]) && !name[length + 2];
}
