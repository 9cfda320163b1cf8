/* Memory with a stack's lifetime. Nothing is freed by name: a block lives until the mark that was
 * taken before it is released. Running out ends the program with status 2, so no caller checks. */
#ifndef SETTLE_IO_MEMORY_H
#define SETTLE_IO_MEMORY_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef size_t MemoryMark;

MemoryMark memory_mark(void);
void memory_release(MemoryMark mark);

/* Zeroed. */
void *allocate(size_t count, size_t size);

/* The block keeps its lifetime; a null one is made now. What is added is not zeroed. */
void *resize(void *block, size_t count, size_t size);

/* Room for items[count] in an array that has only ever grown through this function. */
void *make_room(void *items, size_t count, size_t size);

/* A new last element of a growing array, to assign to. */
#define APPEND(items, count)                                                                       \
    (*((items) = make_room(items, count, sizeof *(items)), &(items)[(count)++]))

#endif
