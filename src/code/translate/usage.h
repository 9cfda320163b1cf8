/* The lines of use that head a file, in a form that suits every language. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *result; /* The name of a variable to declare, or null. */
    const char *part;   /* The field that it is called on, such as a camera's eye, or null. */
    const char *name;   /* A method, or a field if there are no arguments at all. */
    bool is_call;
    Words arguments;  /* Names in snake case, and numbers. */
    const char *in_c; /* The field to read the result from, where C returns true or false. */
    const char *remark;
} UsageLine;

typedef struct {
    UsageLine *lines;
    size_t count;
} Usage;

Usage usage_of(const char *recipe);
