/* Runs of tokens, and the little grammar that all eight languages share: lists, sums, products,
 * and operands such as a.b[i].c(d). */
#pragma once

#include "formats/source/tokens.h"

typedef struct {
    const SourceToken *first, *end; /* `end` is just past it */
} Span;

static inline bool span_is_empty(Span span) {
    return span.first >= span.end;
}

static inline bool span_holds(Span span, const SourceToken *token) {
    return token >= span.first && token < span.end;
}

static inline Span span_of(const SourceToken *token) {
    return (Span){token, token + 1};
}

/* The next token at the same depth of brackets. */
static inline const SourceToken *step_over(const SourceToken *token) {
    return token + 1 + (token->partner > 0 ? token->partner : 0);
}

/* What is between an opening bracket and its partner. */
static inline Span span_inside(const SourceToken *opener) {
    return (Span){opener + 1, opener + (opener->partner > 0 ? opener->partner : 1)};
}

static inline bool opens_with(const SourceToken *token, char bracket) {
    return token->partner > 0 && *token->start == bracket;
}

#define EACH_TOKEN(token, span)                                                                    \
    for (const SourceToken *(token) = (span).first; (token) < (span).end; (token)++)
#define EACH_OUTER_TOKEN(token, span)                                                              \
    for (const SourceToken *(token) = (span).first; (token) < (span).end;                          \
         (token) = step_over(token))

bool same_token(const SourceToken *a, const SourceToken *b);
bool same_span(Span a, Span b);
bool span_starts_with(Span span, Span start);
const char *span_text(Span span);

/* The first of some tokens, which are separated by spaces, outside any brackets; or null. */
const SourceToken *span_find(Span span, const char *tokens);

/* Whether `operand` occurs in the span, at any depth, other than as a member of something else. */
bool span_mentions(Span span, Span operand);

/* A name is made of words: moveSpeed, move_speed and MOVE_SPEED each have "move" and "speed". The
 * wanted words are in lower case, and one that ends in * stands for any that starts with it. */
bool has_word(const SourceToken *name, const char *words);
bool span_has_word(Span span, const char *words);

/* Whether every word of `part` is in the name, apart from some that are ignored. */
bool has_words_of(const SourceToken *name, const SourceToken *part, const char *ignored);

/* A property may be read in one form and written in another. */
#define SPELLING_WORDS                                                                             \
    "get set local global world relative component rotation euler angles degrees quaternion"

/* As setVelocityX is of velocity, and SetWorldLocation of GetComponentLocation. */
bool is_setter_of(const SourceToken *setter, const SourceToken *property);

/* Whether the name ends with the other, whatever their case and underscores. */
bool name_ends_with(const SourceToken *name, const SourceToken *end);

/* A dot, an arrow, or any other sign that comes before a member's name. */
bool is_accessor(const SourceToken *token);
bool is_member(const SourceToken *name);
bool is_assignment(const SourceToken *token);
bool ends_operand(const SourceToken *token);

/* The operand that starts at a name, number or bracket, with its members, indices and calls. */
Span operand_from(const SourceToken *first, const SourceToken *end);

/* Likewise, but without a method that is called on it: the v of v.rotated(angle). */
Span variable_from(const SourceToken *first, const SourceToken *end);

/* The operand that ends with this name. */
Span operand_up_to(const SourceToken *name);

/* The last name outside brackets that is not an axis such as x; failing that any name, or null. */
const SourceToken *main_name(Span operand);
const SourceToken *final_name(Span span);
bool is_axis(const SourceToken *name);

/* Without brackets around it, casts, or signs that take or follow an address. */
Span span_bare(Span span);

enum { MAX_PARTS = 12 };

/* If there would be more than MAX_PARTS, the last holds the rest. */
typedef struct {
    Span items[MAX_PARTS];
    bool is_inverse[MAX_PARTS]; /* subtracted, or divided by */
    size_t count;
} Parts;

Parts split_list(Span span);

/* These leave whole whatever has a looser operator, such as a comparison or a choice. */
Parts split_sum(Span span);
Parts split_product(Span span);
