#include "scan/span.h"

#include "base/text.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_WORD = 32 };
enum { LONGEST_OPERAND = 64 }; /* in members, indices and calls, when read backwards */

bool same_token(const SourceToken *a, const SourceToken *b) {
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

bool span_starts_with(Span span, Span start) {
    if (span_is_empty(start) || span.end - span.first < start.end - start.first) {
        return false;
    }
    EACH_TOKEN(token, start) {
        if (!same_token(token, span.first++)) {
            return false;
        }
    }
    return true;
}

bool same_span(Span a, Span b) {
    return a.end - a.first == b.end - b.first && span_starts_with(a, b);
}

const char *span_text(Span span) {
    return span_is_empty(span) ? "" : source_text(span.first, span.end - 1);
}

const SourceToken *span_find(Span span, const char *tokens) {
    EACH_OUTER_TOKEN(token, span) {
        if (source_is_any(token, tokens)) {
            return token;
        }
    }
    return NULL;
}

bool span_mentions(Span span, Span operand) {
    EACH_TOKEN(token, span) {
        if (span_starts_with((Span){token, span.end}, operand) && !is_member(token)) {
            return true;
        }
    }
    return false;
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

/* Moves `at` to the start of the name's next word, and returns its length, or 0. */
static size_t next_word(const SourceToken *name, const char **at) {
    const char *end = name->start + name->length;
    while (*at < end && !is_upper(**at) && !is_lower(**at)) {
        ++*at;
    }
    const char *c = *at;
    while (c < end && is_upper(*c) && (c == *at || !is_lower(c[1]))) {
        c++;
    }
    while (c < end && is_lower(*c)) {
        c++;
    }
    return (size_t)(c - *at);
}

static bool is_listed(const char *word, size_t length, const char *words) {
    for (const char *at = words; (at = strchr(at, *word | 0x20)); at++) {
        size_t same = 1;
        while (same < length && at[same] == (word[same] | 0x20)) {
            same++;
        }
        if ((at == words || at[-1] == ' ') &&
            (at[same] == '*' || (same == length && at[same] <= ' '))) {
            return true;
        }
    }
    return false;
}

bool has_word(const SourceToken *name, const char *words) {
    const char *at = name->start;
    for (size_t length = 0; (length = next_word(name, &at)) > 0; at += length) {
        if (is_listed(at, length, words)) {
            return true;
        }
    }
    return false;
}

bool span_has_word(Span span, const char *words) {
    EACH_TOKEN(token, span) {
        if ((token->kind == SOURCE_NAME || token->kind == SOURCE_STRING) &&
            has_word(token, words)) {
            return true;
        }
    }
    return false;
}

bool has_words_of(const SourceToken *name, const SourceToken *part, const char *ignored) {
    const char *at = part->start;
    for (size_t length = 0; (length = next_word(part, &at)) > 0; at += length) {
        char word[LONGEST_WORD + 1] = "";
        for (size_t i = 0; i < length && i < LONGEST_WORD; i++) {
            word[i] = (char)(at[i] | 0x20);
        }
        if (!is_listed(at, length, ignored) && !has_word(name, word)) {
            return false;
        }
    }
    return true;
}

bool is_setter_of(const SourceToken *setter, const SourceToken *property) {
    bool is_joint = has_word(setter, "and") && has_word(property, "position location rotation");
    return has_words_of(setter, property, SPELLING_WORDS) &&
           (is_joint || has_words_of(property, setter, SPELLING_WORDS " x y z"));
}

bool name_ends_with(const SourceToken *name, const SourceToken *end) {
    size_t i = name->length;
    for (size_t j = end->length; j > 0; j--) {
        while (i > 0 && name->start[i - 1] == '_') {
            i--;
        }
        if (end->start[j - 1] != '_' &&
            (i-- == 0 || strncasecmp(name->start + i, end->start + j - 1, 1) != 0)) {
            return false;
        }
    }
    return end->length > 0;
}

bool is_accessor(const SourceToken *token) {
    if (token->kind != SOURCE_SIGN) {
        return false;
    }
    /* Lua's a:b(), which touches both its neighbours. */
    if (source_is(token, ":")) {
        return token->offset > 0 && !isspace((unsigned char)token->start[-1]) &&
               token[1].kind == SOURCE_NAME && token[1].offset == token->offset + 1 &&
               opens_with(token + 2, '(');
    }
    /* Not the end of Lua's ::label::, which has no name right after it. */
    return source_is_any(token, ". -> ?.") || (source_is(token, "::") && !token[1].starts_line);
}

bool is_member(const SourceToken *name) {
    return is_accessor(name - 1);
}

bool is_assignment(const SourceToken *token) {
    return token->kind == SOURCE_SIGN && token->start[token->length - 1] == '=' &&
           !source_is_any(token, "== != <= >= ~= === !== ..=");
}

bool ends_operand(const SourceToken *token) {
    if (token->kind == SOURCE_NAME) {
        return !source_is_any(token, "return and or not if else in new await yield typeof mut");
    }
    return token->kind == SOURCE_NUMBER || token->kind == SOURCE_STRING || token->partner < 0;
}

Span operand_from(const SourceToken *first, const SourceToken *end) {
    const SourceToken *at = step_over(first);
    while (at < end) {
        if (is_accessor(at) && at + 1 < end && at[1].kind != SOURCE_SIGN) {
            at += 2;
        } else if (opens_with(at, '(') || opens_with(at, '[')) {
            at = step_over(at);
        } else {
            break;
        }
    }
    return (Span){first, at < end ? at : end};
}

Span variable_from(const SourceToken *first, const SourceToken *end) {
    Span operand = operand_from(first, end);
    const SourceToken *opener = span_find(operand, "(");
    if (opener && is_member(opener - 1) && !has_word(opener - 1, "get")) {
        operand.end = opener - 2;
    }
    return operand;
}

Span operand_up_to(const SourceToken *name) {
    const SourceToken *first = name;
    for (int i = 0; i < LONGEST_OPERAND; i++) {
        const SourceToken *before = first - (is_member(first) ? 2 : 1);
        if ((first->partner <= 0 && !is_member(first)) || !ends_operand(before) ||
            *before->start == '}') {
            break;
        }
        first = before + (before->partner < 0 ? before->partner : 0);
    }
    return (Span){first, name + 1};
}

bool is_axis(const SourceToken *name) {
    return name->length == 1 && strchr("xyzwrgba0", *name->start | 0x20);
}

const SourceToken *final_name(Span span) {
    const SourceToken *last = NULL;
    EACH_OUTER_TOKEN(token, span) {
        last = token->kind == SOURCE_NAME ? token : last;
    }
    return last;
}

const SourceToken *main_name(Span operand) {
    const SourceToken *last = final_name(operand);
    const SourceToken *before =
        last && is_axis(last) ? final_name((Span){operand.first, last}) : NULL;
    return before ? before : last;
}

Span span_bare(Span span) {
    while (span.end - span.first > 1) {
        const SourceToken *first = span.first;
        bool is_bracketed = opens_with(first, '(');
        if (is_bracketed && step_over(first) == span.end) {
            span = span_inside(first);
        } else if (is_bracketed && first->partner == 2 && first[1].kind == SOURCE_NAME &&
                   (first[3].kind != SOURCE_SIGN || first[3].partner > 0) &&
                   span_holds(span, first + 3) &&
                   operand_from(first + 3, span.end).end == span.end) {
            span.first += 3;
        } else if (source_is_any(first, "* & + ref mut") &&
                   operand_from(first + 1, span.end).end == span.end) {
            span.first++;
        } else if (source_is(span.end - 2, "as") &&
                   operand_from(first, span.end).end == span.end - 2) {
            span.end -= 2;
        } else {
            break;
        }
    }
    return span;
}

static Parts split_at(Span span, char plain, char inverse) {
    Parts parts = {.items = {span}, .count = !span_is_empty(span)};
    EACH_OUTER_TOKEN(token, span) {
        bool is_sign = token->length == 1 && (*token->start == plain || *token->start == inverse);
        if (is_sign && token > span.first && (plain == ',' || ends_operand(token - 1)) &&
            parts.count < MAX_PARTS) {
            parts.items[parts.count - 1].end = token;
            parts.is_inverse[parts.count] = *token->start != plain;
            parts.items[parts.count] = (Span){token + 1, span.end};
            parts.count += token + 1 < span.end;
        }
    }
    return parts;
}

Parts split_list(Span span) {
    return split_at(span, ',', ',');
}

static bool has_looser_operator(Span span) {
    return span_find(span, "? ?? && || == != ~= === !== <= >= < > and or if , =>");
}

Parts split_sum(Span span) {
    if (has_looser_operator(span)) {
        return (Parts){.items = {span}, .count = 1};
    }
    Parts terms = split_at(span, '+', '-');
    if (span.end - span.first > 1 && source_is(span.first, "-")) {
        terms.items[0].first++;
        terms.is_inverse[0] = true;
    }
    return terms;
}

Parts split_product(Span span) {
    return has_looser_operator(span) ? (Parts){.items = {span}, .count = 1}
                                     : split_at(span, '*', '/');
}
