/* Plots recordings with no recipe: those that the request names, or the runs of its --exec. */
#pragma once

#include "plot/plot.h"

bool plot_of_files(const Request *request, bool as_path, Plot *plot, Error *error);
