#include "base/warnings.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 32 };

static Error waiting[MOST_WARNINGS];
static size_t count, left_out;

void warning(const char *pattern, ...) {
    Error raised;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(raised.text, sizeof raised.text, pattern, arguments);
    va_end(arguments);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(waiting[i].text, raised.text) == 0) {
            return;
        }
    }
    if (count < MOST_WARNINGS) {
        waiting[count++] = raised;
    } else {
        left_out++;
    }
}

Words take_warnings(void) {
    WordList taken = word_list();
    for (size_t i = 0; i < count; i++) {
        list_add(&taken, format("%s", waiting[i].text));
    }
    if (left_out > 0) {
        list_add(&taken, format("and %zu more", left_out));
    }
    count = left_out = 0;
    return taken.words;
}
