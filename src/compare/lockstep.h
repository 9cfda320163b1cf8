/* Takes our own runs through their frames together, in constant memory, and compares each with the
 * exact curve and with the others. */
#pragma once

#include "compare/comparison.h"

void compare_in_lockstep(Comparison *comparison);
