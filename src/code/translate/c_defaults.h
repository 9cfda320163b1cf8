/* Spells a definition as C, for the defaults function of a generated header. */
#pragma once

#include "code/parse/library.h"

typedef struct {
    const char *statements; /* These come first, and hold any list that it points to. */
    const char *members;    /* The lines between the braces of its initializer. */
} CDefinition;

/* `type` declares the struct that `definition` points to. Every number reads back exactly. */
CDefinition c_definition(const Library *library, const Declaration *type, const void *definition);
