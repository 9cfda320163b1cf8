/* What the ways to repair a rule share. A frame of dt is n = dt * ref-fps of the frames that the
 * rule was tuned for, and each way writes what n of those do, for any n from 0 up. */
#pragma once

#include "fix/edits.h"
#include "fix/lines.h"
#include "fix/result.h"

/* States that are mended together. */
typedef struct {
    VariableSet states;
    bool depends; /* on the frame rate */
    bool follows; /* a target, under --follow */
    bool is_linear;
    Linear linear;
} Group;

typedef struct {
    const RuleTerm *name, *value;
    size_t step;
} Declared;

typedef struct {
    const Rule *rule;
    Style style;
    Fix *fix;
    const RuleTerm *n;
    VariableSet plain;                /* temporaries into which no state and no dt goes */
    VariableSet steady;               /* those of them that are assigned just once */
    Symbols spelled;                  /* the frame's end, with no temporary left as a name */
    double tuned[MAX_RULE_VARIABLES]; /* the values after one frame at ref-fps */
    Edits edits;
    Edits pasted; /* each helper's body in place of its call, so that the result can be run */
    WordList helpers, helper_names, helper_shapes; /* an item of each for each helper */
    WordList variables, notes;
    Parts targets;      /* each that is followed, with the variable for where it was */
    WordList updates;   /* the statements that set those variables */
    Declared *declared; /* the weights that have names */
    size_t declared_count;
    size_t step; /* of the rule's outermost, the one at which lines are being written */
} Repair;

/* The share that a frame keeps, as it goes into a power: max(q, 0), unless it is never negative. */
const RuleTerm *kept_share(const Repair *repair, const RuleTerm *q);

/* Adds a variable that outlives the frame to `once`. It starts as `start`, which may be a vector.
 */
const RuleTerm *keep_between_frames(Repair *repair, const char *words, const RuleTerm *start);

/* Where a target was in the last frame. The statement that notes this is added to `updates`. */
const RuleTerm *keep_target(Repair *repair, const RuleTerm *target, WordList *updates);

/* The multiples of targets in one state's rest point, or if there is none, in what a frame adds. */
Parts moving_parts(const Repair *repair, const Linear *linear, size_t row);

/* Writes a term in the place of an expression, in brackets if its neighbours call for them. */
void edit_term(Repair *repair, Edits *edits, const Syntax *place, const RuleTerm *term);

/* Writes values[i], where it is not null, in the place of each read of variable i. */
void substitute_reads(Repair *repair, Edits *edits, Steps steps, const RuleTerm *const *values);

/* As declare_weight, unless an earlier line has declared the same value. */
const RuleTerm *declare_shared(Repair *repair, WordList *lines, const char *words,
                               const RuleTerm *value);

void list_append(WordList *list, Words words);

/* Whether a target goes into a term. */
bool reads_target(const Repair *repair, const RuleTerm *term);

/* Of the rule's outermost steps, the last that assigns one of these states. */
size_t last_step_of(const Rule *rule, VariableSet states);

/* Changes only a weight or an amount in each statement, if that makes these states exact. With
 * `alone`, it is enough that each statement is exact while other states are still. */
bool mend_weights(Repair *repair, VariableSet states, bool alone);

/* Whether one state adds up the other, which it does not touch. */
bool is_motion(const Repair *repair, const Linear *linear);

/* These add lines that do the work of n frames. False if the group does not have that form. */
bool write_closed_form(Repair *repair, const Linear *linear, WordList *lines);
bool can_write_spring(const Repair *repair, const Group *group);
void write_spring(Repair *repair, const Group *group, WordList *lines, WordList *pasted);

/* For a fall whose position and velocity are not of one type: it is mended around its move. */
bool split_gravity(Repair *repair, const Linear *linear);

/* Adds what a moving target changes to one state that has been mended in place. */
void write_following(Repair *repair, const Linear *linear, WordList *lines);

/* Puts the statements of these states in a loop that runs at ref-fps. */
void write_fixed_step(Repair *repair, VariableSet states, bool follows);
