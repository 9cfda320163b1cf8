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

typedef struct {
    const char *recipe;     /* As in settle.h, such as "spring". */
    const char *name;       /* What to call its class, as the user spelt it, or null. */
    const void *definition; /* A settle_RECIPE_def with the defaults. Every axis must be valid. */
} Wanted;

typedef struct {
    const char *format;  /* cs, unity, gd, gd3, js, ts, lua or c */
    const char *command; /* For the first line. It is one line, and cannot end a comment. */
    const char *file;    /* The file's name without folder or ending, for the lines of use. It has
                            only letters, digits, dots, dashes and underscores. */
    const Wanted *wanted;
    size_t count;
    ExtraSource extra;
} Order;
