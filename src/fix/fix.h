/* Repairs a rule, so that it gives its own values at ref-fps, and that curve at any frame rate. */
#pragma once

#include "fix/result.h"

typedef struct {
    const SourceLanguage *language; /* to write; null for that of the rule, guessed if need be */
    bool follows;
    Words taken; /* names that new variables must avoid, beside the rule's */
} FixOptions;

/* Constants need no values. It fails where those that are given leave no smooth curve. */
bool fix_rule(const Rule *rule, FixOptions options, Fix *fix, Error *error);
