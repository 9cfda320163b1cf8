/* The functions, constants and names of dt that engines have, each in terms of a few operations.
 */
#pragma once

#include "rule/steps.h"

typedef enum {
    FUNCTION_LERPS = 1 << 0,    /* it takes its first operand part of the way to its second */
    FUNCTION_TURNS = 1 << 1,    /* along an arc */
    FUNCTION_VECTOR = 1 << 2,   /* arithmetic, for a vector that has no operators */
    FUNCTION_MUTATES = 1 << 3,  /* a method that changes its owner, even within an expression */
    FUNCTION_PROPERTY = 1 << 4, /* it may be written with no brackets */
    FUNCTION_NORMALISES = 1 << 5,
    FUNCTION_IMPLIES_DT = 1 << 6,
    FUNCTION_DEGREES = 1 << 7,
    FUNCTION_WEIGHT_FIRST = 1 << 8, /* a lerp of weight, from, to */
    FUNCTION_TAKES_SPEED = 1 << 9,  /* a lerp of from, to, dt, speed */
    FUNCTION_RESHAPES = 1 << 10,    /* it gives a vector more axes or fewer */
} FunctionTrait;

typedef struct {
    const char *names;  /* in lower case with no underscores, separated by spaces */
    const char *owners; /* one of which must stand before the name, as typed; or null */
    size_t arity;       /* a method's owner counts */
    /* In terms of the operands a, b, c... and of operations by their names. It is an expression,
     * or statements that assign `result`. */
    const char *definition;
    unsigned traits;
} Function;

/* What a call, or a member with no brackets, stands for; or null. `operands` gets its arguments in
 * order, with a method's owner first. */
enum { MAX_FUNCTION_OPERANDS = 6 };
const Function *find_function(const Syntax *call, const Syntax **operands);

/* The functions of gl-matrix store their result in their first argument, as in
 * vec3.scale(out, a, k). It is no operand, and is null for any other call. */
bool takes_result_first(const SourceToken *owner);
const Syntax *result_argument(const Syntax *call);

/* Whether some function has this name, with any number of operands. */
bool is_function_name(const SourceToken *name);

/* The operation that has one of these names, or OP_COUNT. */
Operation operation_named(const char *names);

/* The last name of `f`, `a.f` or a call of one; or null. */
const SourceToken *last_name(const Syntax *node);

/* PI, Vector3.zero and the like. */
bool find_named_number(const Syntax *node, double *number);

/* Vector3(...), vec2(...), Vec3::new(...) and the like. */
bool is_vector_constructor(const Syntax *call);

/* Quaternion.LookRotation(...), Quat::from_rotation_y(...) and the like. */
bool is_rotation_constructor(const Syntax *call);

bool draws_random_number(const Syntax *call);

/* How sure it is that a name, a member or a call gives the frame's length. `delta` alone may be a
 * distance. */
typedef enum { DT_NOT, DT_PERHAPS, DT_SURELY } DtLikelihood;
DtLikelihood names_dt(const Syntax *node, DtUnit *unit);
