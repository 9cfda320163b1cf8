/* Turns a game's statements into the text of a rule, and a repaired rule back into the game's code.
 * Whatever a rule cannot or need not read, such as get_target().position, is given a stand-in. */
#pragma once

#include "base/text.h"
#include "scan/motion.h"

typedef struct {
    const char *typed; /* in the game */
    const char *name;  /* in the rule; for a local, its definition in brackets */
    double value;      /* NaN unless it is a known constant */
    bool is_operand;   /* it needs no brackets */
    bool is_local;
} StandIn;

typedef struct {
    const Motion *motion;
    StandIn *items;
    size_t count;
    const char *dt; /* its name in the rule, or null */
    double dt_unit;
    bool is_unreadable; /* dt comes in by a way that a rule cannot show */
} Excerpt;

Excerpt excerpt_new(const Motion *motion);

/* The motion's lerp with this weight, as an assignment to its first operand. */
const char *excerpt_lerp(Excerpt *excerpt, Span weight, Block *weight_at);

/* The motion's statements. Where nothing lies between them, so is their layout. */
const char *excerpt_statements(Excerpt *excerpt);
bool is_unbroken(const Motion *motion);

/* Gives dt a name in the rule. */
void excerpt_dt(Excerpt *excerpt, const char *typed, double unit);

const char *excerpt_restore(const Excerpt *excerpt, const char *text);

/* The text of a statement, with its semicolon. */
const char *statement_start(const Statement *statement);
const char *statement_end(const Statement *statement);

/* The blanks that start the line on which `at` is. */
const char *indent_at(const Script *script, const char *at);
const char *line_end_of(const Script *script);
