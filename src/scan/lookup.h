/* Finds things by their name within a scope, in the order in which they were added. */
#pragma once

#include "formats/source/tokens.h"

typedef struct {
    const void *scope;
    uint64_t hash; /* of the name; at 64 bits, it stands for the name */
    size_t order;
    const SourceToken *name;
    void *item;
} LookupEntry;

typedef struct {
    LookupEntry *items;
    size_t count;
} Lookup;

uint64_t hash_of_bytes(const char *bytes, size_t size);

Lookup lookup_new(void);
void lookup_add(Lookup *lookup, const void *scope, const SourceToken *name, void *item);

/* Call it once, between the last addition and the first search. */
void lookup_sort(Lookup *lookup);

/* Returns a part of the lookup. */
Lookup lookup_find(Lookup lookup, const void *scope, const SourceToken *name);

/* Of entries that were added in the order of one file's tokens, those named before this token. */
Lookup lookup_before(Lookup found, const SourceToken *token);

/* The last few, so that the time for a search has a bound. */
Lookup lookup_last(Lookup found, size_t count);
