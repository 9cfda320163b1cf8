/* Runs another program to its end, and leaves nothing of it running. */
#pragma once

#include "base/output.h"

typedef struct {
    const char *const *argv;
    int input;          /* a file to be its stdin, or -1 for none */
    double timeout;     /* s */
    const char *folder; /* to run it in; null or "" for the working folder */

    Output output;
    const char *complaint; /* the end of its stderr, indented on new lines; "" if there is none */
    bool not_found;
} Child;

/* On failure the error reads as "exited with status 1", followed by the end of its stderr. */
bool child_run(Child *child, Error *error);

/* Opens a file in TMPDIR. The caller closes it, and calls temporary_remove. */
bool scratch_open(Output *out, Error *error);
