/* A replacement is right for the statements that it replaces. The code around them can still make
 * it unsafe to apply unread. */
#pragma once

#include "scan/finding.h"

/* The reason to leave the finding out of a patch, or null. */
const char *hazard_of(const Finding *finding, bool has_forces);

/* The same, for a replacement that has a local's definition in place of its name. */
const char *hazard_of_copying(const Motion *motion, const Statement *definition);
