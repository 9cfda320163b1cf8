/* A place is an expression that names a variable: a, a.b, a[i].b, *a or GetBody().b. */
#pragma once

#include "formats/source/expression.h"

/* Takes off what does not change which variable is meant: (a), *a, &a and ref a. */
const Syntax *bare_place(const Syntax *node);
const Syntax *without_casts(const Syntax *node);

/* Its tokens with no blanks between. */
const char *place_name(const Syntax *node);

/* Calls on the way to it may not be arithmetic. */
bool is_place(const Syntax *node);

/* A call such as is_on_floor() or Input.GetAxis("X") only reads a value, so it is a name too. */
bool is_getter(const Syntax *call);

/* The getter or the member that a setter's argument reads, and that it so assigns: the body.getX()
 * of body.setX(body.getX() * k). Null for any other call. */
const Syntax *place_set_by(const Syntax *call);

/* Whether `name` is the x, y or z of `whole`. */
bool is_component(const char *name, const char *whole);

/* What a chain of methods changes, as v is in v.sub(a).multiplyScalar(k); or null. `changes` says
 * that any method does, as in a call that is a whole statement. */
const Syntax *changed_owner(const Syntax *call, bool changes);
