/* Finds where one token ends. Each function takes its first character, and returns the one after
 * its last, or null if no such token starts there. */
#pragma once

#include "formats/source/language.h"

typedef struct {
    const char *text;
    const SourceLanguage *language;
    bool expects_operand;        /* so a slash starts a regular expression, and does not divide */
    const char *no_regex_before; /* the end of a line on which one was not closed */
    const char *unclosed;
} TokenContext;

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* Spaces, tabs and the invisible characters that editors leave, but not a line end. */
const char *blank_end(const char *at);

/* A backslash and the line end after it. */
const char *splice_end(const char *at);

const char *comment_end(TokenContext *context, const char *at);
const char *directive_end(TokenContext *context, const char *at);
const char *string_end(TokenContext *context, const char *at);
const char *number_end(const TokenContext *context, const char *start);
const char *name_end(TokenContext *context, const char *at);

/* Never null: any character is a sign. */
const char *sign_end(const TokenContext *context, const char *at);
