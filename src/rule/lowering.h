/* What the lowering of statements and that of expressions share. Each function returns null or
 * false once it has set the error. */
#pragma once

#include "rule/functions.h"

/* A call whose definition is being read. */
typedef struct {
    const Function *function;
    const RuleTerm *operands[MAX_FUNCTION_OPERANDS];
    size_t result;
} Expansion;

typedef struct {
    Rule *rule;
    Error *error;
    Words given;
    const char *dt;         /* the name that dt=NAME gave, or null */
    DtLikelihood likeliest; /* of the names that the rule reads */
    WordList assigned;      /* anywhere in the rule */
    const Syntax **assigned_places;
    WordList shadowed;   /* names of dt that it has assigned so far */
    const char *read_dt; /* the name by which it has read dt so far, or null */
    WordList whole;      /* the names that it has declared as whole numbers */
    Steps *steps;
    const Syntax *statement;
    const Syntax *goal; /* the value that a vector is being set to, or lerped to */
    const Expansion *expansion;
    bool in_condition;
} Lowering;

static inline bool has_name(Words names, const char *name) {
    for (size_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

/* In lower.c. */

const RuleTerm *lowering_fail(Lowering *lowering, const SourceToken *token, const char *message);
const RuleTerm *add_assignment(Lowering *lowering, const RuleTerm *variable, const RuleTerm *value);
const RuleTerm *lower_inner_assignment(Lowering *lowering, const Syntax *node);
bool lower_statement(Lowering *lowering, const Syntax *node);

/* In lower_expression.c. */

const RuleTerm *lower_expression(Lowering *lowering, const Syntax *node);

/* A name, a member or a call. */
const RuleTerm *lower_reference(Lowering *lowering, const Syntax *node);

const RuleTerm *lower_place(Lowering *lowering, const Syntax *node);
const RuleTerm *lower_defined_name(Lowering *lowering, const Syntax *node);
const RuleTerm *hidden_variable(Lowering *lowering);
const RuleTerm *refuse_call(Lowering *lowering, const Syntax *call);

/* OP_COUNT if a rule has no such operator. */
Operation binary_operation(const SourceToken *token);
