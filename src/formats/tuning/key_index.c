#include "formats/tuning/key_index.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define EMPTY_HASH 2166136261U

/* FNV-1a, blind to what same_name() is blind to. */
static uint32_t hash_letter(uint32_t hash, char letter) {
    return strchr("-_ ", letter) ? hash
                                 : (hash ^ (uint32_t)tolower((unsigned char)letter)) * 16777619U;
}

static uint32_t hash_name(uint32_t hash, const char *name) {
    for (; *name; name++) {
        hash = hash_letter(hash, *name);
    }
    return hash;
}

/* Of a path's last part, and unlike that of any whole path. */
static uint32_t hash_ending(const char *path) {
    const char *dot = strrchr(path, '.');
    return hash_name(~EMPTY_HASH, dot ? dot + 1 : path);
}

static int by_hash(const void *a, const void *b) {
    const KeyEntry *first = a;
    const KeyEntry *second = b;
    return first->hash != second->hash ? (first->hash > second->hash) - (first->hash < second->hash)
                                       : (first->key > second->key) - (first->key < second->key);
}

bool starts_section(const Keys *keys, size_t i) {
    return i == 0 || keys->items[i].section != keys->items[i - 1].section;
}

/* Returns the hash that the paths of the section's keys go on from. */
static uint32_t add_section(KeyIndex *index, const char *section, uint32_t key) {
    uint32_t hash = EMPTY_HASH;
    for (const char *at = section; *at; at++) {
        if (*at == '.') {
            APPEND(index->items, index->count) = (KeyEntry){hash, key};
        }
        hash = hash_letter(hash, *at);
    }
    APPEND(index->items, index->count) = (KeyEntry){hash, key};
    return *section ? hash_letter(hash, '.') : hash;
}

KeyIndex index_keys(const Keys *keys) {
    KeyIndex index = {NEW_ARRAY(), 0};
    uint32_t section = EMPTY_HASH;
    for (uint32_t i = 0; i < keys->count; i++) {
        if (starts_section(keys, i)) {
            section = add_section(&index, keys->items[i].section, i);
        }
        APPEND(index.items, index.count) = (KeyEntry){hash_name(section, keys->items[i].key), i};
        APPEND(index.items, index.count) = (KeyEntry){hash_ending(keys->items[i].key), i};
    }
    qsort(index.items, index.count, sizeof *index.items, by_hash);
    size_t kept = 0;
    for (size_t i = 0; i < index.count; i++) {
        if (kept == 0 || by_hash(&index.items[kept - 1], &index.items[i]) != 0) {
            index.items[kept++] = index.items[i];
        }
    }
    return (KeyIndex){index.items, kept};
}

static KeyIndex keys_with_hash(KeyIndex index, uint32_t hash) {
    size_t first = 0;
    for (size_t end = index.count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (index.items[middle].hash < hash) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    size_t count = 0;
    while (first + count < index.count && index.items[first + count].hash == hash) {
        count++;
    }
    return (KeyIndex){index.items + first, count};
}

KeyIndex keys_under(KeyIndex index, const char *name) {
    return keys_with_hash(index, hash_name(EMPTY_HASH, name));
}

KeyIndex keys_ending(KeyIndex index, const char *path) {
    return keys_with_hash(index, hash_ending(path));
}
