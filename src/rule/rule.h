/* A rule is the few statements that a game runs once a frame, as its programmer typed them. */
#pragma once

#include "base/quantity.h"
#include "base/text.h"
#include "rule/term.h"

enum { LONGEST_RULE = 16384, MAX_RULE_STATES = 32 };

#define DEFAULT_REF_FPS 60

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

typedef enum { DT_SECONDS, DT_MILLISECONDS, DT_FRAMES } DtUnit;

typedef struct {
    SourceTokens tokens;
    const Syntax *syntax;
    Steps steps;
    Variable variables[MAX_RULE_VARIABLES];
    size_t variable_count;
    VariableSet states;
    VariableSet mixed; /* those that stand both for a vector and for one of its components */
    const char *dt;    /* as typed, or as dt=NAME gave it; null if there is neither */
    DtUnit dt_unit;
    double ref_fps;
    bool normalises; /* the result of a lerp, which is run as if it did not */
} Rule;

/* `words` are NAME=VALUE, dt=NAME[:ms|:frames] and ref-fps=N. Only the last two take effect; of the
 * others it notes which names are given. `language` may be SOURCE_UNKNOWN's. */
bool rule_read(const char *text, const SourceLanguage *language, Words words, Rule *rule,
               Error *error);

/* Takes the values of those other words. */
bool rule_take_values(Rule *rule, Words words, Error *error);

extern const Quantity quantity_rule_value;

/* A NAME=VALUE word whose value may have been pasted from source, as 5f or true, with a plain one.
 */
const char *rule_plain_word(const char *word);

/* Refuses a constant that has no value. The second sets that error, and returns false. */
bool rule_check_values(const Rule *rule, Error *error);
bool rule_lacks_value(const Rule *rule, size_t variable, Error *error);

/* The index of a name, or -1. Where none is spelled just so, any case style matches. */
int rule_find(const Rule *rule, const char *name);

static inline bool is_target(const Variable *variable) {
    return variable->role == VARIABLE_INPUT && !variable->is_given;
}

/* Sets the error to a message, the line of the rule, and a mark under `token`. Returns false. */
bool rule_fail_at(const SourceToken *token, const char *message, Error *error);
