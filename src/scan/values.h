/* The numbers that a game's constants have, as far as its source says. */
#pragma once

#include "formats/source/expression.h"
#include "scan/script.h"

/* Null if the tokens are not one expression. */
const Syntax *parse_span(const Script *script, Span span);

static inline Span span_of_syntax(const Syntax *node) {
    return (Span){node->first, node->last + 1};
}

/* Of arithmetic on literals and constants; otherwise NaN. A field counts as its default, which a
 * scene may override. */
double value_of(Span span, Block *at);
