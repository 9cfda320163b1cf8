/* Searches for the unknowns of a match, and for when its motion starts. */
#pragma once

#include "fit/match/match.h"

enum { FEW_ROWS = 16 }; /* too few to tell noise from a wrong motion */

/* Makes the start and the target unknowns, guessed from the first and last rows, unless they are
 * given. So it does with the velocity of a throw. */
void free_ends(Match *match);

/* Refines the present values on all of the rows, and judges them. */
void match_polish(Match *match);

/* For a match that starts at its lead-in. A short search comes first, and only if `is_thorough` a
 * long one after it, unless the short one has left nothing but noise. */
void match_search(Match *match, bool is_thorough);

/* The best match that starts at its lead-in or, if that `may_move`, at any other time. It is not
 * yet under way at the first row. `guess` is as it was before any search. */
void search_later(Match *match, const Match *guess, bool may_move);

/* Searches again, for a motion that began before the first row, and keeps it if it is clearly
 * better. */
void search_earlier(Match *match, const Match *guess, bool may_move);

/* Holds one unknown at a value and refines the rest. Returns the sum of squares, and stops early at
 * one that is `enough`; with 0 it finds the very least. */
double refine_around(Match *match, size_t index, double value, double enough);
