/* fit --goal: parameters that give the metrics that are asked for. */
#pragma once

#include "fit/fit.h"

bool fit_goals(Fit *fit, Error *error);
