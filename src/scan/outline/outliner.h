/* What the readers of blocks use to record what they find. */
#pragma once

#include "scan/script.h"

enum { MAX_NESTING = 200 }; /* of blocks and brackets together */

typedef struct {
    Script *script;
    Block *block;              /* the one that is open */
    const SourceToken *callee; /* the name of the call whose arguments are being read, or null */
    int depth;
    bool is_too_deep;
} Outliner;

/* A reader that calls itself goes down first, and gives up if that fails. */
bool descend(Outliner *outliner);
void ascend(Outliner *outliner);

Block *open_block(Outliner *outliner, BlockKind kind, const SourceToken *start, Span head,
                  const SourceToken *body);
void close_block(Outliner *outliner, const SourceToken *end);

/* Opens a function. With no name of its own, it takes that of whatever the tokens before `start`
 * assign it to. */
Block *open_function(Outliner *outliner, const SourceToken *start, const SourceToken *name,
                     Span parameters, const SourceToken *body);

/* Reads what is in a bracket with `read`, and records the call if it holds a call's arguments.
 * Returns the token after it. */
const SourceToken *read_bracket(Outliner *outliner, const SourceToken *opener,
                                const SourceToken *end, void (*read)(Outliner *, Span));

/* `blocks_before` is how many blocks the script had where the statement began. */
void record_statement(Outliner *outliner, Span span, size_t blocks_before);
