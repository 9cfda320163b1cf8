/* Writes terms in the user's language. What was typed is written as it was typed. */
#pragma once

#include "fix/algebra.h"
#include "fix/style.h"

/* In the game's own type, and in double precision. */
const char *print_value(Style *style, const RuleTerm *term);
const char *print_wide(Style *style, const RuleTerm *term);

/* To stand in the place of an operand of any operator. */
const char *print_operand(Style *style, const RuleTerm *term);

/* To stand before the dot of a method. */
const char *print_owner(Style *style, const RuleTerm *term);
