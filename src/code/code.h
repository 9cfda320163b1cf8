/* The engine of `code`: tuned recipes become an order for the translator. */
#pragma once

#include "code/parse/order.h"
#include "sim/scenario.h"

typedef struct {
    Spec spec;
    Words typed;      /* Its NAME=VALUE words. Where a file gave values, these spell them out. */
    const char *name; /* What to call it, or null. */
    DefaultPlaces *places; /* If not null, it is told where a class has its defaults. */
} CodePart;

typedef struct {
    const char *format;
    bool names_format; /* The format came from --format, and not from the path's ending. */
    const char *path;  /* Where the text will go, or null. */
    const CodePart *parts;
    size_t count;
    bool as_function;       /* A plain function, in place of a class. */
    const char *name_space; /* For C#, or null. */
    ExtraSource extra;      /* Only the page of `play` has any. */
} CodeRequest;

Words code_formats(void); /* Those that have classes. */

/* Refuses what a file of code cannot hold, such as an input, or two things of one name. */
bool make_code(const CodeRequest *request, const char **text, Error *error);
