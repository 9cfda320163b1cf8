/* Runs gnuplot, which turns a plot into text or an image. */
#pragma once

#include "plot/gnuplot.h"

bool plot_draw(const Plot *plot, Canvas canvas, Output *out, Error *error);
