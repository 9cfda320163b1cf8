/* What the ending of the name after -o says about the format. */
#pragma once

#include "cli/command.h"

/* Sets the call's format, by --format or else by that ending. Refuses the ending of a format
 * that only other commands write. */
bool choose_format(Call *call, Error *error);

/* Says what was written, if the ending was one that settle does not know. */
void note_unknown_ending(const Call *call);

/* What goes between NAME=VALUE words: a blank, or a new line if -o names a tuning file. */
const char *word_separator(const Call *call);
