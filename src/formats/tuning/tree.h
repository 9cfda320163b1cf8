/* The tree of keys that every reader of tuning files builds. What a reader does not understand
 * stays text, which is then refused as a number, so it can never be misread as one. */
#pragma once

#include "base/file.h"
#include "formats/source/tokens.h"

enum { MAX_DEPTH = 64 };

typedef enum {
    NODE_DATA,    /* a value, a list or a table */
    NODE_SECTION, /* a heading, a class or a function, whose keys are never the axes of a vector */
    NODE_LABEL,   /* a section that only says which of Unity's objects its keys belong to */
    NODE_OVERRIDES, /* a label whose keys override those of a prefab */
    NODE_PARTIAL,   /* a table that may lack some of its keys */
    NODE_STRAY,     /* a line that is not KEY = VALUE */
} NodeKind;

typedef struct Node {
    const char *key;  /* null for an item of a list, unless the reader has numbered it */
    const char *text; /* null for a list or a table, which has children instead */
    size_t line;
    NodeKind kind;
    bool is_item;        /* its key is its place in a list */
    bool is_incidental;  /* as in keys.h */
    bool is_open;        /* its table is being walked, so an alias that leads here is a circle */
    const char *problem; /* why the game's value is not known, for it and for all that it holds */
    const char *unit;
    const char *anchor; /* YAML's name for it */
    struct Node *first, *last, *next;
} Node;

typedef struct {
    const File *file;
    Error *error;
    const char *counted; /* lines are counted this far, */
    size_t line;         /* which is in this one */
} Reader;

Node *node_add(Node *parent, const char *key, size_t line);

/* The child with exactly this key, or null. The node may be null too. */
Node *node_child(const Node *node, const char *key);

/* That child's text, or "". */
const char *node_text(const Node *node, const char *key);

/* Makes the alias stand for the target's value. They share their children. */
void node_refer(Node *alias, const Node *target);

size_t line_of(Reader *reader, const char *at);

/* Each sets an error about the line, and returns false. */
bool reader_fail(const Reader *reader, size_t line, const char *problem);
bool check_depth(const Reader *reader, size_t line, int depth);
bool check_closed(Reader *reader, const SourceTokens *tokens); /* its quotes and brackets */
bool never_closed(Reader *reader, const char *at);

/* A reader for each family, which adds the file's keys to the root. */
bool read_ini(Reader *reader, Node *root); /* also TOML, Godot's files and Unreal's */
bool read_json(Reader *reader, Node *root);
bool read_yaml(Reader *reader, Node *root);
bool read_css(Reader *reader, Node *root);
bool read_ron(Reader *reader, Node *root);
bool read_source(Reader *reader,
                 Node *root); /* Lua, unless the name has another language's ending */

/* What the programs that load such a file do once they have read it. */
void follow_yaml_aliases(Node *root);
void follow_design_tokens(Node *root);
void label_unity_documents(Node *root);
