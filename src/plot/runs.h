/* Plots the runs of a recipe. */
#pragma once

#include "plot/plot.h"

/* With `at_frames` false, the exact curve is drawn where no way of stepping was asked for. */
bool plot_of_recipe(const Request *request, bool at_frames, bool as_path, Plot *plot, Error *error);

/* The exact curve, and over it the user's game, from --against or --exec. */
bool plot_of_game(const Request *request, bool as_path, Plot *plot, Error *error);
