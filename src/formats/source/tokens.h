/* Cuts a game's source into tokens. It takes any text, never fails, and runs in linear time. */
#pragma once

#include "formats/source/language.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    SOURCE_END,
    SOURCE_NAME,   /* keywords too */
    SOURCE_NUMBER, /* with its suffix, and without a sign */
    SOURCE_STRING, /* with its quotes; also a character, a template or a regular expression */
    SOURCE_SIGN,   /* an operator, a bracket, a lifetime, or any other character */
    SOURCE_COMMENT,
    SOURCE_DIRECTIVE, /* a whole line of the preprocessor, with the lines that continue it */
} SourceTokenKind;

typedef struct {
    const char *start;       /* in the text, so it has no terminator of its own */
    uint32_t offset, length; /* in bytes */
    uint32_t line;           /* where it starts, from 1 */
    int32_t partner; /* for a bracket, token + partner is the other of its pair; otherwise 0 */
    SourceTokenKind kind;
    bool starts_line; /* no code is before it on its line, and no backslash joins it to the last */
} SourceToken;

typedef struct {
    const char *text;
    const SourceLanguage *language;
    const SourceToken *items; /* the code, with a SOURCE_END that starts a line on each side */
    size_t count;
    const SourceToken *asides; /* comments and directives; what `#if 0` hides is one comment */
    size_t aside_count;
    const char *unclosed; /* the start of the first string or comment that never ends, or null */
} SourceTokens;

/* The text is under 2 GiB, in UTF-8 or any encoding that keeps ASCII, with any line ends. */
SourceTokens source_tokens(const char *text, const SourceLanguage *language);

static inline bool source_is(const SourceToken *token, const char *text) {
    return *token->start == *text && token->length == strlen(text) &&
           memcmp(token->start, text, token->length) == 0;
}

/* Whether it is one of some words, which are separated by single spaces. */
bool source_is_any(const SourceToken *token, const char *words);

/* Whether an aside is a #define. */
bool source_is_define(const SourceToken *aside);

/* A copy of the text from the start of `first` to the end of `last`. */
const char *source_text(const SourceToken *first, const SourceToken *last);

/* The value of a number such as 5f, .5, 1_000, 0.5_f32 or 0xFF. NaN if it is malformed. */
double source_number(const SourceToken *token);

/* Where `at` is in its line, in characters from 1. */
size_t column_in_line(const char *text, const char *at);
