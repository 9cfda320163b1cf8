/* Turns a game's statements into the text of a rule, and a repaired rule back into the game's code.
 * Whatever a rule cannot or need not read, such as get_target().position, is given a stand-in. */
#pragma once

#include "base/text.h"
#include "scan/motion.h"
#include "scan/timing.h"

/* For a game's own function that wraps an angle. A rule takes it to give what it is given. */
#define WRAP_STAND_IN "clone"

/* Which says where it needs brackets: nowhere, within a product, or anywhere. */
typedef enum { SHAPE_OPERAND, SHAPE_PRODUCT, SHAPE_LOOSE } Shape;

typedef struct {
    const char *typed; /* in the game */
    const char *name;  /* in the rule; for a local, its definition in brackets */
    double value;      /* NaN unless it is a known constant */
    Shape shape;
    const Statement *local; /* the definition that it stands for; or null */
} StandIn;

typedef struct {
    const Motion *motion;
    StandIn *items;
    size_t count;
    const char *dt; /* its name in the rule, or null */
    Timing timing;  /* of dt */
    /* An input reads a state, as the sin(x) of a pendulum does. New statements would work it out at
     * another point of the frame. */
    const char *hides_state;
    bool is_unreadable; /* dt comes in by a way that a rule cannot show */
} Excerpt;

Excerpt excerpt_new(const Motion *motion);

/* The motion's lerp with this weight, as an assignment to its state. */
const char *excerpt_lerp(Excerpt *excerpt, Span weight, Block *weight_at);

/* The motion's statements. Where nothing lies between them, so is their layout. */
const char *excerpt_statements(Excerpt *excerpt);
bool is_unbroken(const Motion *motion);

/* Gives dt a name in the rule. */
void excerpt_dt(Excerpt *excerpt, const char *typed, Timing timing);

const char *excerpt_restore(const Excerpt *excerpt, const char *text);

/* Whether a repair has changed a local's definition, and so has it written out in its place. */
bool is_written_out(const StandIn *local, const char *repair);

/* The text of a statement, with its semicolon. */
const char *statement_start(const Statement *statement);
const char *statement_end(const Statement *statement);

/* The blanks that start the line on which `at` is. */
const char *indent_at(const Script *script, const char *at);
const char *line_end_of(const Script *script);
