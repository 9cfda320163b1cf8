#include "rule/steps.h"

#include "formats/write/escape.h"

enum { SHOWN_BEFORE = 60, SHOWN_AFTER = 30 }; /* bytes of a line, around a mistake in it */

VariableSet steps_assign(Steps steps) {
    VariableSet set = 0;
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        set |= step->kind == STEP_ASSIGN ? variable_bit(step->variable)
                                         : steps_assign(step->body) | steps_assign(step->otherwise);
    }
    return set;
}

VariableSet steps_read(Steps steps) {
    VariableSet set = 0;
    for (const Step *step = steps.items; step < steps.items + steps.count; step++) {
        set |= step->value->reads;
        set |= step->kind == STEP_ASSIGN ? 0 : steps_read(step->body) | steps_read(step->otherwise);
    }
    return set;
}

static bool starts_character(char c) {
    return ((unsigned char)c & 0xc0) != 0x80;
}

bool rule_fail_at(const SourceToken *token, const char *message, Error *error) {
    const char *text = token->start - token->offset;
    const char *start = token->start;
    while (start > text && !strchr("\r\n", start[-1]) &&
           (token->start - start < SHOWN_BEFORE || !starts_character(*start))) {
        start--;
    }
    start += strspn(start, " \t");
    const char *end = token->start;
    while (!strchr("\r\n", *end) && (end - token->start < SHOWN_AFTER || !starts_character(*end))) {
        end++;
    }
    int column = 0;
    for (const char *at = start; at < token->start; at++) {
        column += starts_character(*at);
    }
    const char *line =
        escaped(copy_text(start, (size_t)(end - start)), "\t", (const char *[]){" "});
    return FAIL(error, "%s%s\n  %s\n  %*s^",
                token->line > 1 ? format("line %u: ", token->line) : "", message, line, column, "");
}
