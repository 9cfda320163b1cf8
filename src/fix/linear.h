/* Runs a frame of a rule on symbols, with dt fixed at one frame of ref-fps, and splits what it does
 * to each state into  s <- A s + b. */
#pragma once

#include "fix/algebra.h"

/* What each variable holds, in terms of the frame's start. Null: it stands for itself. */
typedef struct {
    const RuleTerm *of[MAX_RULE_VARIABLES];
    VariableSet named; /* temporaries that are left as names, where no state or dt goes into them */
} Symbols;

/* Frames of ref-fps in one unit of dt: 60, 60 / 1000 or 1. */
const RuleTerm *frames_in_dt(const Rule *rule);

Symbols symbols_start(const Rule *rule, VariableSet named);
void symbols_run(Symbols *symbols, const Rule *rule, Steps steps);
const RuleTerm *symbols_value(const Symbols *symbols, const RuleTerm *term);

/* A part of b. Its base may be a vector. */
typedef struct {
    const RuleTerm *base, *coefficient;
} Part;

typedef struct {
    Part *items;
    size_t count;
} Parts;

Parts parts_new(void);
void parts_add(Parts *parts, const RuleTerm *base, const RuleTerm *coefficient);
const RuleTerm *parts_coefficient(Parts parts, const RuleTerm *base);

/* One state, or two that are coupled. */
typedef struct {
    size_t count;
    size_t states[2]; /* a position comes first */
    const RuleTerm *a[2][2];
    Parts b[2];
    const RuleTerm *rest[2]; /* where they stand still, if the rule spells that out; or null */
    const RuleTerm *arc;     /* a lerp of angles or a slerp, which was taken for a lerp; or null */
} Linear;

/* `after` has run the frame. False if it is not linear in these states, or they are over two. */
bool find_linear(const Rule *rule, const Symbols *after, VariableSet states, Linear *linear);

/* Into multiples of these variables, and what else was typed. Where it is not linear in them, it is
 * one part. */
Parts split_by(const RuleTerm *term, VariableSet variables);

/* A term with no state in it, with its products and sums tidied. */
const RuleTerm *tidied(const RuleTerm *term);
