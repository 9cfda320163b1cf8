/* Cuts C into tokens. Each keeps the comments around it, so that a translation can keep them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *path, *text; /* The path is from the source folder, as in "motion/hold.c". */
} SourceFile;

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_NUMBER, TOKEN_SIGN, TOKEN_DEFINE } TokenKind;

typedef struct {
    TokenKind kind;
    const char *text;
    const SourceFile *file;
    size_t offset; /* Where it starts in the file's text. */
    int line;
    const char *above;  /* The comment on the lines just above it, or null. */
    const char *beside; /* The comment after it on its line, or null. */
    const char *apart;  /* The first comment before it that is not just above it, or null. */
} Token;

/* The last token is a TOKEN_END. `#define NAME value` becomes a TOKEN_DEFINE, the name, the value's
 * tokens and a semicolon. Other lines of the preprocessor are dropped, with any that are only for
 * C++. A comment's text has no stars or slashes, and keeps its line breaks. */
const Token *tokens_of(const SourceFile *file);

bool token_is(const Token *token, const char *text);
