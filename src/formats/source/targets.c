#include "formats/source/targets.h"

#include "base/quantity.h"
#include "base/text.h"

enum { LONGEST_CONSTRUCTOR = 200 }; /* letters */

const SourceToken *token_before(const SourceTokens *tokens, const SourceToken *token) {
    static const SourceToken none = {.start = "", .kind = SOURCE_END};
    return token > tokens->items && token != &none ? token - 1 : &none;
}

size_t token_indent(const SourceTokens *tokens, const SourceToken *token) {
    const char *start = token->start;
    while (start > tokens->text && is_blank(start[-1])) {
        start--;
    }
    return (size_t)(token->start - start);
}

bool is_c_family(const SourceTokens *tokens) {
    SourceLanguageId id = tokens->language->id;
    return id == SOURCE_C || id == SOURCE_CPP || id == SOURCE_CSHARP;
}

bool is_javascript(const SourceTokens *tokens) {
    return tokens->language->id == SOURCE_JAVASCRIPT || tokens->language->id == SOURCE_TYPESCRIPT;
}

bool is_declarer(const SourceToken *token) {
    return token->kind == SOURCE_NAME && source_is_any(token, "var const let local static mut");
}

bool is_assigner(const SourceToken *token) {
    return token->kind == SOURCE_SIGN && token->start[token->length - 1] == '=' &&
           !source_is_any(token, "== != <= >= === !== ~=");
}

static bool is_member_sign(const SourceToken *token) {
    return token->kind == SOURCE_SIGN && source_is_any(token, ". -> :: ?.");
}

TokenRange path_before(const SourceTokens *tokens, const SourceToken *end) {
    const SourceToken *first = end;
    for (int i = 0; i < LONGEST_PATH; i++) {
        const SourceToken *last = token_before(tokens, first);
        if (last->partner < 0 && (*last->start == ']' || (*last->start == ')' && first < end))) {
            first = last + last->partner;
            if (first->starts_line) {
                break;
            }
        } else if (last->kind != SOURCE_NAME || is_declarer(last)) {
            break;
        } else if (is_member_sign(token_before(tokens, last))) {
            first = last - 1;
        } else {
            return (TokenRange){last, end};
        }
    }
    return (TokenRange){first, end};
}

TokenRange path_from(const SourceToken *first) {
    const SourceToken *end = first + (first->kind == SOURCE_NAME);
    for (int i = 0; i < LONGEST_PATH; i++) {
        if (is_member_sign(end) && end[1].kind == SOURCE_NAME) {
            end += 2;
        } else if (*end->start == '[' && end->partner > 0) {
            end += end->partner + 1;
        }
    }
    return (TokenRange){first, end};
}

/* The name before the colon of `name: Type =`, or null. */
static const SourceToken *annotated_name(const SourceTokens *tokens, const SourceToken *assigner) {
    const SourceToken *at = token_before(tokens, assigner);
    for (int i = 0; i < LONGEST_PATH && !source_is(at, ":"); i++) {
        at += at->partner < 0 ? at->partner : 0;
        if (at->starts_line ||
            (at->kind != SOURCE_NAME && !source_is_any(at, ". :: < > , | & ? [ ( {"))) {
            return NULL;
        }
        at = token_before(tokens, at);
    }
    at = token_before(tokens, at);
    at = source_is_any(at, "? !") ? token_before(tokens, at) : at;
    return at->kind == SOURCE_NAME ? at : NULL;
}

/* Whether a type ends here, as float, List<T>, float? and char * do. */
static bool ends_type(const SourceTokens *tokens, const SourceToken *last) {
    last = source_is_any(last, "* & ?") ? token_before(tokens, last) : last;
    return last->kind == SOURCE_NAME ? !source_is_any(last, "else return do case")
                                     : source_is_any(last, "> >> ]");
}

TokenRange declared_name(const SourceTokens *tokens, const SourceToken *assigner, bool in_class) {
    const SourceToken *name = is_c_family(tokens) ? NULL : annotated_name(tokens, assigner);
    if (name && (in_class || is_declarer(token_before(tokens, name)))) {
        return (TokenRange){name, name + 1};
    }
    name = token_before(tokens, assigner);
    bool is_lua = tokens->language->id == SOURCE_LUA;
    if (is_lua && source_is(name, ">")) { /* local x <const> */
        name = token_before(tokens, token_before(tokens, token_before(tokens, name)));
    }
    /* Past the size of an array, or the accessors of a property. */
    for (int i = 0; i < LONGEST_PATH && is_c_family(tokens) && name->partner < 0; i++) {
        name = token_before(tokens, name + name->partner);
    }
    const SourceToken *before = token_before(tokens, name);
    bool is_declared = is_declarer(before) || (in_class && !is_member_sign(before)) ||
                       (is_c_family(tokens) && ends_type(tokens, before)) ||
                       (!is_lua && source_is(before, ","));
    return (TokenRange){name, name + (name->kind == SOURCE_NAME && is_declared)};
}

static bool is_operator_word(const SourceToken *token) {
    return source_is_any(token, "and or not new as satisfies in is instanceof typeof await");
}

/* Where no semicolon is needed, a value ends before a word that cannot carry it on. */
static bool starts_statement(const SourceTokens *tokens, const SourceToken *token) {
    if (tokens->language->id == SOURCE_GDSCRIPT) {
        return token->starts_line || source_is_any(token, ": setget");
    }
    const SourceToken *last = token - 1;
    bool after_operand = last->kind == SOURCE_SIGN ? last->partner < 0 : !is_operator_word(last);
    bool is_word = token->kind == SOURCE_SIGN
                       ? source_is(token, "@")
                       : !is_operator_word(token) || source_is_any(token, "new await");
    return !is_c_family(tokens) && after_operand && is_word;
}

TokenRange value_from(const SourceTokens *tokens, const SourceToken *first) {
    const SourceToken *end = first;
    while (end->kind != SOURCE_END && end->partner >= 0 && !source_is_any(end, "; ,") &&
           !is_assigner(end) && (end == first || !starts_statement(tokens, end))) {
        if (source_is_any(end, "function func =>")) {
            return (TokenRange){first, end + 1};
        }
        end += end->partner + 1;
    }
    return (TokenRange){first, end};
}

const SourceToken *table_opener(const SourceTokens *tokens, TokenRange value, bool *is_vector) {
    const SourceToken *at = value.first;
    bool is_new = source_is(at, "new");
    *is_vector = false;
    if (is_c_family(tokens) && *at->start == '(' && at->partner > 0) { /* (Type){...} */
        at += at->partner + 1;
    }
    const SourceToken *name = at + is_new;
    at = name->kind == SOURCE_NAME || is_new ? path_from(name).end : name;
    if (at >= value.end || at->partner <= 0) {
        return NULL;
    }
    const SourceToken *after = at + at->partner + 1;
    if (*at->start == '(' && is_new && *after->start == '{' && after->partner > 0) {
        at = after;
        after = at + at->partner + 1;
    }
    if (after != value.end && !source_is_any(after, "as satisfies")) {
        return NULL;
    }
    if (*at->start != '(') {
        return at == name || tokens->language->id != SOURCE_LUA ? at : NULL;
    }
    if (at > name && source_is(at - 1, "freeze")) {
        return at[1].partner == at->partner - 2 && *at[1].start != '(' && at[1].partner > 0 ? at + 1
                                                                                            : NULL;
    }
    const char *close = after[-1].start;
    *is_vector =
        close - name->start < LONGEST_CONSTRUCTOR && names_a_vector(name->start, at->start, close);
    return *is_vector || (is_new && at == name) ? at : NULL;
}
