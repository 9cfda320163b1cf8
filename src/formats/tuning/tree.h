/* The tree of keys that every reader of tuning files builds, and the part of their syntax that they
 * share: values in brackets and quotes. A reader's job is to find where each value ends. What it
 * does not understand stays text, which is then refused as a number, so it can never be misread as
 * one. */
#pragma once

#include "base/file.h"

enum { MAX_DEPTH = 64 };

typedef struct Node {
    const char *key;  /* null for an item of a list */
    const char *text; /* null for a list or a table, which has children instead */
    size_t line;
    bool is_stray;   /* a line that is not KEY = VALUE */
    bool is_section; /* its keys are never the axes of a vector */
    struct Node *first, *last, *next;
} Node;

typedef struct {
    const char *comment; /* starts one that runs to the end of the line */
    const char *assigns; /* the characters that may stand between a key and its value */
    bool c_comments;     /* between slashes and stars */
    bool raw_quotes;     /* a backslash is no escape within single quotes */
    bool is_lua;         /* long brackets, and blocks that run to `end` */
    bool is_strict;      /* a bare value is one word */
} Dialect;

typedef struct {
    const File *file;
    const Dialect *dialect;
    Error *error;
    const char *counted; /* lines are counted this far, */
    size_t line;         /* which is in this one */
} Reader;

typedef struct {
    const char *start, *end; /* without the blanks and comments around it */
    const char *stop;        /* the character that ended it */
    bool is_closed;          /* as are all of its quotes and brackets */
} Piece;

/* Past blanks, line ends and comments. */
const char *skip_space(const Dialect *dialect, const char *at);

/* Up to the first of `stops`, or a closing bracket, that is outside all quotes and brackets. */
Piece scan_piece(const Dialect *dialect, const char *at, const char *stops);

/* The quoted text or the pair of brackets that starts at `at`, with any name before the brackets.
 */
Piece scan_group(const Dialect *dialect, const char *at);

/* Without its quotes and escapes, if it has them. */
const char *piece_text(const Dialect *dialect, Piece piece);

/* Adds a child whose line is that of `at`. */
Node *node_add(Reader *reader, Node *parent, const char *key, const char *at);

/* Makes the node the value that the piece spells. */
bool read_value(Reader *reader, Node *node, Piece piece, int depth);

/* Sets an error about the line of `at`, and returns false. */
bool reader_fail(Reader *reader, const char *at, const char *problem);
bool check_depth(Reader *reader, const char *at, int depth);

/* A reader for each family. Each sets the reader's dialect, and adds the file's keys to the root.
 */
bool read_ini(Reader *reader, Node *root); /* also TOML, Godot's files and Unreal's */
bool read_json5(Reader *reader, Node *root);
bool read_yaml(Reader *reader, Node *root); /* also Unity's assets, prefabs and scenes */
bool read_css(Reader *reader, Node *root);
bool read_lua(Reader *reader, Node *root);
