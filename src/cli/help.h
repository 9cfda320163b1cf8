/* Help, made from the tables of commands, options and recipes. */
#pragma once

#include "cli/command.h"

/* For --help, wherever it stands: on the recipe, the command or the whole program. */
void write_help_for(const Call *call, Output *out);

/* What to tell one who typed a word that is neither a command nor a recipe. */
const char *topic_hint(const Command *const *commands, const char *typed);
