/* The library's source, as a list of its top-level declarations. Nothing inside one is parsed until
 * a recipe reaches it, so what no recipe reaches may be any C at all. */
#pragma once

#include "code/parse/lexer.h"

typedef enum {
    DECLARED_MACRO,     /* #define NAME value */
    DECLARED_ENUM,      /* with or without a typedef */
    DECLARED_STRUCT,    /* typedef struct NAME { ... } NAME; */
    DECLARED_TABLE,     /* static const double NAME[] = { ... }; */
    DECLARED_PROTOTYPE, /* a function with no body */
    DECLARED_FUNCTION
} DeclarationKind;

typedef struct {
    DeclarationKind kind;
    const char *name;          /* An enum with no typedef has the name of its first item. */
    const Token *first, *last; /* The last is the semicolon, or the body's closing brace. */
} Declaration;

typedef struct {
    Declaration *declarations;
    size_t count;
} Library;

/* Where two files declare one name, the lookups find the earlier file's. */
Library library_read(const SourceFile *files, size_t count);
void library_add(Library *library, const SourceFile *files, size_t count);

/* Finds what defines a name, which may be an item of an enum. It skips prototypes. May be null. */
const Declaration *library_find(const Library *library, const char *name);

/* The recipe, if any, that a public field of a recipe's state is, as a camera's eye is a spring.
 * Both are named as their structs are. */
const char *library_public_part(const Library *library, const char *recipe);
