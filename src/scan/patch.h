/* Writes the replacements as a unified diff, for git apply or patch -p1. */
#pragma once

#include "scan/scan.h"

/* Of the findings that have no obstacle. */
void write_patch(Output *out, const Scan *scan);
