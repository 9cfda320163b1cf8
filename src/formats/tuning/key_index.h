/* Finds the keys of a tuning file by name, without reading through them all. */
#pragma once

#include "formats/tuning/keys.h"

#include <stdint.h>

typedef struct {
    uint32_t hash, key;
} KeyEntry;

typedef struct {
    KeyEntry *items;
    size_t count;
} KeyIndex;

/* A key goes under its dotted path. The first key of a section also goes under that section and
 * each one around it. */
KeyIndex index_keys(const Keys *keys);

/* Those under a name, in the file's order. Names can share a hash, so check each. */
KeyIndex keys_under(KeyIndex index, const char *name);

/* Likewise, those whose last part is that of `path`. */
KeyIndex keys_ending(KeyIndex index, const char *path);

/* Whether key `i` is the first of a stretch of keys in one section. */
bool starts_section(const Keys *keys, size_t i);
