/* Finds where an engine or a loop of the game's own starts a frame, or a fixed tick. */
#pragma once

#include "scan/script.h"

/* Gives a pace to the callbacks that engines call by name, to functions that are handed to an
 * engine, and to the loops that run a game. Then gives each block its routine. */
void find_paces(Tree *tree);
