/* Finds where a game limits its own frame rate. Its frames then act as a fixed tick. */
#pragma once

#include "scan/script.h"

/* Looks in a file that is not source, if it is an engine's project settings. */
void read_cap_setting(Tree *tree, const char *folder, const char *name);

/* Looks in the code too, and gives each script its cap. */
void find_caps(Tree *tree);
