/* What the libFuzzer targets share. A target defines fuzz(), which gets its input as a decoded file
 * and returns whether that was accepted. The sanitizers and REQUIRE do the judging. */
#ifndef SETTLE_TESTS_FUZZ_H
#define SETTLE_TESTS_FUZZ_H

#include "base/file.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("not true: " #condition "\n", stderr), abort()))

bool fuzz(const File *file, Error *error);

#endif
