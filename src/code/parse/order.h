/* What the translator is asked to write. */
#pragma once

#include "base/text.h"
#include "code/parse/lexer.h"

/* C from outside the library, in the same subset, to translate along with it. */
typedef struct {
    const SourceFile *files;
    size_t file_count;
    Words functions; /* Each becomes a public method of the struct that it takes first. */
} ExtraSource;

/* Where a default stands in the text: at the first `name =` after the class or function `scope`
 * is declared. With no scope it is the first in the file. */
typedef struct {
    const char *scope, *name;
} DefaultPlace;

typedef struct {
    DefaultPlace *items;
    size_t count;
} DefaultPlaces;

typedef struct {
    const char *recipe;     /* As in settle.h, such as "spring". */
    const char *name;       /* What to call its class, as the user spelt it, or null. */
    const void *definition; /* A settle_RECIPE_def with the defaults. Every axis must be valid. */
    DefaultPlaces *places;  /* If not null, it is told where those defaults are written. */
} Wanted;

typedef struct {
    const char *format;  /* cs, unity, gd, gd3, js, ts, lua or c */
    const char *command; /* For the first line. It is one line, and cannot end a comment. */
    const char *file;    /* The file's name without folder or ending, for the lines of use. It has
                            only letters, digits, dots, dashes and underscores. */
    const Wanted *wanted;
    size_t count;
    ExtraSource extra;
    const char *name_space; /* For C#, or null. */
} Order;
