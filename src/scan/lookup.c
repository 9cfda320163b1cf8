#include "scan/lookup.h"

#include "base/memory.h"

#include <stdlib.h>

/* FNV-1a. */
uint64_t hash_of_bytes(const char *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3;
    }
    return hash;
}

static uint64_t hash_of(const SourceToken *name) {
    return hash_of_bytes(name->start, name->length);
}

static int by_key(const void *left, const void *right) {
    const LookupEntry *a = left;
    const LookupEntry *b = right;
    if (a->hash != b->hash) {
        return a->hash < b->hash ? -1 : 1;
    }
    if (a->scope != b->scope) {
        return (uintptr_t)a->scope < (uintptr_t)b->scope ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static int by_place(const void *left, const void *right) {
    return ((const LookupEntry *)left)->name < ((const LookupEntry *)right)->name ? -1 : 1;
}

static size_t count_below(Lookup lookup, LookupEntry key,
                          int (*compare)(const void *, const void *)) {
    size_t low = 0;
    for (size_t high = lookup.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare(&lookup.items[middle], &key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Lookup lookup_new(void) {
    return (Lookup){NEW_ARRAY(), 0};
}

void lookup_add(Lookup *lookup, const void *scope, const SourceToken *name, void *item) {
    LookupEntry entry = {scope, hash_of(name), lookup->count, name, item};
    APPEND(lookup->items, lookup->count) = entry;
}

void lookup_sort(Lookup *lookup) {
    qsort(lookup->items, lookup->count, sizeof *lookup->items, by_key);
}

Lookup lookup_find(Lookup lookup, const void *scope, const SourceToken *name) {
    LookupEntry key = {.scope = scope, .hash = hash_of(name)};
    size_t first = count_below(lookup, key, by_key);
    key.order = SIZE_MAX;
    return (Lookup){lookup.items + first, count_below(lookup, key, by_key) - first};
}

Lookup lookup_before(Lookup found, const SourceToken *token) {
    return (Lookup){found.items, count_below(found, (LookupEntry){.name = token}, by_place)};
}

Lookup lookup_last(Lookup found, size_t count) {
    return found.count > count ? (Lookup){found.items + found.count - count, count} : found;
}
