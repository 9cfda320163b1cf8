/* Tells a state, which carries its value from one frame to the next, from a temporary. */
#pragma once

#include "scan/script.h"

/* Whether what this statement changes is still there for it in the next frame. */
bool carries_over(const Statement *statement, Span variable);

/* Whether the statement's result gets back into `source`, through locals and setters too. */
bool flows_back(const Statement *statement, Span source);

/* Whether a loop changes the same variable many times in a frame, as a sum over data does. */
bool repeats_in_loop(const Statement *statement, Span variable);
