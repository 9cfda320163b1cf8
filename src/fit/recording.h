/* fit --against: parameters that follow a recording. The files of match/ do the work, in the order
 * rows, match, quality, search, widen and evidence. */
#pragma once

#include "fit/fit.h"

bool fit_recording(const Request *request, Fit *fit, Error *error);
