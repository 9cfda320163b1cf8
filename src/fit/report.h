/* Prints what was given and what was found: what another command needs to play the same motion. */
#pragma once

#include "base/output.h"
#include "fit/fit.h"

void write_fit(const Fit *fit, bool as_json, Output *out);
