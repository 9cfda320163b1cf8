/* A function that takes two states through n frames, as each language declares and calls one. What
 * its body needs of the rule becomes its parameters. */
#pragma once

#include "fix/repair.h"

typedef struct {
    const RuleTerm *argument, *name;
    bool is_wide; /* a constant of the matrix, as opposed to a value of the game's own type */
} Parameter;

typedef struct {
    Repair *repair;
    Style style; /* with the helper's own names */
    Parameter *parameters;
    size_t parameter_count;
    WordList body;
    const char *words, *pair; /* for its name; and a name for what it returns */
    const RuleTerm *states[2], *n;
    const RuleTerm *e[2][2]; /* the names of the matrix that its body has declared */
} Helper;

/* `words` make its name, and `states` are two variables of the rule. */
Helper helper_start(Repair *repair, const char *words, const size_t *states);

/* A term of the rule as the body has it: a scalar in double precision, or a value that may be a
 * vector. */
const RuleTerm *helper_constant(Helper *helper, const RuleTerm *coefficient);
const RuleTerm *helper_argument(Helper *helper, const RuleTerm *value);

/* These add a line to the body. The first two declare one of those kinds, and return its name. */
const RuleTerm *helper_weight(Helper *helper, const char *name, const RuleTerm *value);
const RuleTerm *helper_value(Helper *helper, const char *words, const RuleTerm *value);
void helper_remark(Helper *helper, const char *remark);

/* Adds the function to `once`, its call to `lines`, and its body, to run in place, to `pasted`. */
void helper_finish(Helper *helper, WordList *lines, WordList *pasted);
