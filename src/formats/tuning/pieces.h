/* The syntax that INI, YAML and CSS share: values in brackets and quotes. */
#pragma once

#include "formats/tuning/tree.h"

typedef struct {
    const char *comment; /* starts one that runs to the end of the line; may be null */
    const char *assigns; /* the characters that may stand between a key and its value */
    bool c_comments;     /* between slashes and stars */
    bool raw_quotes;     /* within single quotes a backslash is no escape, and '' is one quote */
    bool triple_quotes;
} Dialect;

typedef struct {
    const char *start, *end; /* without the blanks and comments around it */
    const char *stop;        /* the character that ended it */
    bool is_closed;          /* as are all of its quotes and brackets */
} Piece;

/* Past blanks, line ends and comments. */
const char *skip_space(const Dialect *dialect, const char *at);

/* Up to the first of `stops`, or a closing bracket, that is outside all quotes and brackets. */
Piece scan_piece(const Dialect *dialect, const char *at, const char *stops);

/* The quoted text or the brackets that start at `at`, with any name before the brackets. */
Piece scan_group(const Dialect *dialect, const char *at);

/* Without its quotes and escapes, if it has them. */
const char *piece_text(const Dialect *dialect, Piece piece);

/* Makes the node the value that the piece spells. */
bool read_value(Reader *reader, const Dialect *dialect, Node *node, Piece piece, int depth);
