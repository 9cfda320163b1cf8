/* Builds terms, and tidies them as a person would: no 1 * x, no x - x, no 60 / 60. Literals are
 * never worked out, so 1 - 0.1 stays as it is. */
#pragma once

#include "rule/rule.h"

const RuleTerm *literal(double number);
const RuleTerm *made_name(const char *name); /* one that the repair declares */

bool is_literal(const RuleTerm *term, double number);

const RuleTerm *plus(const RuleTerm *a, const RuleTerm *b);
const RuleTerm *minus(const RuleTerm *a, const RuleTerm *b);
const RuleTerm *times(const RuleTerm *a, const RuleTerm *b);
const RuleTerm *over(const RuleTerm *a, const RuleTerm *b);
const RuleTerm *negated(const RuleTerm *a);

/* As plus, with the factors that they share taken out. */
const RuleTerm *plus_factored(const RuleTerm *a, const RuleTerm *b);

const RuleTerm *one_minus(const RuleTerm *a);
const RuleTerm *applied(Operation op, const RuleTerm *a,
                        const RuleTerm *b); /* b is null if it takes one */
const RuleTerm *choice(const RuleTerm *condition, const RuleTerm *yes, const RuleTerm *no);
const RuleTerm *as_weight(const RuleTerm *a);

/* Whether it is written with a minus sign first. */
bool is_negated(const RuleTerm *term);

/* Gives what is to stand for a term, or null to look inside it. */
typedef const RuleTerm *Replacer(const void *context, const RuleTerm *term);

/* What does not change stays the same term, and so keeps its text. */
const RuleTerm *replaced(const RuleTerm *term, Replacer *replacer, const void *context);

/* These try many values of every variable of the rule. */
bool always_equal(const Rule *rule, const RuleTerm *a, const RuleTerm *b);
bool may_be_negative(const Rule *rule, const RuleTerm *term);
