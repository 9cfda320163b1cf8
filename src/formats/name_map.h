/* A number for each of some names, which match as same_name() has it. */
#pragma once

#include "base/names.h"

typedef struct {
    WordList names;
    NameIndex index;
    size_t *numbers;
} NameMap;

NameMap name_map_new(void);

/* 0 for a name that has none. */
size_t name_map_get(const NameMap *map, const char *name);

/* The name is not copied. */
void name_map_set(NameMap *map, const char *name, size_t number);

/* Sets it only if it has none, and returns whether it did. */
bool name_map_add(NameMap *map, const char *name, size_t number);
