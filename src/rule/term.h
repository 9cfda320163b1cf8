/* A term is an expression of a rule, reduced to the few operations that all languages share. A
 * vector is followed along one axis, so every value is a number. */
#pragma once

#include "formats/source/expression.h"

#include <stdint.h>

enum { MAX_RULE_VARIABLES = 64, DT_VARIABLE = 0 };

typedef uint64_t VariableSet; /* a bit for each */

static inline VariableSet variable_bit(size_t variable) {
    return (VariableSet)1 << variable;
}

typedef enum {
    OP_NUMBER,
    OP_VARIABLE,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_NEGATE,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_NOT,
    OP_CHOICE,
    OP_WEIGHT, /* its operand, worked out in double precision and then cast to the game's type */

    OP_LERP,       /* from, to, weight */
    OP_LERP_ANGLE, /* the same the short way round; `number` is a whole turn */
    OP_SMOOTH_STEP,
    OP_MOVE_TOWARD,
    OP_CLAMP,
    OP_CLAMP01,
    OP_MIN,
    OP_MAX,
    OP_POW,
    OP_EXP,
    OP_LOG,
    OP_SQRT,
    OP_ABS,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN2,
    OP_TANH,
    OP_FLOOR,
    OP_CEIL,
    OP_TRUNC,
    OP_SIGN,
    OP_REMAINDER,
    OP_COUNT,
} Operation;

typedef struct RuleTerm {
    Operation op;
    double number;
    size_t variable;
    const struct RuleTerm *operands[3];
    VariableSet reads;
    size_t size;          /* the operations that it takes to evaluate */
    const Syntax *syntax; /* what was typed for it, if anything was */
    const char *text;     /* a call's function as it was typed, or a name that a repair made */
    unsigned traits;      /* of that function */
} RuleTerm;

typedef struct {
    const char *name;       /* of a function, in lower case; otherwise the sign that C has */
    const char *javascript; /* with $1, $2 and $3 for the operands, and $0 for `number` */
    int arity;
} OperationInfo;

extern const OperationInfo operations[OP_COUNT];

RuleTerm *term_number(double number);
RuleTerm *term_variable(size_t variable);
RuleTerm *term_new(Operation op, const RuleTerm *a, const RuleTerm *b,
                   const RuleTerm *c); /* unused ones null */
RuleTerm *term_copy(const RuleTerm *term);

/* Whether it is a comparison, or logic. */
static inline bool is_truth(const RuleTerm *term) {
    return term->op >= OP_LESS && term->op <= OP_NOT;
}

double evaluate_term(const RuleTerm *term, const double *values);

/* Whether they are written alike. */
bool same_term(const RuleTerm *a, const RuleTerm *b);
