/* A tuning file in any of the families of tree.h, as a flat list of keys and values. */
#pragma once

#include "base/file.h"

enum { MAX_KEYS = 1000000, LONGEST_SECTION = 1000 };

typedef enum {
    KEY_OF_VALUE,
    KEY_OF_TABLE,   /* its own keys follow it */
    KEY_OF_SECTION, /* likewise, but it can never be what a pick means */
    KEY_STRAY,      /* a line that is not KEY = VALUE */
} KeyKind;

typedef struct {
    const char *section; /* "" at the top; else the path to it, with dots */
    const char *key;
    const char *value; /* A list has commas. A table has one only if it is a number and its unit. */
    size_t line;
    const char *problem;      /* why the game's value is not known, as in "is set again at ..." */
    const char *unit;         /* what the file gives as this value's unit, or null */
    const char *shared_units; /* those that its tables give for all their values, with commas */
    const char *nearby_unit;  /* a word beside it that may be its unit, or null */
    const void *origin;       /* the same for a key and its aliases */
    KeyKind kind;
    int first_item;     /* the number of a list's first item, or -1 if the value is no list */
    unsigned labels;    /* the leading parts of its path that only name one of Unity's objects */
    bool is_override;   /* of a prefab's value */
    bool is_incidental; /* A local, say. It is picked only if no other key fits. */
} Key;

typedef struct {
    const char *name, *text;
    Key *items;
    size_t count;
    size_t room;     /* for more letters of values, which aliases could repeat without end */
    bool minds_case; /* so that speed and SPEED are two keys */
} Keys;

/* Fails with the key's problem, if it has one. */
bool check_settled(const Keys *keys, const Key *key, Error *error);

/* "section.key". */
const char *dotted(const char *section, const char *key);

/* What a section goes by, from the text between its brackets. For one of Godot's that is its name,
 * after those of its parents, or else its id. */
const char *section_name(const char *header);

static inline bool holds_keys(const Key *key) {
    return key->kind == KEY_OF_TABLE || key->kind == KEY_OF_SECTION;
}
