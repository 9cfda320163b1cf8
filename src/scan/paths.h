/* The names that lead to a variable, so that two spellings of it can be compared. */
#pragma once

#include "scan/names.h"

enum { LONGEST_PATH = 12 };

typedef struct {
    const SourceToken *names[LONGEST_PATH]; /* an index is its literal, or else its bracket */
    size_t count;
    const Local *local; /* that the first name means; or null */
    Block *at;
} Path;

/* As it is typed. It has no names if the operand has none. */
Path path_of(Span operand, Block *at);

/* With each second name replaced by what it was given. After `const {vel} = this; const v = vel`,
 * v.x is this.vel.x. A `this` that was left out is put in. */
Path origin_of(Path path);

/* Whether they may be equal, or the first may lead to the second, as ship.vel does to ship.vel.x.
 */
bool leads_to(Path start, Path path);

static inline bool paths_overlap(Path a, Path b) {
    return leads_to(a, b) || leads_to(b, a);
}

/* The vel of ship.vel.x, and the x of this.x. Null if it has no name. */
const SourceToken *key_of(Path path);

/* Whether two paths with one key may lead to one variable, as ship.v and a parameter's s.v may. */
bool may_be_same(Path a, Path b);

/* Whether they name the same members of objects that may be one, as ship.x and s.x do. */
bool may_share_object(Path a, Path b);
