/* What a repair is asked for, and the repair, written out. */
#pragma once

#include "rule/rule.h"

typedef struct {
    const SourceLanguage *language; /* to write; null for that of the rule, guessed if need be */
    bool follows;
    Words taken; /* names that new variables must avoid, beside the rule's */
    /* What the source around a rule shows, where the rule itself may not. */
    const char *type; /* of its states; or null */
    bool is_unreal;
} FixOptions;

typedef enum {
    FIX_ALREADY,    /* it needs nothing */
    FIX_IN_PLACE,   /* other statements, with no helper and no variable that outlives the frame */
    FIX_FOLLOWING,  /* the same, and a variable for where each target was */
    FIX_HELPER,     /* a call of a function that is in `once` */
    FIX_FIXED_STEP, /* a loop, with its own copy of the state */
} FixKind;

/* A variable of `once`. */
typedef struct {
    const char *name;
    const RuleTerm *start; /* in the rule's own variables */
} KeptVariable;

typedef struct {
    FixKind kind;
    const SourceLanguage *language;
    const char *once;       /* helpers and new variables; often "" */
    const char *each_frame; /* the rule's text, changed only where it must be */
    const char *dt;         /* where it reads the frame's length from */
    bool has_forces;      /* a helper takes inputs that it can only guess are of the states' type */
    bool calls_math;      /* so C and C++ need math.h */
    Words notes;          /* what the user must know, a sentence each */
    const Rule *repaired; /* the new code, read back so that it can be run */
    KeptVariable *kept;
    size_t kept_count;
    bool depends; /* the rule, on the frame rate, even while its inputs are still */
} Fix;
