/* Buffered output to stdout, to memory, or to a file that is replaced whole or not at all.
 * The first failed write is remembered, and reported when the output is closed. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *buffer;
    size_t used, capacity;
    int fd;      /* -1 for memory */
    int failure; /* an errno; writers of long output stop when it is set */
    bool flushed;
    bool is_whole; /* set by a command that has written all it should, though it then fails */
    const char *name;
    const char *temporary, *destination; /* set while a file is being replaced */
} Output;

/* A null path or "-" is stdout. */
bool output_open(Output *out, const char *path, Error *error);
Output output_to_memory(void);
const char *output_text(Output *memory);

/* A closed pipe, such as `head` leaves, does not count as a failure. */
bool output_close(Output *out, Error *error);

/* Closes the output after a failure. A file that was being replaced keeps its old contents. */
void output_abandon(Output *out);

bool output_is_empty(const Output *out);

/* Sends on what is buffered, so that it shows before a message on stderr. */
void output_flush(Output *out);

/* For writing in place: get room for `size` bytes, fill some, then add them to `used`. */
char *output_room(Output *out, size_t size);

void put(Output *out, const char *text);
void put_bytes(Output *out, const void *bytes, size_t size);
void put_format(Output *out, const char *pattern, ...) PRINTF_LIKE(2);

/* Breaks a paragraph at blanks, to fit 80 columns. The cursor is taken to be at `indent`. */
void put_wrapped(Output *out, const char *text, int indent);
