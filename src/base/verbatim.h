/* A text file exactly as it was saved, for commands that edit one. Whatever is not edited is
 * written back byte for byte: the encoding, a byte-order mark, line ends and typeset characters. */
#pragma once

#include "base/output.h"

typedef struct {
    const char *bytes;
    size_t size;
    const char *encoding; /* iconv's name for UTF-16 bytes; null if the bytes are the text */
    const char *text;     /* UTF-8, or the 8-bit code page it was saved in; it has no NUL */
} Verbatim;

/* Replaces the bytes of `text` from `start` up to `end`. */
typedef struct {
    size_t start, end;
    const char *replacement; /* UTF-8 */
} TextEdit;

/* The one place where bytes become text. It fails if they are not text. */
bool verbatim_decode(const char *name, const char *bytes, size_t size, Verbatim *verbatim,
                     Error *error);

/* Writes the whole file in its own encoding. The edits are in order and do not overlap. */
void verbatim_write(const Verbatim *verbatim, const TextEdit *edits, size_t count, Output *out);
