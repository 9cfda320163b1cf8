/* Finds a script's blocks, statements and calls among its tokens. */
#pragma once

#include "scan/script.h"

/* False if it is nested too deeply to be a person's code. */
bool outline_script(Script *script);
