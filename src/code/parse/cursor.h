/* Reads the members of a struct in turn, where only its source tells their types. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *bytes;
    size_t offset;
} Cursor;

/* C puts each member at the first offset that suits its type. */
static inline const void *next_member(Cursor *cursor, size_t size, size_t alignment) {
    size_t start = (cursor->offset + alignment - 1) / alignment * alignment;
    cursor->offset = start + size;
    return cursor->bytes + start;
}

#define NEXT_MEMBER(cursor, type) (*(type const *)next_member(cursor, sizeof(type), _Alignof(type)))

/* A pointer is to x, y pairs, and the member after it counts them. That one is left to be read. */
static inline const double *next_pairs(Cursor *cursor, int *count) {
    const double *pairs = NEXT_MEMBER(cursor, const double *);
    Cursor after = *cursor;
    *count = NEXT_MEMBER(&after, int);
    return pairs;
}
