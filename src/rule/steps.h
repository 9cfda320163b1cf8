/* A rule that has been read: its variables, and the steps that a frame takes. */
#pragma once

#include "base/text.h"
#include "rule/term.h"

typedef enum {
    VARIABLE_DT,
    VARIABLE_STATE,     /* read before it is assigned, so it carries from frame to frame */
    VARIABLE_TEMPORARY, /* any other name that is assigned */
    VARIABLE_INPUT,     /* it only adds in. With no value it is a target, which is 1 in a run */
    VARIABLE_CONSTANT,  /* it scales or limits something, so a run needs its value */
} VariableRole;

typedef struct {
    const char *name;    /* as typed, without blanks */
    const Syntax *place; /* where it first stands; null for one that a function keeps to itself */
    VariableRole role;
    bool is_given; /* by a NAME=VALUE word */
    double value;  /* a state's is its start; NaN for a constant that has none */
} Variable;

typedef enum { STEP_ASSIGN, STEP_IF, STEP_WHILE } StepKind;

typedef struct {
    struct Step *items;
    size_t count;
} Steps;

typedef struct Step {
    StepKind kind;
    size_t variable;
    const RuleTerm *value; /* or the condition */
    Steps body, otherwise;
    const Syntax *statement; /* which may make several steps */
} Step;

/* A frame is one of ref-fps. A tick is 1/60 s whatever that is, as in Pixi. */
typedef enum { DT_SECONDS, DT_MILLISECONDS, DT_FRAMES, DT_TICKS } DtUnit;

enum { TICKS_PER_SECOND = 60 };

typedef struct {
    SourceTokens tokens;
    const Syntax *syntax;
    Steps steps;
    Variable variables[MAX_RULE_VARIABLES];
    size_t variable_count;
    VariableSet states;
    VariableSet mixed;   /* those that stand both for a vector and for one of its components */
    const char *dt;      /* as typed, or as dt=NAME gave it; null if there is neither */
    const char *dt_copy; /* the variable in which its first statement stores dt; or null */
    DtUnit dt_unit;
    bool guesses_unit; /* of dt, since neither its name nor dt=NAME says */
    double ref_fps;
    bool has_setter; /* a call stores a state, so nothing may be assigned in its place */
    bool normalises; /* the result of a lerp, which is run as if it did not */
} Rule;

/* The variables that these steps may assign, and those that they read. */
VariableSet steps_assign(Steps steps);
VariableSet steps_read(Steps steps);

static inline bool is_target(const Variable *variable) {
    return variable->role == VARIABLE_INPUT && !variable->is_given;
}

/* Sets the error to a message, the line of the rule, and a mark under `token`. Returns false. */
bool rule_fail_at(const SourceToken *token, const char *message, Error *error);
